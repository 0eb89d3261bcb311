// Which expressions the language counts as constant. Evaluation folds more than these.

#include "asg/Context.h"
#include "asg/Evaluate.h"
#include "asg/Walk.h"

using namespace sysu;
using namespace sysu::asg;

const Expr *sysu::asg::findNonConstant(const Context &Ctx, const Expr &Init) {
  if (isa<IntegerLiteral, FloatingLiteral, ImplicitValueInitExpr, NoInitExpr>(Init))
    return nullptr;
  const auto *Atomic = Init.Ty->as<AtomicType>();
  if ((Atomic ? Atomic->Value : Init.Ty)->isScalar())
    return evaluate(Ctx, Init) ? nullptr : &Init;

  const Expr *Aggregate = findAggregateInitialiser(Ctx, Init);
  if (!Aggregate)
    return &Init;
  const Expr *Found = nullptr, *Last = nullptr;
  forEachChild(*Aggregate, [&](Stmt &Child) {
    // A range designator repeats one node.
    if (!Found && &Child != Last)
      Found = findNonConstant(Ctx, *(Last = cast<Expr>(&Child)));
  });
  return Found;
}

/// C17 6.6p6: integers made from literals, enumerators and sizes, by operators without effects.
static bool hasConstantForm(const Expr &Outer) {
  const Expr &E = *Outer.ignoreParens();
  if (!E.Ty->isInteger())
    return false;
  switch (E.Kind) {
  case StmtKind::IntegerLiteral:
  case StmtKind::CharacterLiteral:
  case StmtKind::UnaryExprOrTypeTraitExpr:
  case StmtKind::TypeTraitExpr:
  case StmtKind::ConstantExpr:
  case StmtKind::OpaqueValueExpr:
    return true;
  case StmtKind::DeclRefExpr:
    return isa<EnumConstantDecl>(cast<DeclRefExpr>(E).Declaration);
  case StmtKind::CallExpr:
    return cast<CallExpr>(E).builtin() != BuiltinID::None;
  case StmtKind::CStyleCastExpr:
    if (isa<FloatingLiteral>(cast<CastExpr>(E).Operand->ignoreParensAndImplicit()))
      return true;
    break;
  case StmtKind::BinaryOperator:
    if (cast<BinaryOperator>(E).Op == BinaryOp::Comma)
      return false;
    break;
  case StmtKind::ConditionalOperator: {
    // GNU C lets `__builtin_constant_p(x) ? ... : ...` have anything in the arm not taken.
    const auto *Test = dyn_cast<CallExpr>(cast<ConditionalOperator>(E).Condition->ignoreParens());
    if (Test && Test->builtin() == BuiltinID::ConstantP)
      return true;
    break;
  }
  case StmtKind::ImplicitCastExpr:
  case StmtKind::UnaryOperator:
  case StmtKind::BinaryConditionalOperator:
  case StmtKind::OffsetOfExpr:
    break;
  default:
    return false;
  }
  bool All = true;
  forEachChild(E, [&](Stmt &Child) { All = All && hasConstantForm(cast<Expr>(Child)); });
  return All;
}

bool sysu::asg::isIntegerConstantExpression(const Context &Ctx, const Expr &E) {
  return isa<IntegerLiteral>(E) ||
         ((Ctx.Language.SysY || hasConstantForm(E)) && evaluateInteger(Ctx, E));
}

bool sysu::asg::isNullPointerConstant(const Context &Ctx, const Expr &Outer) {
  const Expr *E = Outer.ignoreParensAndImplicit();
  if (const auto *Cast = dyn_cast<CStyleCastExpr>(E))
    if (QualType Pointee = Cast->Ty->pointee(); Pointee && Pointee.canonical() == Ctx.voidType())
      E = Cast->Operand->ignoreParensAndImplicit();
  if (const auto *Literal = dyn_cast<IntegerLiteral>(E))
    return Literal->Value == 0;
  return hasConstantForm(*E) && evaluateCondition(Ctx, *E) == false;
}
