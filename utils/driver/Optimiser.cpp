// The pipeline of each level:  -O0 nothing;  -O1 and -O2 sysu-opt;  -O3 sysu-opt with LLVM's own.

#include "driver/Optimiser.h"
#include "basic/LangOptions.h"
#include "driver/Failure.h"
#include "llvm-passes/Pipeline.h"

#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/Transforms/IPO/AlwaysInliner.h"

using namespace llvm;

namespace sysu::driver {
namespace {

Error addPasses(ModulePassManager &MPM, PassBuilder &PB, const LangOptions &Lang,
                const CodeOptions &Options) {
  if (Options.Pipeline) {
    if (Error E = PB.parsePassPipeline(MPM, *Options.Pipeline))
      return failure("in --passes: " + toString(std::move(E)));
    return Error::success();
  }
  if (Lang.OptLevel == 0) {
    // LLVM's pipeline does no more for C than the one pass, but gives plugins their turn.
    if (Options.Plugins.empty())
      MPM.addPass(AlwaysInlinerPass(/*InsertLifetime=*/false));
    else
      MPM = PB.buildO0DefaultPipeline(OptimizationLevel::O0);
    return Error::success();
  }

  PipelineOptions Pipeline;
  Pipeline.WholeProgram = Options.WholeProgram || Lang.SysY;
  if (Lang.OptLevel == 3) {
    addFullOptimiser(MPM, PB, Pipeline);
    return Error::success();
  }
  addOptimiser(MPM, Pipeline);
  return Error::success();
}

/// sysu-opt has no extension points, so a plugin's passes run around it, each point in its order.
void surroundWithPlugins(ModulePassManager &MPM, const CodeOptions &Options, PassBuilder &Hooks) {
  OptimizationLevel Level = OptimizationLevel::O2;
  for (const PassPlugin &Plugin : Options.Plugins)
    Plugin.registerPassBuilderCallbacks(Hooks);
  ModulePassManager Whole;
  Hooks.invokePipelineStartEPCallbacks(Whole, Level);
  Hooks.invokePipelineEarlySimplificationEPCallbacks(Whole, Level, ThinOrFullLTOPhase::None);
  Whole.addPass(std::move(MPM));

  FunctionPassManager Functions;
  Hooks.invokePeepholeEPCallbacks(Functions, Level);
  Hooks.invokeScalarOptimizerLateEPCallbacks(Functions, Level);
  Hooks.invokeVectorizerStartEPCallbacks(Functions, Level);
  Hooks.invokeVectorizerEndEPCallbacks(Functions, Level);
  Hooks.invokeOptimizerEarlyEPCallbacks(Whole, Level, ThinOrFullLTOPhase::None);
  Whole.addPass(createModuleToFunctionPassAdaptor(std::move(Functions)));
  Hooks.invokeOptimizerLastEPCallbacks(Whole, Level, ThinOrFullLTOPhase::None);
  MPM = std::move(Whole);
}

bool transforms(const LangOptions &Lang, const CodeOptions &Options) {
  return Lang.OptLevel > 0 || Options.Pipeline || !Options.Plugins.empty();
}

PipelineTuningOptions tuning() {
  PipelineTuningOptions Tuning;
  Tuning.SLPVectorization = true;
  return Tuning;
}

} // namespace

void addFunctionAttributes(Module &M, const CodeOptions &Options) {
  for (Function &F : M) {
    if (F.isDeclaration() || F.hasFnAttribute(Attribute::AlwaysInline) || F.hasOptNone())
      continue;
    for (Attribute::AttrKind Kind : Options.FunctionAttributes)
      F.addFnAttr(Kind);
    if (Options.ProbeStack)
      F.addFnAttr("probe-stack", "inline-asm");
  }
}

bool needsPasses(const Module &M, const LangOptions &Lang, const CodeOptions &Options) {
  return transforms(Lang, Options) ||
         any_of(M, [](const Function &F) { return F.hasFnAttribute(Attribute::AlwaysInline); });
}

Error optimise(Module &M, TargetMachine *Machine, const LangOptions &Lang,
               const CodeOptions &Options,
               function_ref<void(PassInstrumentationCallbacks &)> Observe) {
  LoopAnalysisManager LAM;
  FunctionAnalysisManager FAM;
  CGSCCAnalysisManager CGAM;
  ModuleAnalysisManager MAM;
  PassInstrumentationCallbacks Callbacks;
  StandardInstrumentations Instruments(M.getContext(), /*DebugLogging=*/false);
  Instruments.registerCallbacks(Callbacks, &MAM);
  if (Observe)
    Observe(Callbacks);

  PassBuilder PB(Machine, tuning(), std::nullopt, &Callbacks);
  registerPasses(PB);
  for (const PassPlugin &Plugin : Options.Plugins)
    Plugin.registerPassBuilderCallbacks(PB);
  PB.registerModuleAnalyses(MAM);
  PB.registerCGSCCAnalyses(CGAM);
  PB.registerFunctionAnalyses(FAM);
  PB.registerLoopAnalyses(LAM);
  PB.crossRegisterProxies(LAM, FAM, CGAM, MAM);

  ModulePassManager MPM;
  if (Error E = addPasses(MPM, PB, Lang, Options))
    return E;
  std::optional<PassBuilder> Hooks;
  if (!Options.Plugins.empty() && !Options.Pipeline && Lang.OptLevel > 0 && Lang.OptLevel < 3)
    surroundWithPlugins(MPM, Options, Hooks.emplace(Machine));
  MPM.run(M, MAM);
  outs().flush();

  if (!transforms(Lang, Options))
    return Error::success();
  // A pass may be wrong, and the back end would crash on what it left.
  std::string Problem;
  raw_string_ostream OS(Problem);
  if (verifyModule(M, &OS))
    return failure("the passes left invalid IR: " + StringRef(Problem).rtrim());
  return Error::success();
}

} // namespace sysu::driver
