#include "sema/Warnings.h"

#include "asg/Evaluate.h"
#include "asg/Walk.h"
#include "basic/SourceManager.h"
#include "sema/Sema.h"

using namespace sysu;

static const DiagnosticInfo *unusedWarningFor(const Decl &D) {
  if (isa<ParmVarDecl>(D))
    return &diag::warn_unused_parameter;
  if (const auto *Variable = dyn_cast<VarDecl>(&D)) {
    bool IsOurs = D.IsAtFileScope ? Variable->hasInternalLinkage() && !Variable->Ty.isConst()
                                  : !Variable->hasLinkage();
    return IsOurs && !D.attr(AttrKind::Cleanup) ? &diag::warn_unused_variable : nullptr;
  }
  if (const auto *Function = dyn_cast<FunctionDecl>(&D))
    if (Function->Body && Function->hasInternalLinkage() && !Function->IsInline &&
        !D.attr(AttrKind::Constructor) && !D.attr(AttrKind::Destructor))
      return &diag::warn_unused_function;
  return isa<LabelDecl>(D) ? &diag::warn_unused_label : nullptr;
}

void sysu::warnIfUnused(Sema &S, const Decl &D) {
  // After an error a use may have been lost.
  if (D.IsReferenced || D.isUsed() || D.IsInvalid || S.Diags.hasErrors())
    return;
  const DiagnosticInfo *Warning = unusedWarningFor(D);
  if (!Warning || D.First->Latest->attr(AttrKind::Unused))
    return;
  for (const Decl *Other = D.First->Latest; Other; Other = Other->Previous)
    if (Other->IsReferenced)
      return;
  S.report(D.Loc, *Warning) << D.Name;
}

void sysu::warnIfValueUnused(Sema &S, const Expr &Whole) {
  const Expr &E = *Whole.ignoreParensAndImplicit();
  if (const auto *Call = dyn_cast<CallExpr>(&E)) {
    const FunctionDecl *Callee = Call->directCallee();
    if (Callee && Callee->attr(AttrKind::WarnUnusedResult))
      S.report(E.Loc, diag::warn_unused_result) << Callee->Name << &E;
    return;
  }
  const auto *Binary = dyn_cast<BinaryOperator>(&E);
  // A macro often yields a value that only some of its users want.
  if ((Binary && Binary->Op == BinaryOp::Assign) || E.Ty->isVoid() || E.Loc.isMacro() ||
      Whole.Range.Begin.isMacro() || hasSideEffects(Whole))
    return;
  S.report(E.Loc, diag::warn_unused_value) << &E;
  if (Binary && Binary->Op == BinaryOp::EQ)
    S.report(E.Loc, diag::note_meant_assignment) << FixIt::replace(SourceRange(E.Loc), "=");
}

void sysu::warnIfAssignmentAsCondition(Sema &S, const Expr &Condition) {
  const auto *Assignment = dyn_cast<BinaryOperator>(&Condition);
  if (!Assignment || Assignment->Op != BinaryOp::Assign)
    return;
  S.report(Condition.Loc, diag::warn_assignment_as_condition) << &Condition;
  S.report(Condition.Loc, diag::note_meant_comparison)
      << FixIt::replace(SourceRange(Condition.Loc), "==");
}

void sysu::warnIfEmptyBody(Sema &S, SourceLocation RightParen, const Stmt &Body) {
  SourceLocation Semicolon = Body.Range.Begin;
  if (isa<NullStmt>(Body) && !Semicolon.isMacro() && Semicolon == RightParen + 1)
    S.report(Semicolon, diag::warn_empty_body);
}

void sysu::warnOnOperands(Sema &S, BinaryOp Op, SourceLocation Loc, const Expr &Left,
                          const Expr &Right) {
  if (isComparison(Op)) {
    const auto *Inner = dyn_cast<BinaryOperator>(&Left);
    if (Inner && Op < BinaryOp::EQ && isComparison(Inner->Op) && Inner->Op < BinaryOp::EQ &&
        !S.Ctx.Language.SysY)
      S.report(Loc, diag::warn_chained_comparison) << &Left << &Right;
    if (Left.Ty->isPointer() && !Loc.isMacro() &&
        isa<StringLiteral>(Left.ignoreParensAndImplicit()) !=
            isa<StringLiteral>(Right.ignoreParensAndImplicit()) &&
        !isNullPointerConstant(S.Ctx, Right))
      S.report(Loc, diag::warn_string_compare) << &Left << &Right;
    return;
  }
  bool Divides = Op == BinaryOp::Div || Op == BinaryOp::Rem;
  if ((!Divides && !isShift(Op)) || !Right.Ty->isInteger() || !S.isEvaluated() ||
      (isShift(Op) && Loc.isMacro()))
    return;
  std::optional<llvm::APSInt> Amount = evaluateInteger(S.Ctx, Right);
  if (!Amount)
    return;
  if (Divides && Amount->isZero())
    S.report(Loc, diag::warn_division_by_zero) << (Op == BinaryOp::Rem) << &Right;
  if (isShift(Op) && (Amount->isNegative() || Amount->uge(std::max(32U, S.Ctx.widthOf(Left.Ty)))))
    S.report(Loc, diag::warn_shift_count) << toString(*Amount, 10) << Left.Ty << &Right;
}

void sysu::warnIfOutOfBounds(Sema &S, const ArraySubscriptExpr &E) {
  const Expr &Base = *E.base()->ignoreParensAndImplicit();
  const auto *Array = Base.Ty->as<ConstantArrayType>();
  if (!Array || !S.isEvaluated() || E.Range.End.isMacro())
    return;
  // A last field of one element or none is the old way to write a flexible array.
  const auto *Member = dyn_cast<MemberExpr>(&Base);
  if (Member && Array->Size <= 1 && Member->Field == Member->Field->Parent->Fields.back())
    return;
  std::optional<llvm::APSInt> Index = evaluateInteger(S.Ctx, *E.index());
  if (Index && (Index->isNegative() || Index->uge(Array->Size)))
    S.report(E.Range.Begin, diag::warn_array_bounds)
        << toString(*Index, 10) << Base.Ty << E.index();
}

void sysu::warnIfReturnsLocalAddress(Sema &S, const Expr &Value) {
  const Expr *Object = Value.ignoreParensAndCasts();
  if (const auto *Address = dyn_cast<UnaryOperator>(Object);
      Address && Address->Op == UnaryOp::AddrOf)
    Object = Address->Operand->ignoreParens();
  else if (!Object->Ty->isArray())
    return;
  const auto *Name = dyn_cast<DeclRefExpr>(Object);
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->Declaration) : nullptr;
  if (Variable && Variable->isAutomatic())
    S.report(Object->Loc, diag::warn_return_stack_address) << Variable->Name << &Value;
}

void sysu::warnIfSizeOfArrayParameter(Sema &S, const Expr &Operand) {
  const auto *Decayed = dyn_cast<DecayedType>(Operand.Ty.type());
  if (Decayed && Decayed->Original->isArray() && isa<DeclRefExpr>(Operand.ignoreParens()))
    S.report(Operand.Loc, diag::warn_sizeof_array_parameter) << Decayed->Original << &Operand;
}
