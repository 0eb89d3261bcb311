// sysu-check blame FILE: names the pass that breaks a program, and shows what it changed.
//
// One run of the pipeline finds the first step, if any, that crashes or leaves invalid IR. Among
// the steps before it, bisection finds the one before which the program behaves as it does
// unoptimised, and after which it does not.

#include "Behaviour.h"
#include "Commands.h"
#include "Steps.h"
#include "driver/Files.h"
#include "driver/Process.h"

#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/SourceMgr.h"

#include <numeric>

using namespace llvm;
using namespace sysu;
using namespace sysu::check;

cl::SubCommand check::BlameCommand("blame", "Name the pass that breaks a program");

namespace {

cl::opt<std::string> Source(cl::Positional, cl::Required, cl::sub(BlameCommand),
                            cl::desc("<C, C++, SysY or IR file>"));
cl::opt<std::string> PipelineText("passes", cl::init("sysu-opt"), cl::sub(BlameCommand),
                                  cl::value_desc("pipeline"),
                                  cl::desc("The passes, as for opt (default: sysu-opt)"));
cl::list<std::string> Plugins("load-pass-plugin", cl::sub(BlameCommand), cl::value_desc("file"),
                              cl::desc("Load a plugin of passes beside libSysuOpt.so"));
cl::opt<std::string> Input("input", cl::sub(BlameCommand), cl::value_desc("file"),
                           cl::desc("The program's standard input"));
cl::list<std::string> LinkArguments("link", cl::sub(BlameCommand), cl::value_desc("argument"),
                                    cl::desc("Link the program with this file or -l option"));
cl::opt<unsigned> Seconds("timeout", cl::init(20), cl::sub(BlameCommand), cl::value_desc("seconds"),
                          cl::desc("The limit on one run of the program or passes (default: 20)"));

Expected<std::unique_ptr<Module>> loadModule(const Scratch &Files, LLVMContext &Context) {
  if (Error E = driver::readFile(Source).takeError())
    return E;
  Expected<std::string> Path = translateToIR(Source, Files);
  if (!Path)
    return Path.takeError();
  SMDiagnostic Diagnostic;
  std::unique_ptr<Module> M = parseIRFile(*Path, Diagnostic, Context);
  if (!M) {
    Diagnostic.print(nullptr, errs());
    return driver::reportedFailure();
  }
  if (verifyModule(*M, &errs()))
    return driver::failure("'" + Source + "' is invalid before any pass has run");
  return M;
}

/// The project's own plugin, unless the user names a build of it, and then the user's.
std::vector<std::string> pluginsToLoad() {
  constexpr StringLiteral Own = "libSysuOpt.so";
  std::vector<std::string> Paths(Plugins.begin(), Plugins.end());
  if (none_of(Paths, [&](StringRef Path) { return sys::path::filename(Path) == Own; }))
    Paths.insert(Paths.begin(), driver::installedPath("lib/" + Own));
  return Paths;
}

/// A step, counted from 1, and what is wrong after it.
struct Culprit {
  size_t Step;
  std::string Fault;
};

class Bisector {
public:
  Bisector(SteppedPipeline &Pipeline, const Scratch &Files)
      : Pipeline(Pipeline), Runner{Files, Input, LinkArguments, Seconds} {}

  /// Searches the first \p Steps steps.
  Expected<std::optional<Culprit>> search(size_t Steps) {
    if (Error E = recordReference())
      return E;
    std::optional<Culprit> Bad;
    for (size_t Good = 0, Probe = Steps; Probe > Good;) {
      Expected<std::string> Module = Pipeline.snapshot(Probe, "probe.ll");
      if (!Module)
        return Module.takeError();
      Expected<Behaviour> Actual = Runner.run(*Module);
      std::string Fault = Actual ? Actual->differenceFrom(Reference)
                                 : "the program no longer builds: " + toString(Actual.takeError());
      if (Fault.empty())
        Good = Probe;
      else
        Bad = Culprit{Probe, Fault};
      Probe = Bad ? std::midpoint(Good, Bad->Step) : Good;
    }
    return Bad;
  }

private:
  Error recordReference() {
    std::string Module;
    Behaviour Again;
    if (Error E = Pipeline.snapshot(0, "probe.ll").moveInto(Module))
      return E;
    if (Error E = Runner.run(Module).moveInto(Reference))
      return E;
    if (!Reference.Finished)
      return driver::failure("unoptimised, the program " + Reference.Ending);
    if (Error E = Runner.run(Module).moveInto(Again))
      return E;
    if (!Again.differenceFrom(Reference).empty())
      return driver::failure("two runs of the unoptimised program differ");
    return Error::success();
  }

  SteppedPipeline &Pipeline;
  ProgramRunner Runner;
  Behaviour Reference;
};

Error showChange(SteppedPipeline &Pipeline, size_t Step) {
  std::string Before, After;
  if (Error E = Pipeline.snapshot(Step - 1, "before.ll").moveInto(Before))
    return E;
  if (Error E = Pipeline.snapshot(Step, "after.ll").moveInto(After))
    return E;
  ErrorOr<std::string> Diff = sys::findProgramByName("diff");
  if (!Diff)
    return driver::fileFailure("find", "diff", Diff.getError());
  sys::ExecuteAndWait(*Diff, {"diff", "--unified=5", "--show-function-line=^define",
                              "--label=before", "--label=after", Before, After});
  return Error::success();
}

Expected<Verdict> investigate(SteppedPipeline &Pipeline, bool CanRun, const Scratch &Files) {
  Expected<SteppedPipeline::Survey> Survey = Pipeline.survey();
  if (!Survey)
    return Survey.takeError();
  size_t Total = Survey->Steps.size();
  bool Failed = !Survey->Fault.empty();
  std::optional<Culprit> Found;
  if (CanRun)
    if (Error E = Bisector(Pipeline, Files).search(Total - Failed).moveInto(Found))
      return E;
  if (!Found && !Failed) {
    outs() << "no pass to blame: the IR stays valid through " << Total << " steps, and "
           << (CanRun ? "the program behaves the same\n" : "there is no 'main' to run\n");
    return Same;
  }
  bool HasChange = Found || Survey->LastEnded;
  Culprit Blamed = Found.value_or(Culprit{Total, Survey->Fault});
  outs() << "step " << Blamed.Step << ": " << Survey->Steps[Blamed.Step - 1] << '\n'
         << Blamed.Fault << '\n';
  if (Error E = HasChange ? showChange(Pipeline, Blamed.Step) : Error::success())
    return E;
  return Different;
}

} // namespace

Expected<Verdict> check::runBlame() {
  Scratch Files;
  if (Error E = Files.create())
    return E;
  if (Error E = Input.empty() ? Error::success() : driver::readFile(Input).takeError())
    return E;
  LLVMContext Context;
  Expected<std::unique_ptr<Module>> M = loadModule(Files, Context);
  if (!M)
    return M.takeError();
  SteppedPipeline Pipeline(**M, Files, Seconds);
  if (Error E = Pipeline.parse(PipelineText, pluginsToLoad()))
    return E;
  Function *Main = (*M)->getFunction("main");
  return investigate(Pipeline, Main && !Main->isDeclaration(), Files);
}
