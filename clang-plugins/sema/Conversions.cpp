// The implicit conversions of C17 6.3, each of which becomes a node.

#include "asg/Evaluate.h"
#include "sema/Sema.h"
#include "sema/TypeRelations.h"

using namespace sysu;

Expr *Sema::convert(Expr *E, QualType To, CastKind Kind) {
  if (isSameType(E->Ty, To))
    return E;
  if (auto *Cast = dyn_cast<ImplicitCastExpr>(E); Cast && Cast->Conversion == Kind) {
    Cast->Ty = To;
    return Cast;
  }
  return Ctx.implicitCast(E, To, Kind);
}

bool Sema::isRegisterVariable(const Expr &E) {
  const auto *Name = dyn_cast<DeclRefExpr>(E.ignoreParens());
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->Declaration) : nullptr;
  return Variable && Variable->Storage == StorageClass::Register;
}

Expr *Sema::valueSlow(Expr *E) {
  QualType T = E->Ty;
  if (T->isArray()) {
    if (isRegisterVariable(*E))
      report(E->Loc, diag::err_address_of) << "a register variable" << E;
    return Ctx.implicitCast(E, Ctx.arrayDecayed(T), CastKind::ArrayToPointerDecay);
  }
  if (T->isFunction())
    return Ctx.implicitCast(E, Ctx.pointerTo(T), CastKind::FunctionToPointerDecay);
  if (!E->isObject() || T->isVoid())
    return E;
  E = Ctx.implicitCast(E, T.unqualified(), CastKind::LValueToRValue);
  return T->isAtomic() ? Ctx.implicitCast(E, valueTypeOf(T), CastKind::AtomicToNonAtomic) : E;
}

Expr *Sema::discard(Expr *E) {
  E = value(E);
  if (E && !E->Ty->isVoid() && !requireComplete(E->Ty, E->Loc, diag::err_incomplete_value))
    return nullptr;
  return E;
}

/// The type of \p E after the integer promotions, which for a bit-field go by its width.
static QualType promotedTypeOf(const Context &Ctx, const Expr &E, QualType T) {
  if (T->builtinKind() == BuiltinKind::Int || !T->isInteger())
    return T;
  if (const FieldDecl *Field = E.sourceBitField(); Field && Field->Width <= 32)
    return Field->Width < 32 || T->isSignedInteger() ? Ctx.intType()
                                                     : Ctx.builtin(BuiltinKind::UInt);
  QualType Promoted = promotedType(Ctx, T);
  return Promoted ? Promoted : T;
}

Expr *Sema::promote(Expr *E) {
  E = value(E);
  return E ? convert(E, promotedTypeOf(Ctx, *E, E->Ty), CastKind::IntegralCast) : nullptr;
}

Expr *Sema::promoteArgument(Expr *E) {
  E = promote(E);
  return E ? convert(E, promotedArgumentType(Ctx, E->Ty), CastKind::FloatingCast) : nullptr;
}

static QualType realTypeOf(QualType T) {
  return T->isComplex() ? T->as<ComplexType>()->Element : T;
}

/// The common type of two different arithmetic types.
static QualType commonType(Context &Ctx, QualType A, QualType B) {
  QualType X = realTypeOf(A), Y = realTypeOf(B);
  QualType Real = X->isInteger() && Y->isInteger()             ? commonIntegerType(Ctx, X, Y)
                  : X->arithmeticKind() >= Y->arithmeticKind() ? X
                                                               : Y;
  if (!A->isComplex() && !B->isComplex())
    return Real;
  QualType Winner = Real == X ? A : B;
  return Winner->isComplex() && Real == realTypeOf(Winner) ? Winner : Ctx.complexOf(Real);
}

QualType Sema::balance(Expr *&Left, Expr *&Right, bool KeepLeft) {
  if (!KeepLeft)
    Left = promote(Left);
  Right = promote(Right);
  QualType A = KeepLeft ? valueTypeOf(Left->Ty) : Left->Ty, B = Right->Ty;
  if (!A->isArithmetic() || !B->isArithmetic())
    return {};
  if (isSameUnqualifiedType(A, B))
    return commonSpelling(Ctx, A.unqualified(), B.unqualified());

  QualType Common = commonType(Ctx, KeepLeft ? promotedTypeOf(Ctx, *Left, A) : A, B);
  // Beside a floating complex number a real one stays real (C17 G.5).
  bool RealsStayReal =
      Common->isComplex() && (A->isComplex() ? realTypeOf(A) : realTypeOf(B))->isRealFloating();
  auto Convert = [&](Expr *E) {
    return convertScalar(E, RealsStayReal && !E->Ty->isComplex() ? realTypeOf(Common) : Common);
  };
  if (!KeepLeft)
    Left = Convert(Left);
  Right = Convert(Right);
  return Common;
}

static CastKind realCast(QualType From, QualType To) {
  if (From->isInteger())
    return To->isBool()      ? CastKind::IntegralToBoolean
           : To->isInteger() ? CastKind::IntegralCast
                             : CastKind::IntegralToFloating;
  return To->isBool()      ? CastKind::FloatingToBoolean
         : To->isInteger() ? CastKind::FloatingToIntegral
                           : CastKind::FloatingCast;
}

CastKind Sema::scalarCast(Expr *&E, QualType To) {
  using enum CastKind;
  QualType From = E->Ty;
  if (isSameUnqualifiedType(From, To))
    return NoOp;
  if (From->isPointer()) {
    if (To->isPointer())
      return areSimilar(From, To) ? NoOp : BitCast;
    return To->isBool() ? PointerToBoolean : PointerToIntegral;
  }
  if (To->isPointer())
    return isNullPointerConstant(Ctx, *E) ? NullToPointer : IntegralToPointer;
  if (!From->isComplex() && !To->isComplex())
    return realCast(From, To);

  QualType FromPart = realTypeOf(From), ToPart = realTypeOf(To);
  bool FromInteger = FromPart->isInteger(), ToInteger = ToPart->isInteger();
  if (!From->isComplex()) {
    E = convert(E, ToPart, realCast(From, ToPart));
    return ToInteger ? IntegralRealToComplex : FloatingRealToComplex;
  }
  if (To->isComplex()) {
    if (FromInteger)
      return ToInteger ? IntegralComplexCast : IntegralComplexToFloatingComplex;
    return ToInteger ? FloatingComplexToIntegralComplex : FloatingComplexCast;
  }
  if (To->isBool())
    return FromInteger ? IntegralComplexToBoolean : FloatingComplexToBoolean;
  CastKind ToReal = FromInteger ? IntegralComplexToReal : FloatingComplexToReal;
  if (isSameUnqualifiedType(FromPart, To))
    return ToReal;
  E = convert(E, FromPart, ToReal);
  return realCast(FromPart, To);
}

Expr *Sema::convertScalar(Expr *E, QualType To) {
  CastKind Kind = scalarCast(E, To);
  return convert(E, To, Kind);
}

std::optional<llvm::APSInt> Sema::integerConstant(Expr *&E) {
  E = value(E);
  if (!E)
    return std::nullopt;
  if (!E->Ty->isInteger()) {
    report(E->Range.Begin, diag::err_constant_not_integer) << E->Ty << E;
    return std::nullopt;
  }
  std::optional<llvm::APSInt> Value = evaluateInteger(Ctx, *E);
  if (!Value)
    report(E->Loc, diag::err_not_integer_constant) << E;
  return Value;
}

Expr *Sema::markConstant(Expr *E, bool ShowsValue) {
  return Ctx.expr<ConstantExpr>(E->Range, E->Loc, E->Ty, E, ShowsValue);
}

bool Sema::requireComplete(QualType T, SourceLocation Loc, const DiagnosticInfo &Info) {
  if (!T->isIncomplete())
    return true;
  const auto *Tag = T->as<TagType>();
  if (Tag && Tag->Declaration->First->Latest->IsInvalid)
    return false;
  report(Loc, Info) << T;
  if (Tag)
    report(Tag->Declaration->Loc, diag::note_not_defined) << T.unqualified();
  return false;
}
