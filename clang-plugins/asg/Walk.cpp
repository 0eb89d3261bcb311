#include "asg/Walk.h"

#include "llvm/ADT/STLExtras.h"

using namespace sysu;
using namespace sysu::asg;

namespace {

struct ChildLister {
  llvm::function_ref<void(Stmt &)> Visit;

  void list(Stmt *Child) const {
    if (Child)
      Visit(*Child);
  }
  template <typename T> void list(ArrayRef<T *> Children) const {
    for (T *Child : Children)
      list(Child);
  }
  void list(ArrayRef<AsmOperand> Operands) const {
    for (const AsmOperand &Operand : Operands)
      list(Operand.Value);
  }
  void all(auto... Children) const { (list(Children), ...); }

  template <typename T>
    requires llvm::is_one_of<T, NullStmt, GotoStmt, ContinueStmt, BreakStmt, IntegerLiteral,
                             FloatingLiteral, CharacterLiteral, StringLiteral, DeclRefExpr,
                             OpaqueValueExpr, TypeTraitExpr, ImplicitValueInitExpr, NoInitExpr,
                             AddrLabelExpr>::value
  void operator()(const T &) const {}
  template <typename T>
    requires requires(T Node) { Node.Operand; }
  void operator()(const T &E) const {
    list(E.Operand);
  }
  template <typename T>
    requires llvm::is_one_of<T, CompoundStmt, DefaultStmt, LabelStmt, AttributedStmt,
                             StmtExpr>::value
  void operator()(const T &S) const {
    list(S.Body);
  }
  template <typename T>
    requires llvm::is_one_of<T, IfStmt, ConditionalOperator, ChooseExpr>::value
  void operator()(const T &S) const {
    all(S.Condition, S.Then, S.Else);
  }
  template <typename T>
    requires llvm::is_one_of<T, BinaryOperator, CompoundAssignOperator, ArraySubscriptExpr>::value
  void operator()(const T &E) const {
    all(E.Left, E.Right);
  }

  void operator()(const DeclStmt &S) const {
    for (Decl *D : S.Decls)
      if (auto *Variable = dyn_cast<VarDecl>(D))
        list(Variable->Init);
  }
  void operator()(const SwitchStmt &S) const { all(S.Condition, S.Body); }
  void operator()(const CaseStmt &S) const { all(S.Low, S.High, S.Body); }
  void operator()(const WhileStmt &S) const { all(S.Condition, S.Body); }
  void operator()(const DoStmt &S) const { all(S.Body, S.Condition); }
  void operator()(const ForStmt &S) const { all(S.Init, S.Condition, S.Step, S.Body); }
  void operator()(const IndirectGotoStmt &S) const { list(S.Target); }
  void operator()(const ReturnStmt &S) const { list(S.Value); }
  void operator()(const GCCAsmStmt &S) const { all(S.Outputs, S.Inputs, S.Labels); }
  void operator()(const PredefinedExpr &E) const { list(E.Value); }
  void operator()(const BinaryConditionalOperator &E) const {
    all(E.Common, E.Condition, E.Then, E.Else);
  }
  void operator()(const CallExpr &E) const { all(E.Callee, E.Arguments); }
  void operator()(const MemberExpr &E) const { list(E.Base); }
  void operator()(const OffsetOfExpr &E) const {
    for (const OffsetOfStep &Step : E.Path)
      list(Step.Index);
  }
  void operator()(const CompoundLiteralExpr &E) const { list(E.Init); }
  void operator()(const InitListExpr &E) const { list(E.Inits); }
  void operator()(const DesignatedInitUpdateExpr &E) const { all(E.Base, E.Update); }
  void operator()(const GenericSelectionExpr &E) const {
    list(E.Controlling);
    for (const GenericAssociation &Association : E.Associations)
      list(Association.Value);
  }
  void operator()(const VAArgExpr &E) const { list(E.List); }
  void operator()(const AtomicExpr &E) const { list(E.Arguments); }
};

} // namespace

void sysu::asg::forEachChild(const Stmt &S, llvm::function_ref<void(Stmt &)> Visit) {
  dispatch(S, ChildLister{Visit});
}

/// Whether the node has an effect of its own, whatever its operands do.
static bool isEffect(const Expr &E) {
  switch (E.Kind) {
  case StmtKind::CompoundAssignOperator:
  case StmtKind::StmtExpr:
  case StmtKind::VAArgExpr:
  case StmtKind::AtomicExpr:
    return true;
  case StmtKind::BinaryOperator:
    return cast<BinaryOperator>(E).Op == BinaryOp::Assign;
  case StmtKind::UnaryOperator:
    return isIncrementOrDecrement(cast<UnaryOperator>(E).Op);
  case StmtKind::ImplicitCastExpr: {
    const auto &Cast = cast<ImplicitCastExpr>(E);
    return Cast.Conversion == CastKind::LValueToRValue && Cast.Operand->Ty.isVolatile();
  }
  case StmtKind::CStyleCastExpr:
    return E.Ty->IsVariablyModified;
  case StmtKind::CallExpr: {
    const FunctionDecl *Callee = cast<CallExpr>(E).directCallee();
    return !Callee || !(Callee->attr(AttrKind::Const) || Callee->attr(AttrKind::Pure));
  }
  default:
    return false;
  }
}

bool sysu::asg::hasSideEffects(const Expr &Outer) {
  const Expr &E = *Outer.ignoreParens();
  if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(&E))
    return Size->Which == Trait::SizeOf &&
           (Size->Operand ? Size->Operand->Ty : Size->OperandType)->isVariableArray();
  bool Found = isEffect(E);
  forEachChild(E, [&](Stmt &Child) { Found = Found || hasSideEffects(cast<Expr>(Child)); });
  return Found;
}
