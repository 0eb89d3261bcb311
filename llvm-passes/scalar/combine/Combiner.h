// What the rules of sysu-combine share.
//
// A rule looks at one instruction and returns nothing if it does not apply, the instruction itself
// if it changed it in place, or else the value that replaces it. It builds only once it is sure.

#pragma once

#include "llvm/Analysis/SimplifyQuery.h"
#include "llvm/Analysis/TargetFolder.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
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
  /// Ends a rule that has made \p I needless, effects and all, and returns it.
  llvm::Instruction *retire(llvm::Instruction &I) { return Retired = &I; }
  void revisit(llvm::Value *V);

  /// Facts that hold at the instruction in hand.
  const llvm::SimplifyQuery &query() const { return Query; }
  llvm::KnownBits known(const llvm::Value *V) const;
  /// The range of a value, from its known bits.
  llvm::ConstantRange range(const llvm::Value *V, bool Signed) const;
  bool isNonNegative(const llvm::Value *V) const { return known(V).isNonNegative(); }
  const llvm::DataLayout &layout() const { return Query.DL; }

  /// Whether arithmetic may move from one integer type to the other without costing more.
  bool isWorthRetyping(llvm::Type *From, llvm::Type *To) const;

  /// \p C as a constant of the type of \p Like.
  static llvm::Constant *constant(const llvm::Value *Like, const llvm::APInt &C) {
    return llvm::ConstantInt::get(Like->getType(), C);
  }

  /// The result of the first of \p Rules that applies.
  template <typename Inst, typename... Rule> llvm::Value *firstOf(Inst &I, Rule... Rules) {
    llvm::Value *New = nullptr;
    (void)((New = Rules(I, *this)) || ...);
    return New;
  }

private:
  llvm::Value *applyRules(llvm::Instruction &I);
  llvm::Value *rewrite(llvm::Instruction &I);
  void erase(llvm::Instruction &I);
  void revisitUsers(llvm::Instruction &I);

  llvm::Function &F;
  llvm::Instruction *Retired = nullptr;
  llvm::SimplifyQuery Query;
  /// An entry counts only while it is also in Queued.
  llvm::SmallVector<llvm::Instruction *, 0> Work;
  llvm::DenseSet<llvm::Instruction *> Queued;
  /// What the rule in hand built or touched, in order.
  llvm::SmallVector<llvm::Instruction *> Touched;
};

// Arithmetic.cpp
llvm::Value *combineAdd(llvm::BinaryOperator &I, Combiner &B);
llvm::Value *combineSub(llvm::BinaryOperator &I, Combiner &B);
llvm::Value *combineMul(llvm::BinaryOperator &I, Combiner &B);
llvm::Value *mergeConstants(llvm::BinaryOperator &I, Combiner &B);
// Division.cpp
llvm::Value *combineDivision(llvm::BinaryOperator &I, Combiner &B);
// Logic.cpp, Shifts.cpp, BitIdioms.cpp, DemandedBits.cpp
llvm::Value *combineLogic(llvm::BinaryOperator &I, Combiner &B);
llvm::Value *combineShift(llvm::BinaryOperator &I, Combiner &B);
llvm::Value *recogniseBitIdiom(llvm::BinaryOperator &I, Combiner &B);
llvm::Value *dropUndemandedBits(llvm::Instruction &I, Combiner &B);
// Casts.cpp
llvm::Value *combineCast(llvm::CastInst &I, Combiner &B);
// Compares.cpp, ComparePairs.cpp
llvm::Value *combineCompare(llvm::ICmpInst &I, Combiner &B);
llvm::Value *mergeCompares(llvm::Instruction &I, Combiner &B);
// Selects.cpp, Phis.cpp
llvm::Value *combineSelect(llvm::SelectInst &I, Combiner &B);
llvm::Value *foldIntoSelect(llvm::Instruction &I, Combiner &B);
llvm::Value *combinePhi(llvm::PHINode &I, Combiner &B);
llvm::Value *foldIntoPhi(llvm::Instruction &I, Combiner &B);
/// What the user of \p U comes to with \p Operand in its place, if that is a constant.
llvm::Constant *foldWith(llvm::Use &U, llvm::Value *Operand, Combiner &B);
/// The one operand in which two like operations differ, if they are worth making into one.
std::optional<unsigned> soleDifference(llvm::Instruction &A, llvm::Instruction &C);
// Memory.cpp
llvm::Value *combineAddress(llvm::GetElementPtrInst &I, Combiner &B);
llvm::Value *combineLoad(llvm::LoadInst &I, Combiner &B);
llvm::Value *combineMemoryIntrinsic(llvm::MemIntrinsic &I, Combiner &B);
// Floats.cpp, Calls.cpp
llvm::Value *combineFloat(llvm::Instruction &I, Combiner &B);
llvm::Value *combineCall(llvm::CallInst &I, Combiner &B);

} // namespace sysu
