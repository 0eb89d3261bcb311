#include "Stages.h"
#include "Passes.h"

using namespace llvm;

void sysu::addEarlyIPO(ModulePassManager &MPM, const PipelineOptions &Options) {}
void sysu::addInliner(ModulePassManager &MPM, FunctionPassManager Simplify) {
  MPM.addPass(createModuleToFunctionPassAdaptor(std::move(Simplify)));
}
void sysu::addLateIPO(ModulePassManager &MPM, const PipelineOptions &Options) {}
void sysu::extendWithIPOPasses(PassBuilder &PB) {}
