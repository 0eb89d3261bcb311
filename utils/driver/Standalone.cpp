// One input to one output, for sysu-lex and sysu-parse.

#include "driver/Standalone.h"
#include "driver/CommandLine.h"
#include "driver/Failure.h"
#include "driver/Files.h"

#include "llvm/Support/BuryPointer.h"

using namespace llvm;

namespace sysu::driver {
namespace {

struct Paths {
  Input In;
  std::string Out;
};

Expected<Paths> readPaths(const opt::ArgList &Args) {
  std::vector<std::string> Names = Args.getAllArgValues(OPT_INPUT);
  if (Names.empty())
    return failure("no input file; see '" + programName() + " --help'");
  if (Args.hasArg(OPT_o))
    Names.emplace_back(Args.getLastArgValue(OPT_o));
  if (Names.size() > 2)
    return failure("too many files; expected one input and at most one output");
  Expected<InputKind> Kind = classifyInput(Names[0], Args.getLastArgValue(OPT_x, "none"));
  if (!Kind)
    return Kind.takeError();
  if (Args.hasArg(OPT_fsyntax_only))
    Names.resize(1);
  // There is no linker here to take a file with an unknown suffix.
  return Paths{{Names[0], *Kind == InputKind::ForLinker ? InputKind::C : *Kind},
               Names.size() == 2 ? Names[1] : "-"};
}

} // namespace

Expected<int> runStandalone(const opt::ArgList &Args, Form F,
                            function_ref<void(Unit &, raw_ostream &)> Write) {
  Expected<FrontOptions> Options = readFrontOptions(Args);
  if (!Options)
    return Options.takeError();
  Expected<Paths> Files = readPaths(Args);
  if (!Files)
    return Files.takeError();
  if (Error E = joinErrors(checkReachable(Files->In, F), checkOverwrite(Files->Out, F, Files->In)))
    return E;
  Expected<std::unique_ptr<MemoryBuffer>> Text = readFile(Files->In.Path);
  if (!Text)
    return Text.takeError();

  auto U = std::make_unique<Unit>(Files->In, **Text, *Options, errs());
  Error Written = writeFile(Files->Out, [&](raw_ostream &OS) {
    CrashNote Note("reading", *U);
    Write(*U, OS);
    return U->statusForWriting(Files->Out);
  });
  U->Diags.printSummary(errs());
  BuryPointer(std::move(U));
  if (Written)
    return Written;
  return 0;
}

} // namespace sysu::driver
