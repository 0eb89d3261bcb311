// Expression statements, conditions, `switch` and `return` (C17 6.8).

#include "asg/Evaluate.h"
#include "sema/Sema.h"
#include "sema/Warnings.h"

using namespace sysu;

Expr *Sema::fullExpression(Expr *E) {
  if (!std::exchange(HasTemporaries, false) || !E)
    return E;
  return Ctx.expr<ExprWithCleanups>(E->Range, E->Loc, E->Ty, E->ValueCategory, E);
}

Expr *Sema::expressionStatement(Expr *E, bool IsResult) {
  E = discard(E);
  if (E && !IsResult)
    warnIfValueUnused(*this, *E);
  return fullExpression(E);
}

Expr *Sema::condition(SourceLocation Keyword, Expr *E) {
  if (!E)
    return nullptr;
  warnIfAssignmentAsCondition(*this, *E);
  E = value(E);
  if (!E->Ty->isScalar())
    return report(Keyword, diag::err_condition_not_scalar) << E->Ty << E;
  return fullExpression(E);
}

void Sema::checkForDeclarations(const DeclStmt &Init) {
  for (const Decl *D : Init.Decls)
    if (!isa<TagDecl, StaticAssertDecl>(D) && !(isa<VarDecl>(D) && cast<VarDecl>(D)->isAutomatic()))
      report(D->Loc, diag::warn_for_declaration) << D->Name;
}

/// The local that \p Value names, if it could live where the function's result goes.
static VarDecl *returnSlotCandidate(const Context &Ctx, const Expr &Value, QualType Result) {
  const auto *Name = dyn_cast<DeclRefExpr>(Value.ignoreParens());
  auto *Variable = Name ? dyn_cast<VarDecl>(Name->Declaration) : nullptr;
  bool IsCandidate = Variable && !isa<ParmVarDecl>(Variable) && Variable->isAutomatic() &&
                     !Variable->Ty.isVolatile() && isSameUnqualifiedType(Variable->Ty, Result) &&
                     Ctx.alignOf(*Variable) <= Ctx.alignOf(Variable->Ty);
  return IsCandidate ? Variable : nullptr;
}

/// Marks the locals of the innermost scope that every return since their declaration returns.
void Sema::settleReturnSlots() {
  for (auto &Locals = Function.LocalRecords;
       !Locals.empty() && Locals.back().Depth == Names.depth(); Locals.pop_back()) {
    VarDecl *Variable = Locals.back().Variable;
    ArrayRef<ReturnStmt *> Returns =
        ArrayRef(Function.Returns).drop_front(Locals.back().ReturnsBefore);
    Variable->IsNRVO = !Returns.empty() && llvm::all_of(Returns, [&](const ReturnStmt *Return) {
      return Return->NRVOCandidate == Variable;
    });
  }
}

Stmt *Sema::returnStatement(SourceLocation Loc, Expr *Value) {
  const FunctionDecl &Current = *Function.Declaration;
  QualType Result = Current.functionType()->Result;
  if (Current.IsInvalid || (!Result->isVoid() && Result->isIncomplete()))
    return nullptr;
  auto *Return = Ctx.stmt<ReturnStmt>({Loc, Value ? Value->Range.End : Loc}, Value);
  if (Result->isVoid() ? Value && !Value->Ty->isVoid() : !Value) {
    report(Loc, diag::warn_return_mismatch) << Current.Name << Result->isVoid();
    Value = Value ? convert(value(Value), Ctx.voidType(), CastKind::ToVoid) : nullptr;
  } else if (!Result->isVoid()) {
    if (Result->isRecord()) {
      Return->NRVOCandidate = returnSlotCandidate(Ctx, *Value, Result);
      Function.Returns.push_back(Return);
    } else if (Result->isPointer()) {
      warnIfReturnsLocalAddress(*this, *Value);
    }
    Value = convertForAssignment(Value, Result, Assigning::Return);
  }
  Return->Value = fullExpression(Value);
  return Return;
}

Expr *Sema::startSwitch(Expr *Condition) {
  Condition = promote(Condition);
  if (Condition && !Condition->Ty->isInteger())
    Condition = report(Condition->Range.Begin, diag::err_switch_not_integer)
                << Condition->Ty << Condition;
  Function.Switches.push_back(
      {Condition ? Condition->Ty : Ctx.builtin(BuiltinKind::Long), Barrier});
  return fullExpression(Condition);
}

Sema::Switch *Sema::enclosingSwitch(SourceLocation Loc, StringRef Keyword) {
  if (Function.Switches.empty())
    return report(Loc, diag::err_outside_switch) << Keyword;
  checkJump(Loc, Function.Switches.back().Barrier, Barrier);
  return &Function.Switches.back();
}

Expr *Sema::caseValue(Expr *E, llvm::APSInt &Value) {
  if (!integerConstant(E))
    return nullptr;
  E = convert(markConstant(E, /*ShowsValue=*/false), Function.Switches.back().Ty,
              CastKind::IntegralCast);
  Value = *evaluateInteger(Ctx, *E);
  return E;
}

CaseStmt *Sema::caseLabel(SourceLocation Loc, Expr *Low, Expr *High) {
  Switch *Enclosing = enclosingSwitch(Loc, "case");
  Switch::Case Case;
  if (!Enclosing || !(Low = caseValue(Low, Case.Low)))
    return nullptr;
  Case.High = Case.Low;
  if (High && !(High = caseValue(High, Case.High)))
    return nullptr;
  Case.Label = Low;
  Case.Order = Enclosing->Cases.size();
  if (Case.Low <= Case.High)
    Enclosing->Cases.push_back(std::move(Case));
  return Ctx.stmt<CaseStmt>(SourceRange(Loc), Low, High, nullptr);
}

DefaultStmt *Sema::defaultLabel(SourceLocation Loc) {
  Switch *Enclosing = enclosingSwitch(Loc, "default");
  if (!Enclosing)
    return nullptr;
  if (SourceLocation Earlier = std::exchange(Enclosing->Default, Loc); Earlier.isValid()) {
    report(Earlier, diag::err_duplicate_default);
    report(Loc, diag::note_other_label);
  }
  return Ctx.stmt<DefaultStmt>(SourceRange(Loc), nullptr);
}

void Sema::finishSwitch() {
  std::vector<Switch::Case> &Cases = Function.Switches.back().Cases;
  llvm::sort(Cases, [](const Switch::Case &A, const Switch::Case &B) {
    return A.Low != B.Low ? A.Low < B.Low : A.Order < B.Order;
  });
  for (auto [Before, After] : llvm::zip(Cases, llvm::drop_begin(Cases, !Cases.empty())))
    if (After.Low <= Before.High) {
      auto [Earlier, Later] =
          Before.Order < After.Order ? std::pair(&Before, &After) : std::pair(&After, &Before);
      report(Later->Label->Range.Begin, diag::err_duplicate_case)
          << toString(After.Low, 10) << Later->Label;
      report(Earlier->Label->Range.Begin, diag::note_other_label);
    }
  Function.Switches.pop_back();
}

/// Whether an operand with this constraint can only be in memory.
static bool isMemoryOnly(StringRef Constraint) {
  StringRef Letters = Constraint.ltrim("=+&%");
  return !Letters.empty() && Letters.find_first_not_of("moVQA<>,") == StringRef::npos &&
         Letters.find_first_of("moV") != StringRef::npos;
}

Expr *Sema::asmOperand(const StringLiteral &Constraint, Expr *Value, bool IsOutput) {
  if (!Value)
    return nullptr;
  if (IsOutput != (Constraint.Bytes.starts_with("=") || Constraint.Bytes.starts_with("+")))
    return report(Constraint.Loc, diag::err_asm_constraint) << IsOutput;
  if (!IsOutput && !isMemoryOnly(Constraint.Bytes))
    return requireComplete(value(Value)->Ty, Value->Loc, diag::err_incomplete_value) ? value(Value)
                                                                                     : nullptr;
  if (!Value->isLValue() || (IsOutput && Value->Ty.isConst()) ||
      (Value->sourceBitField() && isMemoryOnly(Constraint.Bytes)))
    return report(Value->Range.Begin, diag::err_asm_needs_object) << Value;
  return Value;
}
