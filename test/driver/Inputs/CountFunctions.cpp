// A plugin such as a user might write: it prints how many functions a module has.

#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"

using namespace llvm;

namespace {

struct CountFunctions : PassInfoMixin<CountFunctions> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    outs() << M.size() << " functions\n";
    return PreservedAnalyses::all();
  }
};

void registerPass(PassBuilder &PB) {
  PB.registerPipelineStartEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel) { Passes.addPass(CountFunctions()); });
  PB.registerPipelineParsingCallback(
      [](StringRef Name, ModulePassManager &Passes, ArrayRef<PassBuilder::PipelineElement>) {
        if (Name != "count-functions")
          return false;
        Passes.addPass(CountFunctions());
        return true;
      });
}

} // namespace

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "count-functions", "1", registerPass};
}
