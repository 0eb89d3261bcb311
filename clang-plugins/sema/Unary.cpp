// Prefix and postfix operators, sizeof and casts.

#include "sema/Sema.h"
#include "sema/TypeRelations.h"
#include "sema/Warnings.h"

using namespace sysu;

static bool isBitField(const Expr &E) { return E.isObject() && E.sourceBitField(); }

QualType Sema::addressType(Expr &Operand, SourceLocation Loc) {
  const Expr *Object = Operand.ignoreParens();
  const char *Problem = nullptr;
  // `&*p` is allowed even where `*p` is void, and so is no object.
  if (!Object->isLValue() && !Object->Ty->isFunction() &&
      !(Object->Ty->isVoid() && isa<DeclRefExpr, UnaryOperator, ArraySubscriptExpr>(Object)))
    Problem = "a value that is not an object";
  else if (isBitField(*Object))
    Problem = "a bit-field";

  const Expr *Whole = Object;
  while (isa<MemberExpr>(Whole) && !cast<MemberExpr>(Whole)->IsArrow)
    Whole = cast<MemberExpr>(Whole)->Base->ignoreParens();
  if (isRegisterVariable(*Whole))
    Problem = "a register variable";
  if (Problem)
    return report(Loc, diag::err_address_of) << Problem << &Operand;
  return Ctx.pointerTo(Operand.Ty);
}

/// Whether arithmetic on a \p T happens in \p T itself, and not in a wider type.
static bool canOverflow(const Context &Ctx, QualType T) {
  return !promotedType(Ctx, T) || Ctx.widthOf(T) >= 32;
}

Expr *Sema::unary(UnaryOp Op, SourceLocation Loc, Expr *Operand) {
  if (!Operand)
    return nullptr;
  SourceRange Range =
      isPostfix(Op) ? SourceRange(Operand->Range.Begin, Loc) : SourceRange(Loc, Operand->Range.End);
  QualType Written = Operand->Ty, Result;
  Category Kind = Category::PRValue;
  bool CanOverflow = false;
  switch (Op) {
  case UnaryOp::PostInc:
  case UnaryOp::PostDec:
  case UnaryOp::PreInc:
  case UnaryOp::PreDec:
    if (!valueTypeOf(Written)->isScalar())
      break;
    Result = valueTypeOf(Written);
    if ((Result->isPointer() && !checkPointerArithmetic(*Operand, Loc)) ||
        !checkModifiable(*Operand, Loc))
      return nullptr;
    CanOverflow = canOverflow(Ctx, Result);
    break;
  case UnaryOp::AddrOf:
    Result = addressType(*Operand, Loc);
    if (!Result)
      return nullptr;
    break;
  case UnaryOp::Deref:
    Operand = value(Operand);
    Result = Operand->Ty->pointee();
    Kind = Result ? categoryOfObject(Result) : Kind;
    break;
  case UnaryOp::Plus:
  case UnaryOp::Minus:
  case UnaryOp::Not:
    CanOverflow = Op == UnaryOp::Minus && canOverflow(Ctx, Written);
    Operand = promote(Operand);
    if (Operand->Ty->isArithmetic() && !(Op == UnaryOp::Not && Operand->Ty->isRealFloating()))
      Result = Operand->Ty;
    break;
  case UnaryOp::LNot:
    Operand = value(Operand);
    if (Operand->Ty->isScalar())
      Result = Ctx.intType();
    break;
  case UnaryOp::Real:
  case UnaryOp::Imag:
    if (isBitField(*Operand) || (Op == UnaryOp::Imag && !Written->isComplex()))
      Operand = value(Operand);
    if (Written->isArithmetic())
      Result = Written->isComplex() ? Written->as<ComplexType>()->Element : Operand->Ty;
    Kind = Operand->ValueCategory;
    break;
  case UnaryOp::Extension:
    Result = Written;
    Kind = Operand->ValueCategory;
    break;
  }
  if (!Result)
    return report(Loc, diag::err_invalid_operand) << spellingOf(Op) << Written << Operand;
  return Ctx.expr<UnaryOperator>(Range, Loc, Result, Kind, Op, CanOverflow, Operand);
}

Expr *Sema::sizeOrAlignment(Trait Which, SourceRange Range, Expr *Operand, QualType T) {
  if (!Operand && !T)
    return nullptr;
  QualType Measured = Operand ? Operand->Ty : T;
  SourceLocation Loc = Operand ? Operand->Loc : Range.Begin;
  if (Operand && isBitField(*Operand))
    return report(Loc, diag::err_size_of_bit_field) << Operand;
  QualType MustBeComplete = Which == Trait::SizeOf ? Measured : Ctx.baseElementOf(Measured);
  if (!Measured->isVoid() && !requireComplete(MustBeComplete, Loc, diag::err_incomplete_size))
    return nullptr;
  if (Operand && Which == Trait::SizeOf) {
    warnIfSizeOfArrayParameter(*this, *Operand);
    if (Measured->isVariableArray() && isEvaluated())
      markEvaluated(*Operand);
  }
  return Ctx.expr<UnaryExprOrTypeTraitExpr>(Range, Range.Begin, Ctx.sizeType(), Which, Operand, T);
}

/// GNU C casts a value to a union that has a member of its type.
static bool hasMemberOfType(QualType Union, QualType T) {
  return llvm::any_of(Union->record()->Fields, [&](const FieldDecl *Field) {
    return !Field->isUnnamedBitField() && isSameUnqualifiedType(Field->Ty, T);
  });
}

static bool canCastScalar(QualType From, QualType To) {
  auto ReachesPointers = [](QualType T) { return T->isPointer() || T->isInteger(); };
  return (From->isArithmetic() && To->isArithmetic()) ||
         (ReachesPointers(From) && ReachesPointers(To));
}

Expr *Sema::explicitCast(SourceLocation Begin, QualType Written, Expr *Operand) {
  if (!Written || !Operand)
    return nullptr;
  QualType To = Written->isAtomic() ? valueTypeOf(Written) : Written;
  Operand = To->isVoid() ? discard(Operand) : value(Operand);
  if (!Operand || (!To->isVoid() && !requireComplete(To, Begin, diag::err_incomplete_value)))
    return nullptr;

  CastKind Kind;
  if (To->isVoid())
    Kind = CastKind::ToVoid;
  else if (canCastScalar(Operand->Ty, To))
    Kind = scalarCast(Operand, To);
  else if (To->isRecord() && isSameUnqualifiedType(Operand->Ty, To))
    Kind = CastKind::NoOp;
  else if (To->isUnion() && hasMemberOfType(To, Operand->Ty))
    Kind = CastKind::ToUnion;
  else
    return report(To->isScalar() ? Operand->Loc : Begin, diag::err_invalid_cast)
           << Operand->Ty << To << Operand;

  for (Expr *Step = Operand; auto *Implicit = dyn_cast<ImplicitCastExpr>(Step);
       Step = Implicit->Operand)
    Implicit->IsPartOfExplicitCast = true;
  return Ctx.explicitCast({Begin, Operand->Range.End}, Operand, To, Kind);
}
