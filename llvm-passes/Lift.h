// Makes the output of `clang -O0` fit to be optimised.

#pragma once

#include "llvm/Analysis/CGSCCPassManager.h"
#include "llvm/IR/PassManager.h"

namespace sysu {

/// Removes `optnone` and its `noinline` from a module in which every function has them. It stands
/// before each named pass, in whichever kind of pipeline, and always acts on the whole module.
struct LiftPass : llvm::PassInfoMixin<LiftPass> {
  /// Also let signed arithmetic wrap, as the same module does when it is not optimised.
  bool Wrap = false;

  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &);
  llvm::PreservedAnalyses run(llvm::Function &F, llvm::FunctionAnalysisManager &);
  llvm::PreservedAnalyses run(llvm::LazyCallGraph::SCC &C, llvm::CGSCCAnalysisManager &,
                              llvm::LazyCallGraph &, llvm::CGSCCUpdateResult &);
  static bool isRequired() { return true; }
};

} // namespace sysu
