#include "Steps.h"

#include "llvm/Analysis/LazyCallGraph.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/TargetSelect.h"

#include <csignal>
#include <cstring>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace sysu;
using namespace sysu::check;

namespace {

constexpr int InvalidIRStatus = 90;

/// Without a target, as in `opt`, the passes assume a generic machine.
std::unique_ptr<TargetMachine> targetOf(const Module &M) {
  InitializeAllTargets();
  InitializeAllTargetMCs();
  std::string Unused;
  const Target *Found = TargetRegistry::lookupTarget(M.getTargetTriple(), Unused);
  return std::unique_ptr<TargetMachine>(
      Found ? Found->createTargetMachine(M.getTargetTriple(), "", "", {}, std::nullopt) : nullptr);
}

/// Pass managers and adaptors only hold other passes.
bool isStep(StringRef Class) {
  return !isSpecialPass(Class, {"PassManager", "PassAdaptor", "RepeatedPass", "WrapperPass"});
}

/// The functions that a pass on \p Unit may change; none if it has the whole module.
SmallVector<const Function *> functionsOf(const Any &Unit) {
  if (auto *F = any_cast<const Function *>(&Unit))
    return {*F};
  if (auto *L = any_cast<const Loop *>(&Unit))
    return {(*L)->getHeader()->getParent()};
  SmallVector<const Function *> Members;
  if (auto *Component = any_cast<const LazyCallGraph::SCC *>(&Unit))
    for (const LazyCallGraph::Node &Node : **Component)
      Members.push_back(&Node.getFunction());
  return Members;
}

void describe(raw_ostream &OS, const Any &Unit) {
  SmallVector<const Function *> Functions = functionsOf(Unit);
  if (Functions.empty()) {
    OS << "the module";
    return;
  }
  OS << (any_cast<const Loop *>(&Unit) ? "a loop in function '" : "function '");
  OS.write_escaped(Functions.front()->getName()) << "'";
  if (Functions.size() > 1)
    OS << " and its recursive group";
}

/// One new value would renumber all that follow it, and flood a diff.
void nameAllValues(Module &M) {
  for (Function &F : M)
    for (BasicBlock &BB : F) {
      if (!BB.hasName())
        BB.setName("bb");
      for (Instruction &I : BB)
        if (!I.hasName() && !I.getType()->isVoidTy())
          I.setName("v");
    }
}

raw_fd_ostream openOrExit(StringRef Path) {
  int Descriptor = -1;
  if (std::error_code Reason = sys::fs::openFileForWrite(Path, Descriptor))
    reportFatalUsageError(driver::fileFailure("write", Path, Reason));
  return {Descriptor, /*shouldClose=*/true};
}

} // namespace

SteppedPipeline::SteppedPipeline(Module &M, const Scratch &Files, unsigned Seconds)
    : M(M), Files(Files), Seconds(Seconds), Target(targetOf(M)),
      Builder(Target.get(), {}, std::nullopt, &Callbacks) {}

Error SteppedPipeline::parse(StringRef Pipeline, ArrayRef<std::string> Plugins) {
  for (const std::string &Path : Plugins) {
    Expected<PassPlugin> Plugin = PassPlugin::Load(Path);
    if (!Plugin)
      return Plugin.takeError();
    Plugin->registerPassBuilderCallbacks(Builder);
  }
  return Builder.parsePassPipeline(Passes, Pipeline);
}

void SteppedPipeline::runPasses() {
  LoopAnalysisManager LAM;
  FunctionAnalysisManager FAM;
  CGSCCAnalysisManager CGAM;
  ModuleAnalysisManager MAM;
  OptNoneInstrumentation SkipOptNone(/*DebugLogging=*/false);
  SkipOptNone.registerCallbacks(Callbacks);
  Builder.registerModuleAnalyses(MAM);
  Builder.registerCGSCCAnalyses(CGAM);
  Builder.registerFunctionAnalyses(FAM);
  Builder.registerLoopAnalyses(LAM);
  Builder.crossRegisterProxies(LAM, FAM, CGAM, MAM);
  Passes.run(M, MAM);
}

Expected<int> SteppedPipeline::inChild(function_ref<void()> Body) {
  outs().flush();
  pid_t Child = fork();
  if (Child == 0) {
    sys::unregisterHandlers();
    alarm(Seconds);
    Body();
    _exit(0);
  }
  int Status = 0;
  if (Child < 0 || sys::RetryAfterSignal(-1, waitpid, Child, &Status, 0) < 0)
    return driver::failure("cannot run the passes: " + errnoAsErrorCode().message());
  return Status;
}

Expected<SteppedPipeline::Survey> SteppedPipeline::survey() {
  Expected<int> Status = inChild([&] {
    raw_fd_ostream Log = openOrExit(Files.path("steps")), Faults = openOrExit(Files.path("faults"));
    Callbacks.registerBeforeNonSkippedPassCallback([&](StringRef Class, const Any &Unit) {
      if (!isStep(Class))
        return;
      StringRef Name = Callbacks.getPassNameForClassName(Class);
      describe(Log << (Name.empty() ? Class : Name) << " on ", Unit);
      (Log << '\n').flush();
    });
    Callbacks.registerAfterPassCallback([&](StringRef Class, const Any &Unit, const auto &) {
      if (!isStep(Class))
        return;
      SmallVector<const Function *> Changed = functionsOf(Unit);
      auto IsBroken = [&](const Function *F) { return verifyFunction(*F, &Faults); };
      if (Changed.empty() ? verifyModule(M, &Faults) : any_of(Changed, IsBroken)) {
        Faults.flush();
        _exit(InvalidIRStatus);
      }
    });
    runPasses();
  });
  if (!Status)
    return Status.takeError();

  Survey Result;
  std::string Log = Files.read("steps");
  for (StringRef Step : split(Log, '\n'))
    if (!Step.empty())
      Result.Steps.push_back(Step.str());
  if (*Status == 0)
    return Result;
  if (Result.Steps.empty())
    return driver::failure("the pipeline stopped before its first pass");
  Result.LastEnded = WIFEXITED(*Status) && WEXITSTATUS(*Status) == InvalidIRStatus;
  if (Result.LastEnded)
    Result.Fault = "the IR is invalid: " + StringRef(Files.read("faults")).rtrim().str();
  else if (WIFEXITED(*Status))
    Result.Fault = "the pass exits with " + std::to_string(WEXITSTATUS(*Status));
  else if (WTERMSIG(*Status) == SIGALRM)
    Result.Fault = "the pass is still running at the time limit";
  else
    Result.Fault = std::string("the pass crashes (") + strsignal(WTERMSIG(*Status)) + ")";
  return Result;
}

Expected<std::string> SteppedPipeline::snapshot(size_t Count, StringRef Name) {
  std::string Path = Files.fresh(Name);
  Expected<int> Status = inChild([&] {
    auto Finish = [&] {
      nameAllValues(M);
      openOrExit(Path) << M;
      _exit(0);
    };
    size_t Done = 0;
    Callbacks.registerBeforeNonSkippedPassCallback([&](StringRef Class, const Any &) {
      if (!isStep(Class))
        return;
      if (Done == Count)
        Finish();
      // These are the names that the snapshot of one step fewer has.
      if (++Done == Count)
        nameAllValues(M);
    });
    runPasses();
    Finish();
  });
  if (!Status)
    return Status.takeError();
  if (*Status != 0)
    return driver::failure("the passes do not behave the same in each run");
  return Path;
}
