// The order of the stages in `sysu-opt`. Each folder's Stages.cpp says what is in them.

#include "Pipeline.h"
#include "Lift.h"
#include "Passes.h"
#include "Stages.h"

#include "llvm/Passes/PassBuilder.h"

using namespace llvm;
using namespace sysu;

/// Builds SSA form, and learns what can be learnt between functions before any is inlined.
static void addOpening(ModulePassManager &MPM, const PipelineOptions &Options) {
  MPM.addPass(LiftPass{.Wrap = true});
  FunctionPassManager Early;
  Early.addPass(HintsPass());
  addEarlyCleanup(Early);
  MPM.addPass(createModuleToFunctionPassAdaptor(std::move(Early)));
  addEarlyIPO(MPM, Options);
}

void sysu::addOptimiser(ModulePassManager &MPM, const PipelineOptions &Options) {
  addOpening(MPM, Options);
  MPM.addPass(GlobalSCCPPass());

  // A function is simplified before it is inlined into its callers.
  FunctionPassManager Simplify;
  addScalarSimplification(Simplify);
  addLoopSimplification(Simplify);
  addScalarOptimisation(Simplify);
  addInliner(MPM, std::move(Simplify));
  addLateIPO(MPM, Options);

  // What makes code larger or harder to read waits until nothing more will be inlined.
  FunctionPassManager Late;
  addLoopRewrites(Late);
  addNestOptimisation(Late);
  Late.addPass(ReassociatePass());
  addVectorisation(Late);
  addLateCleanup(Late);
  MPM.addPass(createModuleToFunctionPassAdaptor(std::move(Late)));
}

void sysu::addFullOptimiser(ModulePassManager &MPM, PassBuilder &PB,
                            const PipelineOptions &Options) {
  // The passes that LLVM lacks join at its extension points, which know nothing of Options.
  if (Options.WholeProgram)
    addOpening(MPM, Options);
  else
    MPM.addPass(LiftPass{.Wrap = true});
  MPM.addPass(PB.buildPerModuleDefaultPipeline(OptimizationLevel::O3));
}
