// What a function pass returns.

#pragma once

#include "llvm/IR/Analysis.h"

namespace sysu {

/// For a pass that may have changed anything.
inline llvm::PreservedAnalyses preservedUnless(bool Changed) {
  return Changed ? llvm::PreservedAnalyses::none() : llvm::PreservedAnalyses::all();
}

/// For a pass that changes instructions, but no block and no edge.
inline llvm::PreservedAnalyses preservedCFG(bool Changed) {
  llvm::PreservedAnalyses Preserved = preservedUnless(Changed);
  Preserved.preserveSet<llvm::CFGAnalyses>();
  return Preserved;
}

/// Adds that the pass would do nothing if it ran again at once.
llvm::PreservedAnalyses settled(llvm::PreservedAnalyses Preserved);

} // namespace sysu
