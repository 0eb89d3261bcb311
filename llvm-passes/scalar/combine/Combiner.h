// What the rules of sysu-combine share.
//
// A rule looks at one instruction and returns nothing if it does not apply, the instruction itself
// if it changed it in place, or else the value that replaces it. It builds only once it is sure.

#pragma once

#include "llvm/Analysis/SimplifyQuery.h"
#include "llvm/Analysis/TargetFolder.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/KnownBits.h"

namespace sysu {

class Remarks;

/// A builder that stands before the instruction in hand, and queues what it builds for a visit.
class Combiner : public llvm::IRBuilder<llvm::TargetFolder, llvm::IRBuilderCallbackInserter> {
public:
  Combiner(llvm::Function &F, const llvm::SimplifyQuery &Query);
  bool run(Remarks &Report);

  /// Changes an operand in place, and returns \p I.
  llvm::Instruction *setOperand(llvm::Instruction &I, unsigned Index, llvm::Value *New);
  void replace(llvm::Instruction &Old, llvm::Value *New);
  void erase(llvm::Instruction &I);
  void revisit(llvm::Value *V);

  /// Facts that hold at the instruction in hand.
  const llvm::SimplifyQuery &query() const { return Query; }
  llvm::KnownBits known(const llvm::Value *V) const;
  bool isNonNegative(const llvm::Value *V) const { return known(V).isNonNegative(); }
  const llvm::DataLayout &layout() const { return Query.DL; }

  /// Whether arithmetic may move from one integer type to the other without costing more.
  bool isWorthRetyping(llvm::Type *From, llvm::Type *To) const;

private:
  llvm::Value *rewrite(llvm::Instruction &I);
  void revisitUsers(llvm::Instruction &I);

  llvm::Function &F;
  llvm::SimplifyQuery Query;
  /// An entry counts only while it is also in Queued.
  llvm::SmallVector<llvm::Instruction *, 0> Work;
  llvm::DenseSet<llvm::Instruction *> Queued;
  /// What the rule in hand built or touched, in order.
  llvm::SmallVector<llvm::Instruction *> Touched;
};

} // namespace sysu
