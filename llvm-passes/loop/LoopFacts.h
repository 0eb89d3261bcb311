// Questions about a loop that several passes ask.

#pragma once

#include "loop/LoopDriver.h"

#include "llvm/ADT/SetVector.h"

namespace sysu {

/// Roughly the number of machine instructions.
unsigned codeSize(const llvm::BasicBlock &BB, const llvm::TargetTransformInfo &TTI);
unsigned codeSize(const llvm::Loop &L, const llvm::TargetTransformInfo &TTI);

/// Whether a second copy of the code means the same as the first.
bool canCopy(const llvm::BasicBlock &BB);
bool canCopy(const llvm::Loop &L);

/// Whether \p L can be copied, and its speed is worth more code.
bool mayGrow(const llvm::Loop &L);

/// Marks \p L as the seldom-run version of a loop, which later passes, LLVM's too, leave alone.
void markAsFallback(llvm::Loop &L);

bool hasSideEffects(const llvm::Loop &L);
bool makesCalls(const llvm::Loop &L);

/// Whether \p L's time goes to the functions that it calls. Its counters are then not worth what
/// scalar evolution costs.
bool isCallBound(const llvm::Loop &L, const llvm::DominatorTree &DT);

/// Whether \p L holds a cycle with several entries, which the loop tree does not show.
bool hasIrreducibleFlow(llvm::Loop &L, llvm::LoopInfo &LI);

/// Whether \p L and the loops in it, given that they have no side effects, are sure to end.
bool mustEnd(llvm::Loop &L, LoopContext &Ctx);

/// The arguments and outside instructions that \p L uses.
llvm::SmallSetVector<llvm::Value *, 8> inputsOf(const llvm::Loop &L);

/// The value of a header phi in the first iteration, and in the one after the current.
llvm::Value *startOf(const llvm::PHINode &Phi, const llvm::Loop &L);
llvm::Value *nextOf(const llvm::PHINode &Phi, const llvm::Loop &L);

/// Whether \p I is on a short chain of values that leads back to it in a later iteration, so that
/// its latency, not its throughput, sets the speed of the loop.
bool feedsItself(llvm::Instruction &I, const llvm::Loop &L);

/// Whether \p L carries a value that is neither a counter nor a reduction that may be reordered.
/// LLVM's vectoriser takes no such loop, and does best on most others.
bool hasIrregularState(llvm::Loop &L, LoopContext &Ctx);

/// The latch's branch if it can leave the loop, or null.
llvm::BranchInst *exitingLatchBranch(const llvm::Loop &L);

} // namespace sysu
