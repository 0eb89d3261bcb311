// The order of the scalar passes.

#include "Stages.h"
#include "Passes.h"

using namespace llvm;

void sysu::addEarlyCleanup(FunctionPassManager &FPM) {
  FPM.addPass(SimplifyCFGPass());
  FPM.addPass(PromotePass());
  FPM.addPass(CombinePass());
  FPM.addPass(SimplifyCFGPass());
}

void sysu::addScalarOptimisation(FunctionPassManager &FPM) {
  addEarlyCleanup(FPM);
  FPM.addPass(ADCEPass());
}

void sysu::addLateCleanup(FunctionPassManager &FPM) {
  FPM.addPass(CombinePass());
  FPM.addPass(SimplifyCFGPass());
  FPM.addPass(DCEPass());
}

void sysu::extendWithScalarPasses(PassBuilder &PB) {}
