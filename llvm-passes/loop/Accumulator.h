// An integer that a loop only adds to, so that nothing else in the loop depends on its value.

#pragma once

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Instructions.h"

namespace sysu {

struct Accumulator {
  /// Matches the header phi \p Phi. \p IsLink admits further one-input steps to the chain.
  static std::optional<Accumulator>
  match(llvm::PHINode &Phi, const llvm::Loop &L,
        llvm::function_ref<bool(const llvm::Instruction &)> IsLink = nullptr);

  bool contains(llvm::Value *V) const;

  /// Whether each of \p Exit's phis takes either the sum on every edge, or on none.
  bool leavesCleanly(llvm::BasicBlock &Exit) const;

  /// Makes the loop count from zero, and adds the first value back in \p Exit, its one exit block.
  void restartFromZero(const llvm::Loop &L, llvm::BasicBlock &Exit) const;

  llvm::PHINode *Phi;
  /// The phi, and all that the loop computes from it.
  llvm::SmallSetVector<llvm::Instruction *, 8> Chain;
};

} // namespace sysu
