#include "sema/Subset.h"

#include "asg/Context.h"
#include "asg/Evaluate.h"
#include "asg/Print.h"
#include "asg/Walk.h"
#include "basic/SourceManager.h"

#define SYSU_DIAGNOSTICS "sema/SubsetDiagnostics.def"
#include "basic/DeclareDiagnostics.h"

using namespace sysu;
using namespace sysu::asg;

namespace {

/// Where an expression stands, which decides what it may be.
enum class Position : uint8_t { Statement, Operand, FormatString };

class SubsetChecker {
public:
  SubsetChecker(const Context &Ctx, DiagnosticEngine &Diags) : Ctx(Ctx), Diags(Diags) {}

  void check(const Decl &D);

private:
  void checkType(QualType T, const Decl &D);
  void checkFunction(const FunctionDecl &Function);
  void checkStatement(const Stmt &S);
  void checkExpression(const Expr &E, Position Where);
  void checkUpdate(const Expr &E, const Expr &Target, const llvm::Twine &Operator,
                   const llvm::Twine &Rest, Position Where);
  DiagnosticBuilder refuse(SourceLocation Loc, const llvm::Twine &What) {
    DiagnosticBuilder Message = Diags.report(Loc, diag::err_outside_sysy);
    Message << What;
    return Message;
  }

  const Context &Ctx;
  DiagnosticEngine &Diags;
};

} // namespace

void SubsetChecker::checkType(QualType T, const Decl &D) {
  if (const auto *Decayed = dyn_cast<DecayedType>(T.type()))
    T = Decayed->Original;
  QualType Element = Ctx.baseElementOf(T);
  BuiltinKind Kind = Element->builtinKind();
  if ((Kind != BuiltinKind::Int && Kind != BuiltinKind::Float) || Element.isVolatile())
    Diags.report(D.Loc, diag::err_type_outside_sysy) << toString(Ctx, Element);
  // C takes a bound that reads a `const` as variable; SysY does not.
  for (; T->isArray(); T = Ctx.elementOf(T))
    if (const auto *Variable = T->as<VariableArrayType>();
        Variable && Variable->Size && !evaluateInteger(Ctx, *Variable->Size))
      refuse(Variable->Size->Range.Begin, "variable-length arrays") << Variable->Size->Range;
}

void SubsetChecker::checkFunction(const FunctionDecl &Function) {
  if (!Function.Body) {
    refuse(Function.Loc, "prototypes: define a function before its first use");
    return;
  }
  if (const auto *Prototype = Function.Ty->as<FunctionProtoType>();
      Prototype && Prototype->IsVariadic)
    refuse(Function.Loc, "variadic functions of a program's own");
  if (!Function.HasWrittenPrototype && !Function.Parameters.empty())
    refuse(Function.Loc, "old-style definitions");
  if (Function.Storage != StorageClass::None || Function.IsInline)
    refuse(Function.Range.Begin, "'static', 'extern' or 'inline'");
  if (!Function.functionType()->Result->isVoid())
    checkType(Function.functionType()->Result, Function);
  for (const ParmVarDecl *Parameter : Function.Parameters)
    check(*Parameter);
  checkStatement(*Function.Body);
}

void SubsetChecker::check(const Decl &D) {
  if (Ctx.Sources.isInSystemHeader(D.Loc))
    return;
  for (const Attr *A : D.Attrs)
    if (!A->IsInherited && !A->IsImplicit)
      refuse(A->Range.Begin, "attributes");
  if (const auto *Function = dyn_cast<FunctionDecl>(&D))
    return checkFunction(*Function);
  const auto *Variable = dyn_cast<VarDecl>(&D);
  if (!Variable) {
    refuse(D.Range.Begin, isa<TypedefDecl>(D)  ? "'typedef'"
                          : isa<RecordDecl>(D) ? "structures or unions"
                          : isa<EnumDecl>(D)   ? "enumerations: use 'const int'"
                                               : "declarations of this kind");
    return;
  }
  if (Variable->Storage != StorageClass::None || Variable->Thread != ThreadStorage::None)
    refuse(D.Range.Begin, "storage classes");
  checkType(Variable->Ty, D);
  if (Variable->Init)
    checkExpression(*Variable->Init, Position::Operand);
}

static const char *refusedStatement(StmtKind Kind) {
  switch (Kind) {
  case StmtKind::ForStmt:
    return "'for': use 'while'";
  case StmtKind::DoStmt:
    return "'do': use 'while'";
  case StmtKind::SwitchStmt:
    return "'switch': use 'if'";
  case StmtKind::GotoStmt:
  case StmtKind::IndirectGotoStmt:
    return "'goto'";
  case StmtKind::LabelStmt:
    return "labels";
  case StmtKind::GCCAsmStmt:
    return "inline assembly";
  default:
    return nullptr;
  }
}

void SubsetChecker::checkStatement(const Stmt &S) {
  if (const auto *E = dyn_cast<Expr>(&S))
    return checkExpression(*E, Position::Statement);
  if (const auto *Declarations = dyn_cast<DeclStmt>(&S)) {
    for (const Decl *D : Declarations->Decls)
      check(*D);
    return;
  }
  if (const char *What = refusedStatement(S.Kind))
    refuse(S.Range.Begin, What);
  const Expr *Value = dispatch(S, [](const auto &Node) -> const Expr * {
    if constexpr (requires { Node.Condition; })
      return Node.Condition;
    else if constexpr (std::is_same_v<decltype(Node), const ReturnStmt &>)
      return Node.Value;
    else
      return nullptr;
  });
  forEachChild(S, [&](Stmt &Child) {
    if (&Child == Value)
      checkExpression(*Value, Position::Operand);
    else
      checkStatement(Child);
  });
}

/// As a statement, `x++` and `x += y` can be written out as `x = x` and \p Rest.
void SubsetChecker::checkUpdate(const Expr &E, const Expr &Target, const llvm::Twine &Operator,
                                const llvm::Twine &Rest, Position Where) {
  DiagnosticBuilder Message = refuse(E.Loc, "operator '" + Operator + "'");
  if (Where == Position::Statement && !Rest.isTriviallyEmpty() && !hasSideEffects(Target) &&
      !E.Range.Begin.isMacro() && !E.Range.End.isMacro()) {
    std::string Name = toString(Ctx, Target);
    Message << FixIt::replace(E.Range, (Name + " = " + Name + Rest).str());
  }
}

static bool isSysYOperator(BinaryOp Op) {
  return Op <= BinaryOp::Sub || isComparison(Op) || isLogical(Op);
}

static const char *refusedExpression(const Expr &E) {
  switch (E.Kind) {
  case StmtKind::DeclRefExpr:
  case StmtKind::ParenExpr:
  case StmtKind::ImplicitCastExpr:
  case StmtKind::CallExpr:
  case StmtKind::ArraySubscriptExpr:
  case StmtKind::InitListExpr:
  case StmtKind::ImplicitValueInitExpr:
  case StmtKind::ConstantExpr:
  case StmtKind::OpaqueValueExpr:
  case StmtKind::ExprWithCleanups:
  case StmtKind::MaterializeTemporaryExpr:
    return nullptr;
  case StmtKind::IntegerLiteral:
    // `-2147483648` and `0x80000000` are not ints in C, and are written in SysY.
    return cast<IntegerLiteral>(E).Value <= UINT32_MAX ? nullptr : "integers wider than 'int'";
  case StmtKind::FloatingLiteral:
    return E.Ty->builtinKind() <= BuiltinKind::Double ? nullptr : "floats wider than 'float'";
  case StmtKind::StringLiteral:
  case StmtKind::PredefinedExpr:
    return "strings, but for the format of 'putf'";
  case StmtKind::ConditionalOperator:
  case StmtKind::BinaryConditionalOperator:
    return "operator '?:': use 'if'";
  case StmtKind::CStyleCastExpr:
    return "casts: an assignment converts";
  case StmtKind::MemberExpr:
    return "structures or unions";
  case StmtKind::UnaryExprOrTypeTraitExpr:
    return "'sizeof' or '_Alignof'";
  default:
    return "expressions of this kind";
  }
}

void SubsetChecker::checkExpression(const Expr &E, Position Where) {
  if (Where == Position::FormatString && isa<StringLiteral>(E.ignoreParensAndImplicit()))
    return;
  if (const auto *Unary = dyn_cast<UnaryOperator>(&E)) {
    if (isIncrementOrDecrement(Unary->Op))
      checkUpdate(E, *Unary->Operand, spellingOf(Unary->Op),
                  isIncrement(Unary->Op) ? " + 1" : " - 1", Where);
    else if (!llvm::is_contained({UnaryOp::Plus, UnaryOp::Minus, UnaryOp::LNot}, Unary->Op))
      refuse(E.Loc, "unary operator '" + spellingOf(Unary->Op) + "'");
  } else if (const auto *Compound = dyn_cast<CompoundAssignOperator>(&E)) {
    std::string Right = toString(Ctx, *Compound->Right), Operator = spellingOf(Compound->Op).str();
    if (isa<BinaryOperator>(Compound->Right->ignoreParensAndImplicit()))
      Right = "(" + Right + ")";
    std::string Rest = isSysYOperator(Compound->Op) ? " " + Operator + " " + Right : "";
    checkUpdate(E, *Compound->Left, Operator + "=", Rest.c_str(), Where);
  } else if (const auto *Binary = dyn_cast<BinaryOperator>(&E)) {
    if (Binary->Op == BinaryOp::Assign && Where != Position::Statement)
      refuse(E.Loc, "assignments inside expressions");
    else if (Binary->Op != BinaryOp::Assign && !isSysYOperator(Binary->Op))
      refuse(E.Loc, "operator '" + spellingOf(Binary->Op) + "'");
  } else if (const auto *Character = dyn_cast<CharacterLiteral>(&E)) {
    refuse(E.Loc, "character constants")
        << FixIt::replace(E.Range, std::to_string(static_cast<int32_t>(Character->Value)));
  } else if (const char *What = refusedExpression(E)) {
    refuse(E.Loc, What);
  }

  if (isa<PredefinedExpr>(E))
    return;
  const auto *Call = dyn_cast<CallExpr>(&E);
  const FunctionDecl *Callee = Call ? Call->directCallee() : nullptr;
  bool IsPutf = Callee && Callee->name().ends_with("putf") && !Call->Arguments.empty();
  forEachChild(E, [&](Stmt &Child) {
    if (auto *Operand = dyn_cast<Expr>(&Child))
      checkExpression(*Operand, IsPutf && Operand == Call->Arguments[0] ? Position::FormatString
                                                                        : Position::Operand);
  });
}

void sysu::checkSysYSubset(const Context &Graph, DiagnosticEngine &Diags) {
  SubsetChecker Checker(Graph, Diags);
  for (const Decl *D : Graph.Declarations)
    Checker.check(*D);
}
