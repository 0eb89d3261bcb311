// The order of the passes between functions.

#include "Stages.h"
#include "Passes.h"

#include "llvm/Analysis/GlobalsModRef.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/IPO/FunctionAttrs.h"

using namespace llvm;
using namespace sysu;

/// Function passes see GlobalsAA only if it is there already, and it never refreshes itself.
static void addGlobalsAliasFacts(ModulePassManager &MPM) {
  MPM.addPass(InvalidateAnalysisPass<GlobalsAA>());
  MPM.addPass(RequireAnalysisPass<GlobalsAA, Module>());
  MPM.addPass(createModuleToFunctionPassAdaptor(InvalidateAnalysisPass<AAManager>()));
}

void sysu::addEarlyIPO(ModulePassManager &MPM, const PipelineOptions &Options) {
  if (Options.WholeProgram)
    MPM.addPass(WholeProgramPass());
  MPM.addPass(DeadGlobalsPass());
  MPM.addPass(DeclarationsPass());
  MPM.addPass(createModuleToPostOrderCGSCCPassAdaptor(AttributesPass()));
  MPM.addPass(GlobalsPass());
  MPM.addPass(EvaluatePass());
  MPM.addPass(SpecialisePass());
  MPM.addPass(DeadGlobalsPass());
  MPM.addPass(MemoisePass()); // Before tail recursion hides the base cases in a loop.
  MPM.addPass(DeadArgumentsPass());
}

void sysu::addInliner(ModulePassManager &MPM, FunctionPassManager Simplify) {
  addGlobalsAliasFacts(MPM);
  Simplify.addPass(DoublingPass());
  CGSCCPassManager BottomUp;
  BottomUp.addPass(createCGSCCToFunctionPassAdaptor(ReuseCallsPass()));
  BottomUp.addPass(InlinePass());
  BottomUp.addPass(createCGSCCToFunctionPassAdaptor(std::move(Simplify)));
  BottomUp.addPass(AttributesPass());
  MPM.addPass(createModuleToPostOrderCGSCCPassAdaptor(std::move(BottomUp)));
}

/// Inlining has by now made many a mutual recursion into a function that calls itself.
static void addRecursionPasses(ModulePassManager &MPM) {
  MPM.addPass(MemoisePass());
  MPM.addPass(RecursionToLoopPass());
  MPM.addPass(InlineRecursionPass());
}

void sysu::addLateIPO(ModulePassManager &MPM, const PipelineOptions &Options) {
  MPM.addPass(DeadGlobalsPass());
  MPM.addPass(GlobalsPass());
  MPM.addPass(EvaluatePass());
  MPM.addPass(DeadArgumentsPass());
  addRecursionPasses(MPM);
  MPM.addPass(DeadGlobalsPass());
  addGlobalsAliasFacts(MPM);
}

void sysu::extendWithIPOPasses(PassBuilder &PB) {
  PB.registerPipelineEarlySimplificationEPCallback(
      [=](ModulePassManager &MPM, OptimizationLevel Level, ThinOrFullLTOPhase) {
        if (!wantsSpeed(Level))
          return;
        // LLVM infers attributes too, but later than these passes need them.
        MPM.addPass(createModuleToPostOrderCGSCCPassAdaptor(PostOrderFunctionAttrsPass()));
        MPM.addPass(EvaluatePass());
        MPM.addPass(SpecialisePass());
        MPM.addPass(MemoisePass());
        MPM.addPass(createModuleToFunctionPassAdaptor(ReuseCallsPass()));
      });
  PB.registerScalarOptimizerLateEPCallback([=](FunctionPassManager &FPM, OptimizationLevel Level) {
    if (wantsSpeed(Level))
      FPM.addPass(DoublingPass());
  });
  PB.registerOptimizerEarlyEPCallback(
      [=](ModulePassManager &MPM, OptimizationLevel Level, ThinOrFullLTOPhase) {
        if (wantsSpeed(Level))
          addRecursionPasses(MPM);
      });
  PB.registerOptimizerLastEPCallback(
      [=](ModulePassManager &MPM, OptimizationLevel Level, ThinOrFullLTOPhase) {
        if (!wantsSpeed(Level))
          return;
        FunctionPassManager Finished;
        Finished.addPass(FixedPointPass());
        Finished.addPass(SteadyStatePass());
        Finished.addPass(PrefetchChainsPass());
        MPM.addPass(createModuleToFunctionPassAdaptor(std::move(Finished)));
      });
}
