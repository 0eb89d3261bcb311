// The optimiser as its hosts see it: opt, Clang and sysu-cc.

#pragma once

#include "llvm/IR/PassManager.h"

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace sysu {

struct PipelineOptions {
  /// Only `main` is called from outside the module.
  bool WholeProgram = false;
};

/// Adds `sysu-opt`.
void addOptimiser(llvm::ModulePassManager &MPM, const PipelineOptions &Options);

/// Adds the fastest code to be had: the project's passes together with LLVM's -O3 pipeline.
/// \p PB has been through registerPasses.
void addFullOptimiser(llvm::ModulePassManager &MPM, llvm::PassBuilder &PB,
                      const PipelineOptions &Options);

/// Teaches \p PB the passes' names, and adds those that LLVM lacks to its default pipelines.
void registerPasses(llvm::PassBuilder &PB);

} // namespace sysu
