// sysu-check SUBCOMMAND ...: finds where two things that should agree do not.

#include "Commands.h"
#include "driver/Failure.h"
#include "driver/Process.h"

#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/thread.h"

using namespace llvm;
using namespace sysu;
using namespace sysu::check;

static Expected<Verdict> dispatch(ArrayRef<const char *> AfterDashes) {
  if (CompareCommand)
    return runCompare(AfterDashes);
  if (GradeCommand)
    return runGrade(AfterDashes);
  if (!AfterDashes.empty())
    return driver::failure("only 'compare' and 'grade' take words after '--'");
  if (DiffCommand)
    return runDiff();
  if (BlameCommand)
    return runBlame();
  return driver::failure("no subcommand given; see 'sysu-check --help'");
}

int main(int argc, char **argv) {
  InitLLVM Process(argc, argv);
  driver::setProgramName("sysu-check");
  errs().enable_colors(errs().has_colors());
  cl::HideUnrelatedOptions({});
  cl::SetVersionPrinter(driver::printVersion);
  ArrayRef<const char *> Words(argv, argc);
  size_t Own = find(Words, StringRef("--")) - Words.begin();
  if (!cl::ParseCommandLineOptions(static_cast<int>(Own), argv,
                                   "checks compilers and their passes\n", &errs()))
    return Trouble;

  Verdict Code = Trouble;
  thread(std::optional(driver::compilerStackSize()), [&] {
    driver::report(dispatch(Words.drop_front(std::min(Own + 1, Words.size()))).moveInto(Code),
                   errs());
  }).join();
  return Code;
}
