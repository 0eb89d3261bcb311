// The order of the loop passes, in `sysu-opt` and among LLVM's own.

#include "Stages.h"
#include "Passes.h"

#include "llvm/Passes/PassBuilder.h"

using namespace llvm;
using namespace sysu;

static void addCounting(FunctionPassManager &FPM) {
  FPM.addPass(ExitValuesPass());
  FPM.addPass(LoopDeletePass());
}

void sysu::addLoopSimplification(FunctionPassManager &FPM) {
  FPM.addPass(BitLoopsPass());        // Before unrolling scatters them.
  FPM.addPass(InvariantMotionPass()); // Leaves less of the header for rotation to copy.
  FPM.addPass(LoopRotatePass());
  FPM.addPass(InvariantMotionPass());
  FPM.addPass(LoopUnswitchPass());
  FPM.addPass(InductionVariablesPass());
  addCounting(FPM);
  FPM.addPass(FullUnrollPass());
}

/// Peeling leaves inner loops whose inputs no longer change; running those once leaves a flag that
/// only the first iteration sets.
static void addRepeatedWork(FunctionPassManager &FPM) {
  FPM.addPass(LoopPeelPass());
  FPM.addPass(InvariantMotionPass());
  FPM.addPass(ComputeOncePass());
  FPM.addPass(LoopPeelPass());
}

/// These hide a loop's shape from the nest passes, so they come just before the vectoriser.
static void addArithmetic(FunctionPassManager &FPM) {
  FPM.addPass(ModularSumPass());
  addCounting(FPM);
  FPM.addPass(LoopSearchPass());
  FPM.addPass(LoopSkipPass());
  FPM.addPass(CarryStoresPass());
  FPM.addPass(LoopPredicatePass());
  FPM.addPass(LoopBatchPass());
  FPM.addPass(HalvingPass());
  FPM.addPass(FloorModuloPass());
  FPM.addPass(ModularStepPass());
  FPM.addPass(ReciprocalPass());
  FPM.addPass(KeepScalarPass());
}

void sysu::addLoopRewrites(FunctionPassManager &FPM) {
  addRepeatedWork(FPM);
  addScalarOptimisation(FPM);
  addLoopSimplification(FPM);
  FPM.addPass(LoopNoWrapPass());
  FPM.addPass(LoopWidenPass());
}

void sysu::addVectorisation(FunctionPassManager &FPM) {
  addEarlyCleanup(FPM);
  FPM.addPass(LoopRotatePass());
  FPM.addPass(InvariantMotionPass());
  FPM.addPass(MemoryIdiomsPass());
  addArithmetic(FPM);
  FPM.addPass(VectorisePass());
  addEarlyCleanup(FPM);
  FPM.addPass(FullUnrollPass());
  FPM.addPass(StraightLinePass());
  FPM.addPass(LoopPhasesPass()); // Earlier, SLP would put the phases' recurrences in vectors.
  FPM.addPass(LoopUnrollPass());
  FPM.addPass(InvariantMotionPass());
  FPM.addPass(FixedPointPass());
  FPM.addPass(SteadyStatePass());
  FPM.addPass(PrefetchChainsPass());
}

void sysu::extendWithLoopPasses(PassBuilder &PB) {
  auto OnEachFunction = [](void (*Add)(FunctionPassManager &)) {
    return [Add](ModulePassManager &MPM, OptimizationLevel Level, ThinOrFullLTOPhase) {
      if (!wantsSpeed(Level))
        return;
      FunctionPassManager FPM;
      Add(FPM);
      MPM.addPass(createModuleToFunctionPassAdaptor(std::move(FPM)));
    };
  };
  PB.registerPipelineEarlySimplificationEPCallback(
      OnEachFunction([](FunctionPassManager &FPM) { FPM.addPass(BitLoopsPass()); }));
  PB.registerOptimizerEarlyEPCallback(OnEachFunction([](FunctionPassManager &FPM) {
    FPM.addPass(BitLoopsPass());
    addRepeatedWork(FPM);
    FPM.addPass(InvariantMotionPass());
    FPM.addPass(LoopNoWrapPass());
    FPM.addPass(LoopWidenPass());
  }));
  PB.registerVectorizerStartEPCallback([](FunctionPassManager &FPM, OptimizationLevel Level) {
    if (wantsSpeed(Level))
      addArithmetic(FPM);
  });
}
