// The order of the loop passes, in `sysu-opt` and among LLVM's own.

#include "Stages.h"
#include "Passes.h"

#include "llvm/Transforms/Vectorize/LoopVectorize.h"
#include "llvm/Transforms/Vectorize/SLPVectorizer.h"

using namespace llvm;

void sysu::addLoopSimplification(FunctionPassManager &FPM) {
  FPM.addPass(InvariantMotionPass()); // Leaves less of the header for rotation to copy.
  FPM.addPass(LoopRotatePass());
  FPM.addPass(InvariantMotionPass());
  FPM.addPass(LoopUnswitchPass());
  FPM.addPass(InductionVariablesPass());
  FPM.addPass(ExitValuesPass());
  FPM.addPass(LoopDeletePass());
  FPM.addPass(FullUnrollPass());
}

void sysu::addLoopRewrites(FunctionPassManager &FPM) {
  FPM.addPass(LoopPeelPass());
  addScalarOptimisation(FPM);
  addLoopSimplification(FPM);
  FPM.addPass(LoopWidenPass());
}

void sysu::addVectorisation(FunctionPassManager &FPM) {
  FPM.addPass(InvariantMotionPass());
  FPM.addPass(MemoryIdiomsPass());
  FPM.addPass(LoopDeletePass());
  addEarlyCleanup(FPM);
  FPM.addPass(LoopRotatePass());
  FPM.addPass(LoopVectorizePass());
  addEarlyCleanup(FPM);
  FPM.addPass(SLPVectorizerPass());
  FPM.addPass(FullUnrollPass());
  FPM.addPass(LoopUnrollPass());
  FPM.addPass(InvariantMotionPass());
}

void sysu::extendWithLoopPasses(PassBuilder &PB) {}
