// The order of the passes in `sysu-opt`.

#include "Pipeline.h"
#include "Lift.h"
#include "Stages.h"

#include "llvm/Passes/PassBuilder.h"

using namespace llvm;

void sysu::addOptimiser(ModulePassManager &MPM, const PipelineOptions &Options) {
  MPM.addPass(LiftPass{.Wrap = true});
  FunctionPassManager Early;
  addEarlyCleanup(Early);
  MPM.addPass(createModuleToFunctionPassAdaptor(std::move(Early)));
  addEarlyIPO(MPM, Options);

  FunctionPassManager Simplify;
  addScalarOptimisation(Simplify);
  addLoopSimplification(Simplify);
  addEarlyCleanup(Simplify);
  addInliner(MPM, std::move(Simplify));
  addLateIPO(MPM, Options);

  FunctionPassManager Late;
  addLoopRewrites(Late);
  addNestOptimisation(Late);
  addVectorisation(Late);
  addLateCleanup(Late);
  MPM.addPass(createModuleToFunctionPassAdaptor(std::move(Late)));
}

void sysu::addFullOptimiser(ModulePassManager &MPM, PassBuilder &PB,
                            const PipelineOptions &Options) {
  MPM.addPass(PB.buildPerModuleDefaultPipeline(OptimizationLevel::O3));
}
