// The conditional operator (C17 6.5.15).

#include "asg/Evaluate.h"
#include "sema/Sema.h"
#include "sema/TypeRelations.h"

using namespace sysu;

QualType Sema::conditionalPointerType(SourceLocation Loc, Expr *&Then, Expr *&Else) {
  QualType A = Then->Ty, B = Else->Ty, X = A->pointee(), Y = B->pointee();
  unsigned Qualifiers = X.qualifiers() | Y.qualifiers();
  if ((X->isVoid() && !Y->isFunction()) || (Y->isVoid() && !X->isFunction())) {
    bool ThenIsVoid = X->isVoid();
    QualType Result = Ctx.pointerTo(ThenIsVoid ? X.with(Y.qualifiers()) : Y.with(X.qualifiers()));
    Then = convert(Then, Result, ThenIsVoid ? CastKind::NoOp : CastKind::BitCast);
    Else = convert(Else, Result, ThenIsVoid ? CastKind::BitCast : CastKind::NoOp);
    return Result;
  }
  if (isSameType(A, B))
    return commonSpelling(Ctx, A, B);

  QualType Pointee = compositeType(Ctx, withoutQualifiers(Ctx, X), withoutQualifiers(Ctx, Y));
  if (!Pointee)
    report(Loc, diag::warn_conditional_pointer_mismatch) << A << B << Then << Else;
  QualType Result = Ctx.pointerTo(Pointee ? Pointee.with(Qualifiers) : Ctx.voidType());
  Then = convert(Then, Result, CastKind::BitCast);
  Else = convert(Else, Result, CastKind::BitCast);
  return Result;
}

QualType Sema::conditionalType(SourceLocation Loc, Expr *&Then, Expr *&Else) {
  if (QualType Common = balance(Then, Else)) {
    Then = convertScalar(Then, Common);
    Else = convertScalar(Else, Common);
    return Common;
  }
  QualType A = Then->Ty, B = Else->Ty;
  if ((A->isRecord() || A->isVoid()) && isSameUnqualifiedType(A, B))
    return commonSpelling(Ctx, A.unqualified(), B.unqualified());
  // GNU C lets only one arm be void.
  if (A->isVoid() || B->isVoid()) {
    QualType Void = A->isVoid() ? A : B;
    Then = convert(Then, Void, CastKind::ToVoid);
    Else = convert(Else, Void, CastKind::ToVoid);
    return Void;
  }
  for (auto [Null, Pointer] : {std::pair(&Else, A), std::pair(&Then, B)})
    if (Pointer->isPointer() && isNullPointerConstant(Ctx, **Null)) {
      *Null = convert(*Null, Pointer, CastKind::NullToPointer);
      return Pointer;
    }
  if (A->isPointer() && B->isPointer())
    return conditionalPointerType(Loc, Then, Else);
  for (auto [Integer, Pointer] : {std::pair(&Else, A), std::pair(&Then, B)})
    if (Pointer->isPointer() && (*Integer)->Ty->isInteger()) {
      report(Loc, diag::warn_conditional_pointer_integer) << A << B << Then << Else;
      *Integer = convertScalar(*Integer, Pointer);
      return Pointer;
    }
  return report(Loc, diag::err_conditional_mismatch) << A << B << Then << Else;
}

Expr *Sema::conditional(Expr *Condition, SourceLocation Loc, Expr *Then, Expr *Else) {
  if (!Condition || !Then || !Else)
    return nullptr;
  Condition = promote(Condition);
  if (!Condition->Ty->isScalar())
    return report(Loc, diag::err_condition_not_scalar) << Condition->Ty << Condition;
  QualType Result = conditionalType(Loc, Then, Else);
  if (!Result || (!Result->isVoid() && !requireComplete(Result, Loc, diag::err_incomplete_value)))
    return nullptr;
  return Ctx.expr<ConditionalOperator>({Condition->Range.Begin, Else->Range.End}, Loc, Result,
                                       Condition, Then, Else);
}

Expr *Sema::binaryConditional(Expr *Common, SourceLocation Loc, Expr *Else) {
  if (!Common || !Else)
    return nullptr;
  Common = promote(Common);
  auto *Opaque = Ctx.expr<OpaqueValueExpr>(Common->Range, Common->Loc, Common->Ty, Common);
  auto *Whole = llvm::cast_if_present<ConditionalOperator>(conditional(Opaque, Loc, Opaque, Else));
  if (!Whole)
    return nullptr;
  return Ctx.expr<BinaryConditionalOperator>(Whole->Range, Loc, Whole->Ty, Common, Opaque,
                                             Whole->Condition, Whole->Then, Whole->Else);
}
