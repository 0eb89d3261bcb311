// Truth values and short circuits. Where a condition only chooses a path, it becomes jumps and no
// number is made of it.

#include "asg/Evaluate.h"
#include "irgen/FunctionLowering.h"

#include "llvm/IR/MDBuilder.h"

namespace sysu::irgen {

/// Looks through conversions that cannot turn zero into anything else, or anything else into zero.
static const Expr &tested(const Context &Graph, const Expr &Outer) {
  const Expr &E = *Outer.ignoreParens();
  const auto *Cast = dyn_cast<ImplicitCastExpr>(&E);
  bool Widens = Cast && Cast->Conversion == CastKind::IntegralCast &&
                Graph.widthOf(E.Ty) >= Graph.widthOf(Cast->Operand->Ty);
  return Widens ? tested(Graph, *Cast->Operand) : E;
}

/// Whether the scalar \p Outer is not zero, as an i1.
Value *FunctionLowering::truth(const Expr &Outer) {
  const Expr &E = tested(Graph, Outer);
  if (const auto *Binary = dyn_cast<BinaryOperator>(&E)) {
    if (isLogical(Binary->Op))
      return logical(*Binary);
    if (isComparison(Binary->Op)) {
      TypedValue Left = typed(*Binary->Left), Right = typed(*Binary->Right);
      locate(E.Loc);
      return compare(Binary->Op, Left, Right);
    }
  }
  const auto *Unary = dyn_cast<UnaryOperator>(&E);
  if (Unary && Unary->Op == UnaryOp::LNot)
    return B.CreateNot(truth(*Unary->Operand));
  return isTrue(typed(E));
}

Value *FunctionLowering::logical(const BinaryOperator &E) {
  bool IsAnd = E.Op == BinaryOp::LAnd;
  BasicBlock *Rest = B.newBlock(IsAnd ? "and.right" : "or.right");
  BasicBlock *End = B.newBlock(IsAnd ? "and.end" : "or.end");
  branch(*E.Left, IsAnd ? Rest : End, IsAnd ? End : Rest);
  bool NeedsRight = !Rest->use_empty(), MayStopEarly = !End->use_empty();
  B.enter(Rest);
  Value *Right = truth(*E.Right);
  BasicBlock *Last = B.GetInsertBlock();
  B.enter(End);
  if (!NeedsRight)
    return B.getInt1(!IsAnd);
  if (!MayStopEarly)
    return Right;
  llvm::PHINode *Result = B.CreatePHI(B.getInt1Ty(), 2);
  for (BasicBlock *From : llvm::predecessors(End))
    Result->addIncoming(From == Last ? Right : B.getInt1(!IsAnd), From);
  return Result;
}

/// What `__builtin_expect` says that \p E will be, if it is a call of that.
static std::optional<bool> expectation(const Context &Graph, const Expr &E) {
  const auto *Call = dyn_cast<CallExpr>(&E);
  if (!Call || Call->builtin() != BuiltinID::Expect)
    return std::nullopt;
  return evaluateCondition(Graph, *Call->Arguments[1]);
}

void FunctionLowering::branch(const Expr &Condition, BasicBlock *IfTrue, BasicBlock *IfFalse,
                              std::optional<bool> Expected) {
  const Expr &E = tested(Graph, Condition);
  if (const auto *Binary = dyn_cast<BinaryOperator>(&E); Binary && isLogical(Binary->Op)) {
    bool IsAnd = Binary->Op == BinaryOp::LAnd;
    BasicBlock *Rest = B.newBlock(IsAnd ? "and.right" : "or.right");
    // That `a && b` is likely says the same of a; that it is unlikely says nothing.
    branch(*Binary->Left, IsAnd ? Rest : IfTrue, IsAnd ? IfFalse : Rest,
           Expected == IsAnd ? Expected : std::nullopt);
    B.join(Rest);
    return branch(*Binary->Right, IfTrue, IfFalse, Expected);
  }
  if (const auto *Unary = dyn_cast<UnaryOperator>(&E); Unary && Unary->Op == UnaryOp::LNot)
    return branch(*Unary->Operand, IfFalse, IfTrue,
                  Expected ? std::optional(!*Expected) : std::nullopt);
  if (std::optional<bool> Hint = expectation(Graph, E))
    return branch(*cast<CallExpr>(E).Arguments[0], IfTrue, IfFalse, Hint);

  llvm::MDNode *Weights = nullptr;
  if (Expected && Unit.Language.OptLevel > 0) {
    llvm::MDBuilder MD(B.getContext());
    Weights = *Expected ? MD.createLikelyBranchWeights() : MD.createUnlikelyBranchWeights();
  }
  B.branch(truth(E), IfTrue, IfFalse, Weights);
}

Value *FunctionLowering::conditional(const Expr &Condition, const Expr &Then, const Expr &Else,
                                     QualType T) {
  BasicBlock *IfTrue = B.newBlock("cond.true"), *IfFalse = B.newBlock("cond.false");
  branch(Condition, IfTrue, IfFalse);
  bool MayBeTrue = !IfTrue->use_empty(), MayBeFalse = !IfFalse->use_empty();

  // Both arms build a record in one place, which the optimiser can then split up.
  std::optional<Place> Shared;
  if (isAggregate(T))
    Shared = temporary(withoutAtomic(T));
  auto Arm = [&](BasicBlock *Start, const Expr &E) -> Value * {
    B.enter(Start);
    if (Shared)
      initialise(*Shared, E);
    else if (T->isVoid())
      discard(E);
    else
      return value(E);
    return nullptr;
  };
  Merge End(B, "cond.end");
  Value *First = Arm(IfTrue, Then);
  End.arrive(First);
  Value *Second = Arm(IfFalse, Else);
  Value *Result = End.finish(Second);
  if (Shared)
    return Shared->At.Pointer;
  // A constant stays one, so that a condition built on it folds too.
  Value *Only = !MayBeFalse ? First : !MayBeTrue ? Second : nullptr;
  return llvm::isa_and_present<Constant>(Only) ? Only : Result;
}

} // namespace sysu::irgen
