// Where the nest optimiser runs: after inlining, which shows it whole nests and their arrays, and
// before LLVM's vectorisers, whose loops it could not read.

#include "Stages.h"
#include "Passes.h"

#include "llvm/Passes/PassBuilder.h"

using namespace llvm;

void sysu::addNestOptimisation(FunctionPassManager &FPM) { FPM.addPass(NestPass()); }

void sysu::extendWithNestPasses(PassBuilder &PB) {
  PB.registerOptimizerEarlyEPCallback(
      [](ModulePassManager &MPM, OptimizationLevel Level, ThinOrFullLTOPhase) {
        if (wantsSpeed(Level))
          MPM.addPass(createModuleToFunctionPassAdaptor(NestPass()));
      });
}
