// The order of the passes in `sysu-opt`.

#include "Pipeline.h"
#include "Passes.h"
#include "Stages.h"

#include "llvm/Passes/PassBuilder.h"

using namespace llvm;

void sysu::addOptimiser(ModulePassManager &MPM, const PipelineOptions &Options) {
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

void sysu::registerPasses(PassBuilder &PB) {
  if (PassInstrumentationCallbacks *PIC = PB.getPassInstrumentationCallbacks()) {
#define FUNCTION_PASS(NAME, ID, SUMMARY) PIC->addClassToPassName(ID##Pass::name(), NAME);
#define CGSCC_PASS FUNCTION_PASS
#define MODULE_PASS FUNCTION_PASS
#include "Passes.def"
    (void)PIC;
  }
#define PARSE_PASS(NAME, ID, SUMMARY)                                                              \
  if (Name == NAME)                                                                                \
    return PM.addPass(ID##Pass()), true;
  using Inner = ArrayRef<PassBuilder::PipelineElement>;
  PB.registerPipelineParsingCallback([](StringRef Name, FunctionPassManager &PM, Inner) {
#define FUNCTION_PASS PARSE_PASS
#include "Passes.def"
    return false;
  });
  PB.registerPipelineParsingCallback([](StringRef Name, CGSCCPassManager &PM, Inner) {
#define CGSCC_PASS PARSE_PASS
#include "Passes.def"
    return false;
  });
  PB.registerPipelineParsingCallback([](StringRef Name, ModulePassManager &PM, Inner) {
#define MODULE_PASS PARSE_PASS
#include "Passes.def"
    if (Name != "sysu-opt" && Name != "sysu-opt<whole-program>")
      return false;
    addOptimiser(PM, {.WholeProgram = Name != "sysu-opt"});
    return true;
  });
  extendWithScalarPasses(PB);
  extendWithIPOPasses(PB);
  extendWithLoopPasses(PB);
  extendWithNestPasses(PB);
}
