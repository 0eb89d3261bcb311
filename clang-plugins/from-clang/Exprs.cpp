// Converting expressions. Operators and casts take their ranges from their converted operands,
// because Clang would walk down a chain such as `a + b + ...` for each.

#include "from-clang/Converter.h"

#include "asg/Evaluate.h"
#include "dump/ClangConventions.h"

#include "clang/AST/ExprCXX.h"
#include "clang/Basic/Builtins.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace sysu;
using llvm::cast;
using llvm::dyn_cast;

asg::Expr *Converter::expr(const clang::Expr *E) {
  if (!E)
    return nullptr;
  if (asg::Expr *Known = Exprs.lookup(E))
    return Known;
  llvm::SaveAndRestore<decltype(Current)> Inside(Current, E);
  asg::Expr *Converted = convertExpr(*E);
  Converted->ValueCategory = E->isLValue()   ? asg::Category::LValue
                             : E->isXValue() ? asg::Category::XValue
                                             : asg::Category::PRValue;
  return Exprs[E] = Converted;
}

llvm::ArrayRef<asg::Expr *> Converter::exprs(llvm::ArrayRef<const clang::Expr *> List) {
  return Graph.copy(llvm::map_to_vector<8>(List, [&](const clang::Expr *E) { return expr(E); }));
}

asg::Expr *Converter::unsupportedExpr(const clang::Expr &E, const llvm::Twine &What) {
  unsupported(E.getExprLoc(), What);
  return Graph.expr<asg::ImplicitValueInitExpr>({}, {}, Graph.intType());
}

asg::Expr *Converter::convertExpr(const clang::Expr &E) {
  switch (E.getStmtClass()) {
  case clang::Stmt::IntegerLiteralClass:
  case clang::Stmt::FloatingLiteralClass:
  case clang::Stmt::CharacterLiteralClass:
  case clang::Stmt::StringLiteralClass:
    return convertLiteral(E);
  case clang::Stmt::PredefinedExprClass: {
    const auto &Name = cast<clang::PredefinedExpr>(E);
    return makeExpr<asg::PredefinedExpr>(E, Name.getIdentKindName(),
                                         exprAs<asg::StringLiteral>(Name.getFunctionName()));
  }
  case clang::Stmt::DeclRefExprClass:
    return convertName(cast<clang::DeclRefExpr>(E));
  case clang::Stmt::ParenExprClass:
    return makeExpr<asg::ParenExpr>(E, expr(cast<clang::ParenExpr>(E).getSubExpr()));
  case clang::Stmt::UnaryOperatorClass:
    return convertUnary(cast<clang::UnaryOperator>(E));
  case clang::Stmt::BinaryOperatorClass:
  case clang::Stmt::CompoundAssignOperatorClass:
    return convertBinary(cast<clang::BinaryOperator>(E));
  case clang::Stmt::ConditionalOperatorClass: {
    const auto &Choice = cast<clang::ConditionalOperator>(E);
    asg::Expr *Condition = expr(Choice.getCond()), *Then = expr(Choice.getLHS()),
              *Else = expr(Choice.getRHS());
    return Graph.expr<asg::ConditionalOperator>({Condition->Range.Begin, Else->Range.End},
                                                Locations.convert(Choice.getQuestionLoc()),
                                                type(E.getType()), Condition, Then, Else);
  }
  case clang::Stmt::ImplicitCastExprClass:
  case clang::Stmt::CStyleCastExprClass:
    return convertCast(cast<clang::CastExpr>(E));
  case clang::Stmt::CallExprClass: {
    const auto &Call = cast<clang::CallExpr>(E);
    return makeExpr<asg::CallExpr>(E, expr(Call.getCallee()),
                                   exprs({Call.getArgs(), Call.getNumArgs()}));
  }
  case clang::Stmt::MemberExprClass: {
    const auto &Member = cast<clang::MemberExpr>(E);
    return makeExpr<asg::MemberExpr>(E, expr(Member.getBase()),
                                     declare<asg::FieldDecl>(Member.getMemberDecl()),
                                     Member.isArrow(), Member.isNonOdrUse() != clang::NOUR_None);
  }
  case clang::Stmt::ArraySubscriptExprClass: {
    const auto &Subscript = cast<clang::ArraySubscriptExpr>(E);
    return makeExpr<asg::ArraySubscriptExpr>(E, expr(Subscript.getLHS()), expr(Subscript.getRHS()));
  }
  case clang::Stmt::UnaryExprOrTypeTraitExprClass:
    return convertTrait(cast<clang::UnaryExprOrTypeTraitExpr>(E));
  case clang::Stmt::ConstantExprClass:
    return convertConstant(cast<clang::ConstantExpr>(E));
  case clang::Stmt::GenericSelectionExprClass:
    return convertGeneric(cast<clang::GenericSelectionExpr>(E));
  case clang::Stmt::MaterializeTemporaryExprClass:
    return makeExpr<asg::MaterializeTemporaryExpr>(
        E, expr(cast<clang::MaterializeTemporaryExpr>(E).getSubExpr()));
  case clang::Stmt::ExprWithCleanupsClass:
    return makeExpr<asg::ExprWithCleanups>(E, expr(cast<clang::FullExpr>(E).getSubExpr()));
  default:
    asg::Expr *Initialiser = convertInitialiser(E);
    return Initialiser ? Initialiser : convertExtension(E);
  }
}

/// Null if \p E is not one.
asg::Expr *Converter::convertInitialiser(const clang::Expr &E) {
  if (const auto *List = dyn_cast<clang::InitListExpr>(&E))
    return makeExpr<asg::InitListExpr>(E, exprs(List->inits()), expr(List->getArrayFiller()),
                                       declare<asg::FieldDecl>(List->getInitializedFieldInUnion()));
  if (const auto *Literal = dyn_cast<clang::CompoundLiteralExpr>(&E))
    return makeExpr<asg::CompoundLiteralExpr>(E, expr(Literal->getInitializer()),
                                              Literal->isFileScope());
  if (const auto *Update = dyn_cast<clang::DesignatedInitUpdateExpr>(&E))
    return makeExpr<asg::DesignatedInitUpdateExpr>(E, expr(Update->getBase()),
                                                   exprAs<asg::InitListExpr>(Update->getUpdater()));
  if (llvm::isa<clang::ImplicitValueInitExpr>(E))
    return makeExpr<asg::ImplicitValueInitExpr>(E);
  return llvm::isa<clang::NoInitExpr>(E) ? makeExpr<asg::NoInitExpr>(E) : nullptr;
}

asg::Expr *Converter::convertExtension(const clang::Expr &E) {
  if (const auto *Imaginary = dyn_cast<clang::ImaginaryLiteral>(&E))
    return makeExpr<asg::ImaginaryLiteral>(E, expr(Imaginary->getSubExpr()));
  if (const auto *Choice = dyn_cast<clang::BinaryConditionalOperator>(&E))
    return makeExpr<asg::BinaryConditionalOperator>(
        E, expr(Choice->getCommon()), exprAs<asg::OpaqueValueExpr>(Choice->getOpaqueValue()),
        expr(Choice->getCond()), expr(Choice->getTrueExpr()), expr(Choice->getFalseExpr()));
  if (const auto *Opaque = dyn_cast<clang::OpaqueValueExpr>(&E); Opaque && Opaque->getSourceExpr())
    return makeExpr<asg::OpaqueValueExpr>(E, expr(Opaque->getSourceExpr()));
  if (const auto *Offset = dyn_cast<clang::OffsetOfExpr>(&E))
    return convertOffsetOf(*Offset);
  if (const auto *Trait = dyn_cast<clang::TypeTraitExpr>(&E);
      Trait && Trait->getTrait() == clang::BTT_TypeCompatible)
    return makeExpr<asg::TypeTraitExpr>(E, type(Trait->getArg(0)->getType()),
                                        type(Trait->getArg(1)->getType()), Trait->getBoolValue());
  if (const auto *Choice = dyn_cast<clang::ChooseExpr>(&E))
    return makeExpr<asg::ChooseExpr>(E, expr(Choice->getCond()), expr(Choice->getLHS()),
                                     expr(Choice->getRHS()), Choice->isConditionTrue());
  if (const auto *Block = dyn_cast<clang::StmtExpr>(&E))
    return makeExpr<asg::StmtExpr>(E, cast<asg::CompoundStmt>(stmt(Block->getSubStmt())));
  if (const auto *Address = dyn_cast<clang::AddrLabelExpr>(&E))
    return makeExpr<asg::AddrLabelExpr>(E, declare<asg::LabelDecl>(Address->getLabel()));
  if (const auto *Argument = dyn_cast<clang::VAArgExpr>(&E);
      Argument && !Argument->isMicrosoftABI())
    return makeExpr<asg::VAArgExpr>(E, expr(Argument->getSubExpr()));
  if (const auto *Atomic = dyn_cast<clang::AtomicExpr>(&E))
    return convertAtomic(*Atomic);
  return unsupportedExpr(E, llvm::Twine("Clang's ") + E.getStmtClassName());
}

template <typename Kind> static asg::Encoding encodingOf(Kind Prefix) {
  return Prefix == Kind::Wide    ? asg::Encoding::Wide
         : Prefix == Kind::UTF8  ? asg::Encoding::UTF8
         : Prefix == Kind::UTF16 ? asg::Encoding::UTF16
         : Prefix == Kind::UTF32 ? asg::Encoding::UTF32
                                 : asg::Encoding::Plain;
}

asg::Expr *Converter::convertLiteral(const clang::Expr &E) {
  if (const auto *Integer = dyn_cast<clang::IntegerLiteral>(&E))
    return makeExpr<asg::IntegerLiteral>(E, Integer->getValue().getLimitedValue());
  if (const auto *Floating = dyn_cast<clang::FloatingLiteral>(&E))
    return Graph.floatingLiteral(Locations.convert(Floating->getLocation()), type(E.getType()),
                                 Floating->getValue());
  if (const auto *Character = dyn_cast<clang::CharacterLiteral>(&E))
    return makeExpr<asg::CharacterLiteral>(E, Character->getValue(),
                                           encodingOf(Character->getKind()));
  const auto &String = cast<clang::StringLiteral>(E);
  return makeExpr<asg::StringLiteral>(E, Graph.copy(String.getBytes()),
                                      encodingOf(String.getKind()),
                                      static_cast<uint8_t>(String.getCharByteWidth()));
}

asg::Expr *Converter::convertName(const clang::DeclRefExpr &E) {
  auto *Named = dyn_cast<asg::ValueDecl>(declareAny(*E.getDecl()));
  const auto *Function = llvm::dyn_cast_if_present<asg::FunctionDecl>(Named);
  bool IsUnknownBuiltin = E.getType()->isSpecificBuiltinType(clang::BuiltinType::BuiltinFn) &&
                          Function && Function->Builtin == BuiltinID::None;
  if (!Named || IsUnknownBuiltin)
    return unsupportedExpr(E, "'" + E.getDecl()->getName() + "'");
  return makeExpr<asg::DeclRefExpr>(E, Named, E.isNonOdrUse() == clang::NOUR_Unevaluated);
}

asg::Expr *Converter::convertUnary(const clang::UnaryOperator &E) {
  asg::UnaryOp Op;
  switch (E.getOpcode()) {
#define UNARY(NAME, SPELLING)                                                                      \
  case clang::UO_##NAME:                                                                           \
    Op = asg::UnaryOp::NAME;                                                                       \
    break;
#include "asg/Operators.def"
  default:
    return unsupportedExpr(E, "this operator");
  }
  return makeExpr<asg::UnaryOperator>(E, Op, E.canOverflow(), expr(E.getSubExpr()));
}

asg::Expr *Converter::convertBinary(const clang::BinaryOperator &E) {
  const auto *Compound = dyn_cast<clang::CompoundAssignOperator>(&E);
  asg::BinaryOp Op;
  switch (Compound ? clang::BinaryOperator::getOpForCompoundAssignment(E.getOpcode())
                   : E.getOpcode()) {
#define BINARY(NAME, SPELLING)                                                                     \
  case clang::BO_##NAME:                                                                           \
    Op = asg::BinaryOp::NAME;                                                                      \
    break;
#include "asg/Operators.def"
  default:
    return unsupportedExpr(E, "this operator");
  }
  asg::Expr *Left = expr(E.getLHS()), *Right = expr(E.getRHS());
  SourceRange Range(Left->Range.Begin, Right->Range.End);
  SourceLocation Loc = Locations.convert(E.getOperatorLoc());
  if (!Compound)
    return Graph.expr<asg::BinaryOperator>(Range, Loc, type(E.getType()), Op, Left, Right);
  return Graph.expr<asg::CompoundAssignOperator>(Range, Loc, type(E.getType()), Op, Left, Right,
                                                 type(Compound->getComputationLHSType()),
                                                 type(Compound->getComputationResultType()));
}

asg::Expr *Converter::convertCast(const clang::CastExpr &E) {
  asg::Expr *Operand = expr(E.getSubExpr());
  asg::QualType To = type(E.getType());
  asg::CastKind Conversion;
  switch (E.getCastKind()) {
#define CAST(NAME)                                                                                 \
  case clang::CK_##NAME:                                                                           \
    Conversion = asg::CastKind::NAME;                                                              \
    break;
#include "asg/Operators.def"
  default:
    return unsupportedExpr(E, llvm::Twine("the conversion ") + E.getCastKindName());
  }
  if (const auto *Implicit = dyn_cast<clang::ImplicitCastExpr>(&E)) {
    asg::ImplicitCastExpr *Cast = Graph.implicitCast(Operand, To, Conversion);
    Cast->IsPartOfExplicitCast = Implicit->isPartOfExplicitCast();
    return Cast;
  }
  asg::CStyleCastExpr *Cast =
      Graph.explicitCast({Locations.convert(E.getBeginLoc()), Operand->Range.End}, Operand,
                         type(cast<clang::CStyleCastExpr>(E).getTypeAsWritten()), Conversion);
  Cast->Ty = To;
  return Cast;
}

/// The graph keeps no values, so our evaluator has to find the one that Clang found.
asg::Expr *Converter::convertConstant(const clang::ConstantExpr &E) {
  asg::Expr *Operand = expr(E.getSubExpr());
  bool ShowsValue = E.getResultAPValueKind() == clang::APValue::Int;
  if (ShowsValue && !Diags.hasErrors()) {
    std::optional<llvm::APSInt> Ours = asg::evaluateInteger(Graph, *Operand);
    if (!Ours || !llvm::APSInt::isSameValue(*Ours, E.getAPValueResult().getInt()))
      return unsupportedExpr(E, "this constant expression");
  }
  return makeExpr<asg::ConstantExpr>(E, Operand, ShowsValue);
}

asg::Expr *Converter::convertTrait(const clang::UnaryExprOrTypeTraitExpr &E) {
  clang::UnaryExprOrTypeTrait Kind = E.getKind();
  if (!llvm::is_contained({clang::UETT_SizeOf, clang::UETT_AlignOf, clang::UETT_PreferredAlignOf},
                          Kind))
    return unsupportedExpr(E, llvm::Twine("'") + clang::getTraitSpelling(Kind) + "'");
  asg::Trait Which = Kind == clang::UETT_SizeOf    ? asg::Trait::SizeOf
                     : Kind == clang::UETT_AlignOf ? asg::Trait::AlignOf
                                                   : asg::Trait::GNUAlignOf;
  return makeExpr<asg::UnaryExprOrTypeTraitExpr>(
      E, Which, E.isArgumentType() ? nullptr : expr(E.getArgumentExpr()),
      type(E.getTypeOfArgument()));
}

asg::Expr *Converter::convertOffsetOf(const clang::OffsetOfExpr &E) {
  asg::QualType Base = type(E.getTypeSourceInfo()->getType());
  llvm::SmallVector<asg::OffsetOfStep> Path;
  for (unsigned Index = 0; Index < E.getNumComponents(); ++Index)
    if (const clang::OffsetOfNode &Step = E.getComponent(Index);
        Step.getKind() == clang::OffsetOfNode::Array)
      Path.push_back({nullptr, expr(E.getIndexExpr(Step.getArrayExprIndex()))});
    else
      Path.push_back({declare<asg::FieldDecl>(Step.getField()), nullptr});
  return makeExpr<asg::OffsetOfExpr>(E, Base, Graph.copy(Path));
}

asg::Expr *Converter::convertGeneric(const clang::GenericSelectionExpr &E) {
  if (!E.isExprPredicate())
    return unsupportedExpr(E, "'_Generic' on a type");
  asg::Expr *Controlling = expr(E.getControllingExpr());
  llvm::SmallVector<asg::GenericAssociation> Associations;
  for (clang::GenericSelectionExpr::ConstAssociation Case : E.associations())
    Associations.push_back({type(Case.getType()), expr(Case.getAssociationExpr())});
  return makeExpr<asg::GenericSelectionExpr>(E, Controlling, Graph.copy(Associations),
                                             E.getResultIndex());
}

asg::Expr *Converter::convertAtomic(const clang::AtomicExpr &E) {
  BuiltinID Op = findBuiltin(E.getOpAsString());
  if (Op == BuiltinID::None)
    return unsupportedExpr(E, "'" + E.getOpAsString() + "'");
  llvm::SmallVector<asg::Expr *> Arguments(E.getNumSubExprs());
  for (auto [Child, Place] : llvm::enumerate(dump::atomicChildOrder(Arguments.size())))
    Arguments[Place] = expr(E.getSubExprs()[Child]);
  return makeExpr<asg::AtomicExpr>(E, Op, Graph.copy(Arguments));
}
