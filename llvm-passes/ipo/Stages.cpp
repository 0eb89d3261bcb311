// The order of the passes between functions.

#include "Stages.h"
#include "Passes.h"

#include "llvm/Analysis/GlobalsModRef.h"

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
}

void sysu::addInliner(ModulePassManager &MPM, FunctionPassManager Simplify) {
  addGlobalsAliasFacts(MPM);
  CGSCCPassManager BottomUp;
  BottomUp.addPass(InlinePass());
  BottomUp.addPass(createCGSCCToFunctionPassAdaptor(std::move(Simplify)));
  BottomUp.addPass(AttributesPass());
  MPM.addPass(createModuleToPostOrderCGSCCPassAdaptor(std::move(BottomUp)));
}

void sysu::addLateIPO(ModulePassManager &MPM, const PipelineOptions &Options) {
  MPM.addPass(DeadGlobalsPass());
  addGlobalsAliasFacts(MPM);
}

void sysu::extendWithIPOPasses(PassBuilder &PB) {}
