// Binary operators and compound assignment.

#include "asg/Evaluate.h"
#include "sema/Sema.h"
#include "sema/TypeRelations.h"
#include "sema/Warnings.h"

using namespace sysu;

static QualType invalidOperands(Sema &S, BinaryOp Op, SourceLocation Loc, const Expr &Left,
                                const Expr &Right) {
  return S.report(Loc, diag::err_invalid_operands)
         << spellingOf(Op) << Left.ignoreParensAndImplicit()->Ty
         << Right.ignoreParensAndImplicit()->Ty << &Left << &Right;
}

bool Sema::checkPointerArithmetic(const Expr &Pointer, SourceLocation Loc) {
  // GNU C takes the size of void and of a function to be 1.
  QualType Pointee = valueTypeOf(Pointer.Ty)->pointee();
  return Pointee->isVoid() || requireComplete(Pointee, Loc, diag::err_incomplete_arithmetic);
}

QualType Sema::pointerSum(BinaryOp Op, SourceLocation Loc, Expr &Left, Expr &Right) {
  QualType A = valueTypeOf(Left.Ty), B = Right.Ty;
  if (A->isPointer() && B->isInteger())
    return checkPointerArithmetic(Left, Loc) ? Left.Ty : QualType();
  if (Op == BinaryOp::Add && A->isInteger() && B->isPointer())
    return checkPointerArithmetic(Right, Loc) ? B : QualType();
  if (Op == BinaryOp::Add || !A->isPointer() || !B->isPointer())
    return invalidOperands(*this, Op, Loc, Left, Right);
  if (!areCompatible(Ctx, A->pointee()->Canonical.type(), B->pointee()->Canonical.type()))
    return report(Loc, diag::err_subtract_incompatible) << A << B << &Left << &Right;
  return checkPointerArithmetic(Left, Loc) && checkPointerArithmetic(Right, Loc)
             ? Ctx.pointerDifferenceType()
             : QualType();
}

QualType Sema::compare(BinaryOp Op, SourceLocation Loc, Expr *&Left, Expr *&Right) {
  Left = value(Left);
  Right = value(Right);
  QualType A = Left->Ty, B = Right->Ty;
  bool IsOrdering = Op < BinaryOp::EQ;
  if (A->isArithmetic() && B->isArithmetic()) {
    if (IsOrdering && (A->isComplex() || B->isComplex()))
      return invalidOperands(*this, Op, Loc, *Left, *Right);
    balance(Left, Right);
  } else if (A->isPointer() && B->isPointer()) {
    QualType X = A->pointee()->Canonical.type(), Y = B->pointee()->Canonical.type();
    if (!areCompatible(Ctx, X, Y) && (IsOrdering || (!X->isVoid() && !Y->isVoid())))
      report(Loc, diag::warn_compare_distinct_pointers) << A << B << Left << Right;
    if (isNullPointerConstant(Ctx, *Left) && !isNullPointerConstant(Ctx, *Right))
      Left = convert(Left, B, CastKind::BitCast);
    else
      Right = convert(Right, A, CastKind::BitCast);
  } else if ((A->isPointer() && B->isInteger()) || (A->isInteger() && B->isPointer())) {
    Expr *&Integer = A->isPointer() ? Right : Left;
    if (!isNullPointerConstant(Ctx, *Integer))
      report(Loc, diag::warn_compare_pointer_integer) << A << B << Left << Right;
    Integer = convertScalar(Integer, A->isPointer() ? A : B);
  } else {
    return invalidOperands(*this, Op, Loc, *Left, *Right);
  }
  return Ctx.intType();
}

/// Converts the operands of an operator that has a compound form, and gives the result's type.
QualType Sema::operate(BinaryOp Op, SourceLocation Loc, Expr *&Left, Expr *&Right, bool KeepLeft) {
  QualType Result;
  if (isShift(Op)) {
    Expr *Promoted = promote(Left);
    Left = KeepLeft ? Left : Promoted;
    Right = promote(Right);
    if (Right->Ty->isInteger())
      Result = Promoted->Ty;
  } else {
    Result = balance(Left, Right, KeepLeft);
  }
  bool IsAdditive = Op == BinaryOp::Add || Op == BinaryOp::Sub;
  if (!Result && IsAdditive)
    return pointerSum(Op, Loc, *Left, *Right);
  if (!Result ||
      (!IsAdditive && Op != BinaryOp::Mul && Op != BinaryOp::Div && !Result->isInteger()))
    return invalidOperands(*this, Op, Loc, *Left, *Right);
  return Result;
}

Expr *Sema::binary(BinaryOp Op, SourceLocation Loc, Expr *Left, Expr *Right) {
  if (!Left || !Right)
    return nullptr;
  SourceRange Range(Left->Range.Begin, Right->Range.End);
  QualType Result;
  if (Op == BinaryOp::Assign) {
    if (!checkModifiable(*Left, Loc))
      return nullptr;
    Right = convertForAssignment(Right, Left->Ty, Assigning::Assignment, Loc);
    Result = valueTypeOf(Left->Ty);
  } else if (Op == BinaryOp::Comma) {
    Left = discard(Left);
    Right = discard(Right);
    Result = Right ? Right->Ty : QualType();
  } else if (isLogical(Op)) {
    Left = promote(Left);
    Right = promote(Right);
    Result = Left->Ty->isScalar() && Right->Ty->isScalar()
                 ? Ctx.intType()
                 : invalidOperands(*this, Op, Loc, *Left, *Right);
  } else {
    Result = isComparison(Op) ? compare(Op, Loc, Left, Right)
                              : operate(Op, Loc, Left, Right, /*KeepLeft=*/false);
  }
  if (!Result || !Left || !Right)
    return nullptr;
  warnOnOperands(*this, Op, Loc, *Left, *Right);
  return Ctx.expr<BinaryOperator>(Range, Loc, Result, Op, Left, Right);
}

Expr *Sema::compoundAssignment(BinaryOp Op, SourceLocation Loc, Expr *Left, Expr *Right) {
  if (!Left || !Right)
    return nullptr;
  QualType Result = operate(Op, Loc, Left, Right, /*KeepLeft=*/true);
  // The result of `integer += pointer` or `pointer -= pointer` cannot be assigned back.
  if (Result && Right->Ty->isPointer())
    Result = invalidOperands(*this, Op, Loc, *Left, *Right);
  if (!Result || !checkModifiable(*Left, Loc))
    return nullptr;
  warnOnOperands(*this, Op, Loc, *Left, *Right);
  return Ctx.expr<CompoundAssignOperator>({Left->Range.Begin, Right->Range.End}, Loc,
                                          valueTypeOf(Left->Ty), Op, Left, Right, Result, Result);
}
