// sysu-check SUBCOMMAND ...: finds where two things that should agree do not.

#include "Commands.h"
#include "driver/Failure.h"

#include "llvm/Support/InitLLVM.h"

using namespace llvm;
using namespace sysu;
using namespace sysu::check;

static Expected<Verdict> dispatch() {
  if (BlameCommand)
    return runBlame();
  return driver::failure("no subcommand given; see 'sysu-check --help'");
}

int main(int argc, char **argv) {
  InitLLVM Process(argc, argv);
  driver::setProgramName("sysu-check");
  errs().enable_colors(errs().has_colors());
  cl::HideUnrelatedOptions({});
  if (!cl::ParseCommandLineOptions(argc, argv, "checks compilers and their passes\n", &errs()))
    return Trouble;
  Expected<Verdict> Result = dispatch();
  return driver::report(Result.takeError(), errs()) ? Trouble : *Result;
}
