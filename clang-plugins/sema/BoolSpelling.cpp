// Whether the dumps spell the type `_Bool` as `bool`.
//
// Clang does once it has raised any diagnostic, even one that is switched off, while <stdbool.h>'s
// macro is defined. Nearly every real program raises one; this looks for the commonest causes.

#include "asg/Evaluate.h"
#include "asg/Walk.h"
#include "sema/Sema.h"

using namespace sysu;

static bool isRemarkable(const Context &Ctx, const Decl &D);

/// An implicit conversion that may change a value, or that C++ would not make.
static bool isRemarkable(const Context &Ctx, const ImplicitCastExpr &Cast) {
  QualType From = Cast.Operand->Ty, To = Cast.Ty;
  if (Cast.Conversion == CastKind::BitCast)
    return From->pointee()->isVoid() && !isNullPointerConstant(Ctx, *Cast.Operand);
  if (!From->isReal() || !To->isReal() || To->isBool() ||
      Cast.Conversion == CastKind::LValueToRValue)
    return false;
  if (From->isRealFloating())
    return To->isInteger() || Ctx.sizeOf(To) > Ctx.sizeOf(From) || !evaluate(Ctx, *Cast.Operand);
  bool MayLose = To->isRealFloating() ? Ctx.sizeOf(To) <= Ctx.sizeOf(From)
                 : From->isSignedInteger() == To->isSignedInteger()
                     ? Ctx.sizeOf(To) < Ctx.sizeOf(From)
                     : From->isSignedInteger() || Ctx.sizeOf(To) <= Ctx.sizeOf(From);
  return MayLose && !evaluate(Ctx, *Cast.Operand);
}

static bool hasDefault(const Stmt &S) {
  bool Found = isa<DefaultStmt>(S);
  if (!isa<SwitchStmt, Expr>(S))
    forEachChild(S, [&](Stmt &Child) { Found = Found || hasDefault(Child); });
  return Found;
}

static bool isRemarkable(const Context &Ctx, const Stmt &S) {
  bool Found = false;
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(&S))
    Found = isRemarkable(Ctx, *Cast);
  else if (const auto *Binary = dyn_cast<BinaryOperator>(&S))
    Found = (Binary->Op == BinaryOp::EQ || Binary->Op == BinaryOp::NE) &&
            Binary->Left->Ty->isRealFloating();
  else if (const auto *Switch = dyn_cast<SwitchStmt>(&S))
    Found = !hasDefault(*Switch->Body);
  else if (const auto *Declarations = dyn_cast<DeclStmt>(&S))
    Found = llvm::any_of(Declarations->Decls, [&](const Decl *D) { return isRemarkable(Ctx, *D); });
  forEachChild(S, [&](Stmt &Child) { Found = Found || isRemarkable(Ctx, Child); });
  return Found;
}

/// An array of no elements, or of a number known only at run time.
static bool hasOddBound(QualType T) {
  if (const auto *Decayed = dyn_cast<DecayedType>(T.type()))
    T = Decayed->Original;
  const auto *Array = T->as<ConstantArrayType>();
  return T->IsVariablyModified || (Array && !Array->Size);
}

static bool isRemarkable(const Context &Ctx, const Decl &D) {
  if (const auto *Tag = dyn_cast<TagDecl>(&D))
    return llvm::any_of(Tag->Members,
                        [&](const Decl *Member) { return isRemarkable(Ctx, *Member); });
  if (const auto *Variable = dyn_cast<VarDecl>(&D);
      Variable && !D.IsReferenced && !Variable->hasLinkage())
    return true;
  const auto *Function = dyn_cast<FunctionDecl>(&D);
  if (!Function)
    return isa<ValueDecl>(D) && hasOddBound(cast<ValueDecl>(D).Ty);
  auto IsOdd = [&](const ParmVarDecl *P) {
    return hasOddBound(P->Ty) || (Function->Body && !P->IsReferenced);
  };
  if (!Function->HasWrittenPrototype || llvm::any_of(Function->Parameters, IsOdd))
    return true;
  if (!Function->Body)
    return false;
  bool IsUnannounced =
      Function->hasInternalLinkage() ? !D.isUsed() : !D.Previous && D.name() != "main";
  return (IsUnannounced && !Function->IsInline) || isRemarkable(Ctx, *Function->Body);
}

void Sema::chooseBoolSpelling() {
  Ctx.SpellsBoolAsMacro =
      Ctx.Identifiers.get("bool")->Definition &&
      (Diags.warningCount() ||
       llvm::any_of(Ctx.Declarations, [&](const Decl *D) { return isRemarkable(Ctx, *D); }));
}
