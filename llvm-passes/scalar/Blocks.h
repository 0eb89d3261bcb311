// What several scalar passes ask about blocks and edges.

#pragma once

#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/Instructions.h"

namespace llvm {
class DominatorTree;
} // namespace llvm

namespace sysu {

/// The reachable blocks in reverse post-order. Every cycle, irreducible or not, has an edge that
/// goes against this order.
class BlockOrder {
public:
  explicit BlockOrder(llvm::Function &F);

  auto begin() const { return Blocks.begin(); }
  auto end() const { return Blocks.end(); }
  bool isReachable(const llvm::BasicBlock *BB) const { return placeOf(BB).Rank != 0; }
  bool isLoopHeader(const llvm::BasicBlock *BB) const { return placeOf(BB).IsHeader; }
  bool isBackEdge(const llvm::BasicBlock *From, const llvm::BasicBlock *To) const {
    return placeOf(From).Rank <= placeOf(To).Rank;
  }
  bool isForwardEdge(const llvm::BasicBlock *From, const llvm::BasicBlock *To) const {
    return isReachable(From) && !isBackEdge(From, To);
  }

  /// The same blocks in a preorder of \p DT in which a join still follows the branches that it
  /// joins.
  llvm::SmallVector<llvm::BasicBlock *> inDominatorOrder(const llvm::DominatorTree &DT) const;

private:
  struct Place {
    /// The block's number in post-order, from 1.
    unsigned Rank = 0;
    bool IsSeen = false, IsHeader = false;
  };
  Place placeOf(const llvm::BasicBlock *BB) const {
    return BB->getNumber() < Places.size() ? Places[BB->getNumber()] : Place();
  }

  llvm::SmallVector<llvm::BasicBlock *, 32> Blocks;
  llvm::SmallVector<Place, 32> Places;
};

/// The terminator of \p BB, if it is a branch with a condition and two different targets.
llvm::BranchInst *twoWayBranch(llvm::BasicBlock &BB);

/// The target of \p BB, if it ends in a plain jump.
llvm::BasicBlock *jumpTarget(llvm::BasicBlock &BB);

/// A value, and the constant that it is known to equal.
using Fact = std::pair<llvm::Value *, llvm::Constant *>;

/// What the terminator of \p From has found out when it goes to \p To.
std::optional<Fact> factOnEdge(llvm::BasicBlock &From, llvm::BasicBlock &To);

/// Whether control that enters the block of \p I is sure to reach it, as far as a short look tells.
bool isReachedFromBlockStart(const llvm::Instruction &I);

/// Erases the cases of \p Switch for which \p IsDead holds.
bool removeCases(llvm::SwitchInst &Switch,
                 llvm::function_ref<bool(const llvm::SwitchInst::CaseHandle &)> IsDead);

} // namespace sysu
