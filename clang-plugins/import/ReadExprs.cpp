// Reading expressions.

#include "import/TreeReader.h"

#include "asg/Evaluate.h"
#include "dump/ClangConventions.h"
#include "import/Verify.h"
#include "sema/TypeRelations.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Error.h"

using namespace sysu;
using namespace sysu::import;

Expr *TreeReader::expr(const JsonNode &N, QualType Wanted) {
  std::optional<StmtKind> Kind = kindOf(N);
  if (!Kind)
    unsupported(N);
  else if (*Kind < StmtKind::IntegerLiteral)
    damaged(N, "an expression is wanted, not this " + N.kind());
  if (Failed)
    return standIn();
  // A node that Clang shares is in the dump once for each of its places.
  StringRef Id = N.text("id");
  if (Expr *Known = Id.empty() ? nullptr : Expressions.lookup(Id))
    return Known;

  Expr *E = readExpr(N, *Kind, Wanted);
  StringRef Value = text(N, "valueCategory");
  if (Failed)
    return standIn();
  E->ValueCategory = Value == "lvalue"   ? Category::LValue
                     : Value == "xvalue" ? Category::XValue
                                         : Category::PRValue;
  if (QualType Needed = typeWhoseSizeIsNeeded(*E))
    requireComplete(N, Needed);
  if (const char *Fault = Failed ? nullptr : findFault(Graph, *E))
    damaged(N, Fault);
  return Failed ? standIn() : Expressions[Id] = E;
}

/// A node with one operand, whose type it has.
template <typename T, typename... Fields>
T *TreeReader::wrapper(const JsonNode &N, QualType Wanted, Fields... Values) {
  expectChildren(N, 1);
  Expr *Operand = operand(N, 0, Wanted);
  return makeExpr<T>(N, derivedType(N, {Operand->Ty}), Operand, Values...);
}

Expr *TreeReader::readExpr(const JsonNode &N, StmtKind Kind, QualType Wanted) {
  switch (Kind) {
  case StmtKind::IntegerLiteral:
  case StmtKind::FloatingLiteral:
  case StmtKind::CharacterLiteral:
    return number(N, Kind);
  case StmtKind::ImaginaryLiteral:
    return wrapper<ImaginaryLiteral>(N, {});
  case StmtKind::StringLiteral:
    return stringLiteral(N, writtenType(N));
  case StmtKind::PredefinedExpr:
    return makeExpr<PredefinedExpr>(N, writtenType(N), Graph.copy(N.text("name")),
                                    stringLiteral(child(N, 0), writtenType(child(N, 0))));
  case StmtKind::DeclRefExpr: {
    ValueDecl *D = referencedValue(N);
    QualType Ty = derivedType(N, {D->Ty});
    if (const auto *Callee = dyn_cast<FunctionDecl>(D);
        Callee && Callee->Builtin == BuiltinID::None && Ty->builtinKind() == BuiltinKind::BuiltinFn)
      refuse(N, diag::err_json_unsupported, "'" + D->name() + "'");
    return makeExpr<DeclRefExpr>(N, Ty, D, N.text("nonOdrUseReason") == "unevaluated");
  }
  case StmtKind::ParenExpr:
    return wrapper<ParenExpr>(N, Wanted);
  case StmtKind::UnaryOperator:
    return unary(N);
  case StmtKind::BinaryOperator:
  case StmtKind::CompoundAssignOperator:
    return binary(N, Kind == StmtKind::CompoundAssignOperator);
  case StmtKind::ConditionalOperator:
  case StmtKind::BinaryConditionalOperator:
    return conditional(N, Kind == StmtKind::BinaryConditionalOperator);
  case StmtKind::OpaqueValueExpr:
    return wrapper<OpaqueValueExpr>(N, {});
  case StmtKind::ImplicitCastExpr:
  case StmtKind::CStyleCastExpr:
    return conversion(N, Kind == StmtKind::CStyleCastExpr, Wanted);
  case StmtKind::CallExpr:
    return call(N);
  case StmtKind::MemberExpr:
    return member(N);
  case StmtKind::ArraySubscriptExpr: {
    Expr *Left = operand(N, 0), *Right = operand(N, 1);
    return makeExpr<ArraySubscriptExpr>(
        N, derivedType(N, {Left->Ty->pointee(), Right->Ty->pointee()}), Left, Right);
  }
  case StmtKind::UnaryExprOrTypeTraitExpr:
    return sizeOrAlignment(N);
  case StmtKind::TypeTraitExpr: {
    QualType Left = typeNode(child(N, 0)), Right = typeNode(child(N, 1));
    return makeExpr<TypeTraitExpr>(
        N, writtenType(N), Left, Right,
        areCompatible(Graph, withoutQualifiers(Graph, Left), withoutQualifiers(Graph, Right)));
  }
  case StmtKind::CompoundLiteralExpr: {
    QualType Ty = writtenType(N);
    return makeExpr<CompoundLiteralExpr>(N, Ty, operand(N, 0, Ty), !Function);
  }
  case StmtKind::InitListExpr:
    return initList(N, Wanted);
  case StmtKind::ImplicitValueInitExpr:
    return makeExpr<ImplicitValueInitExpr>(N, derivedType(N, {Wanted}));
  case StmtKind::NoInitExpr:
    return makeExpr<NoInitExpr>(N, derivedType(N, {Wanted}));
  case StmtKind::DesignatedInitUpdateExpr: {
    Expr *Base = operand(N, 0, Wanted);
    return makeExpr<DesignatedInitUpdateExpr>(N, derivedType(N, {Base->Ty}), Base,
                                              dyn_cast<InitListExpr>(operand(N, 1, Base->Ty)));
  }
  case StmtKind::ConstantExpr:
    return constantExpr(N, Wanted);
  case StmtKind::GenericSelectionExpr:
    return generic(N);
  case StmtKind::ChooseExpr: {
    Expr *Condition = operand(N, 0), *Then = operand(N, 1), *Else = operand(N, 2);
    bool IsTrue = constant(N, *Condition);
    return makeExpr<ChooseExpr>(N, derivedType(N, {(IsTrue ? Then : Else)->Ty}), Condition, Then,
                                Else, IsTrue);
  }
  case StmtKind::StmtExpr:
    return statementExpr(N);
  case StmtKind::AddrLabelExpr:
    return makeExpr<AddrLabelExpr>(N, writtenType(N), label(N, "labelDeclId"));
  case StmtKind::VAArgExpr:
    return makeExpr<VAArgExpr>(N, writtenType(N), operand(N, 0));
  case StmtKind::AtomicExpr:
    return atomic(N);
  case StmtKind::MaterializeTemporaryExpr:
    return wrapper<MaterializeTemporaryExpr>(N, {});
  case StmtKind::ExprWithCleanups:
    return wrapper<ExprWithCleanups>(N, Wanted);
  case StmtKind::OffsetOfExpr:
    notCarried(N, "the member in 'offsetof'");
    return standIn();
  default:
    llvm_unreachable("not an expression");
  }
}

int64_t TreeReader::constant(const JsonNode &N, const Expr &E) {
  std::optional<llvm::APSInt> Value = Failed ? std::nullopt : evaluateInteger(Graph, E);
  if (!Value)
    damaged(N, "an integer constant is wanted");
  return Value ? Value->extOrTrunc(64).getSExtValue() : 1;
}

Expr *TreeReader::constantExpr(const JsonNode &N, QualType Wanted) {
  auto *E = wrapper<ConstantExpr>(N, Wanted, N.find("value") != nullptr);
  // The value shows whether our layout is Clang's, which options that left no trace could change.
  if (int64_t Shown = 0; llvm::to_integer(N.text("value"), Shown) && constant(N, *E) != Shown)
    damaged(N, "the constant's value is not that of its operand");
  return E;
}

Expr *TreeReader::number(const JsonNode &N, StmtKind Kind) {
  QualType Ty = writtenType(N);
  StringRef Digits = text(N, "value");
  if (Kind == StmtKind::FloatingLiteral && Ty->isRealFloating()) {
    llvm::APFloat Value(Graph.floatFormat(Ty));
    if (!llvm::errorToBool(
            Value.convertFromString(Digits, llvm::APFloat::rmNearestTiesToEven).takeError()))
      return Graph.floatingLiteral(N.Range.Begin, Ty, Value);
  } else if (uint64_t Value = 0; Ty->isInteger() && llvm::to_integer(Digits, Value, 10)) {
    if (Kind == StmtKind::CharacterLiteral)
      return makeExpr<CharacterLiteral>(N, Ty, static_cast<uint32_t>(Value), asg::Encoding::Plain);
    if (llvm::isUIntN(Graph.widthOf(Ty), Value))
      return makeExpr<IntegerLiteral>(N, Ty, Value);
  }
  damaged(N, "'" + Digits + "' is not a number of this type");
  return standIn();
}

asg::StringLiteral *TreeReader::stringLiteral(const JsonNode &N, QualType Ty) {
  std::optional<StringValue> Value = Text.string(text(N, "value"));
  if (!Value)
    damaged(N, "'value' is not a string literal");
  const StringValue &String = Value.value_or(StringValue());

  auto *Literal = makeExpr<asg::StringLiteral>(N, Ty, Graph.copy(String.Bytes.str()),
                                               static_cast<asg::Encoding>(String.Kind),
                                               static_cast<uint8_t>(codeUnitSize(String.Kind)));
  Literal->ValueCategory = Category::LValue;

  return Literal;
}

Expr *TreeReader::unary(const JsonNode &N) {
  StringRef Spelling = text(N, "opcode");
  std::optional<UnaryOp> Op;
#define UNARY(NAME, SPELLING)                                                                      \
  if (Spelling == SPELLING && isPostfix(UnaryOp::NAME) == N.is("isPostfix"))                       \
    Op = UnaryOp::NAME;
#include "asg/Operators.def"
  expectChildren(N, 1);
  if (!Op) {
    damaged(N, "'" + Spelling + "' is not a unary operator");
    return standIn();
  }
  Expr *Operand = operand(N, 0);
  QualType From = Operand->Ty;
  QualType Ty = Op == UnaryOp::Deref    ? derivedType(N, {From->pointee()})
                : Op == UnaryOp::AddrOf ? derivedType(N, {Graph.pointerTo(From)})
                                        : derivedType(N, {From, From.unqualified()});
  return makeExpr<UnaryOperator>(N, Ty, *Op, N.text("canOverflow") != "false", Operand);
}

Expr *TreeReader::binary(const JsonNode &N, bool IsCompound) {
  StringRef Spelling = text(N, "opcode");
  auto Op = llvm::StringSwitch<std::optional<BinaryOp>>(IsCompound ? Spelling.rsplit('=').first
                                                                   : Spelling)
#define BINARY(NAME, SPELLING) .Case(SPELLING, BinaryOp::NAME)
#include "asg/Operators.def"
                .Default(std::nullopt);
  expectChildren(N, 2);
  if (!Op) {
    damaged(N, "'" + Spelling + "' is not a binary operator");
    return standIn();
  }
  Expr *Left = operand(N, 0);
  QualType Value = Left->Ty.unqualified();
  Expr *Right = operand(N, 1, Op == BinaryOp::Comma ? QualType() : Value);
  QualType Ty = derivedType(N, {Op == BinaryOp::Comma ? Right->Ty : Value, Right->Ty});
  if (!IsCompound)
    return makeExpr<BinaryOperator>(N, Ty, *Op, Left, Right);
  return makeExpr<CompoundAssignOperator>(N, Ty, *Op, Left, Right,
                                          derivedType(N, {Value, Left->Ty}, "computeLHSType"),
                                          derivedType(N, {Value, Left->Ty}, "computeResultType"));
}

Expr *TreeReader::conditional(const JsonNode &N, bool IsBinary) {
  expectChildren(N, IsBinary ? 4 : 3);
  Expr *First = operand(N, 0), *Condition = IsBinary ? operand(N, 1) : First;
  // One arm may take the other's type, so an arm that is converted comes second.
  size_t ThenIndex = 1 + IsBinary, ElseIndex = 2 + IsBinary;
  StringRef Cast = child(N, ThenIndex).text("castKind");
  Expr *Then = nullptr, *Else = nullptr;
  if (Cast == "NullToPointer" || Cast == "BitCast" || Cast == "NoOp") {
    Else = operand(N, ElseIndex);
    Then = operand(N, ThenIndex, Else->Ty);
  } else {
    Then = operand(N, ThenIndex);
    Else = operand(N, ElseIndex, Then->Ty);
  }
  QualType Ty = derivedType(N, {Then->Ty, Else->Ty});
  if (!IsBinary)
    return makeExpr<ConditionalOperator>(N, Ty, Condition, Then, Else);
  Expr *Opaque = Condition;
  while (auto *Converted = dyn_cast<ImplicitCastExpr>(Opaque))
    Opaque = Converted->Operand;
  return makeExpr<BinaryConditionalOperator>(N, Ty, First, dyn_cast<OpaqueValueExpr>(Opaque),
                                             Condition, Then, Else);
}

Expr *TreeReader::conversion(const JsonNode &N, bool IsWritten, QualType Wanted) {
  StringRef Name = text(N, "castKind");
  auto Kind = llvm::StringSwitch<std::optional<CastKind>>(Name)
#define CAST(NAME) .Case(#NAME, CastKind::NAME)
#include "asg/Operators.def"
                  .Default(std::nullopt);
  expectChildren(N, 1);
  if (!Kind) {
    refuse(N, diag::err_json_unsupported, "the conversion " + Name);
    return standIn();
  }
  QualType Written = IsWritten ? writtenType(N) : QualType();
  Expr *Operand = operand(N, 0);
  if (IsWritten)
    return Graph.explicitCast(N.Range, Operand, Written, *Kind);

  QualType From = Operand->Ty, Ty;
  const auto *Named = dyn_cast<DeclRefExpr>(Operand->ignoreParens());
  if (Kind == CastKind::LValueToRValue || Kind == CastKind::AtomicToNonAtomic)
    Ty = derivedType(N, {From.unqualified(), valueTypeOf(From)});
  else if (Kind == CastKind::ArrayToPointerDecay && From->isArray())
    Ty = derivedType(N, {Graph.arrayDecayed(From)});
  else if (Kind == CastKind::BuiltinFnToFnPtr && Named)
    Ty = derivedType(N, {Graph.pointerTo(Named->Declaration->Ty)});
  else if (Kind == CastKind::FunctionToPointerDecay)
    Ty = derivedType(N, {Graph.pointerTo(From)});
  else
    Ty = derivedType(N, {Wanted ? Wanted.unqualified() : Wanted,
                         From->isPointer() ? Graph.pointerTo(From->pointee().with(Const)) : Ty});
  ImplicitCastExpr *Cast = Graph.implicitCast(Operand, Ty, *Kind);
  Cast->IsPartOfExplicitCast = N.is("isPartOfExplicitCast");
  return Cast;
}

Expr *TreeReader::call(const JsonNode &N) {
  Expr *Callee = operand(N, 0);
  QualType Pointee = Callee->Ty->pointee();
  if (!Pointee || !Pointee->isFunction()) {
    damaged(N, "what is called is not a pointer to a function");
    return standIn();
  }
  const auto *Prototype = Pointee->as<FunctionProtoType>();
  SmallVector<Expr *, 8> Arguments;
  for (auto [Index, Argument] : llvm::enumerate(N.Children.drop_front())) {
    bool HasParameter = Prototype && Index < Prototype->Parameters.size();
    Arguments.push_back(expr(*Argument, HasParameter ? Prototype->Parameters[Index] : QualType()));
  }
  QualType Result = Pointee->as<FunctionType>()->Result;
  return makeExpr<CallExpr>(N, derivedType(N, {Graph.sizeType(), Result, Result.unqualified()}),
                            Callee, Graph.copy(Arguments));
}

/// By name for a structure that the dump takes for granted, such as that of va_list.
FieldDecl *TreeReader::field(const JsonNode &N, StringRef Id, StringRef Name, QualType Of) {
  requireComplete(N, Of);
  auto *Known = llvm::dyn_cast_if_present<FieldDecl>(findDecl(Id));
  if (const RecordDecl *Parent = Of->record()) {
    if (Known && Known->Parent == Parent)
      return Known;
    for (FieldDecl *Field : Parent->Fields)
      if (Parent->IsImplicit && Field->name() == Name)
        return Field;
  }
  if (!Known)
    notCarried(N, "the structure that has the member '" + Name + "'");
  damaged(N, "'" + Name + "' is not a member of this type");
  return nullptr;
}

Expr *TreeReader::member(const JsonNode &N) {
  Expr *Base = operand(N, 0);
  QualType Of = N.is("isArrow") && Base->Ty->isPointer() ? Base->Ty->pointee() : Base->Ty;
  FieldDecl *Field = field(N, text(N, "referencedMemberDecl"), N.text("name"), Of);
  if (!Field)
    return standIn();
  // Versions of Clang differ in how they spell an anonymous member's type.
  QualType Qualified = Field->Ty.with(Of.qualifiers());
  return Graph.expr<MemberExpr>(N.Range, N.Range.End,
                                Field->Name ? derivedType(N, {Qualified, Field->Ty}) : Qualified,
                                Base, Field, N.is("isArrow"), N.find("nonOdrUseReason") != nullptr);
}

Expr *TreeReader::sizeOrAlignment(const JsonNode &N) {
  StringRef Name = text(N, "name");
  if (!llvm::is_contained({"sizeof", "alignof", "__alignof"}, Name))
    refuse(N, diag::err_json_unsupported, "'" + Name + "'");
  Trait Which = Name == "sizeof"    ? Trait::SizeOf
                : Name == "alignof" ? Trait::AlignOf
                                    : Trait::GNUAlignOf;
  Expr *Operand = N.find("argType") ? nullptr : operand(N, 0);
  QualType Measured = Operand ? Operand->Ty : writtenType(N, "argType");
  return makeExpr<UnaryExprOrTypeTraitExpr>(N, derivedType(N, {Graph.sizeType()}), Which, Operand,
                                            Measured);
}

Expr *TreeReader::initList(const JsonNode &N, QualType Wanted) {
  auto *List = makeExpr<InitListExpr>(N, derivedType(N, {Wanted}));
  if (N.find("field")) {
    const JsonNode &Chosen = object(N, "field");
    List->UnionField = field(N, Chosen.text("id"), Chosen.text("name"), List->Ty);
  }
  requireComplete(N, List->Ty->isArray() ? Graph.elementOf(List->Ty) : List->Ty);
  if (N.HasFiller)
    List->Filler = operand(N, 0, List->Ty->isArray() ? Graph.elementOf(List->Ty) : Wanted);
  if (Failed)
    return standIn();

  SmallVector<Expr *, 8> Inits;
  InitialisedTypes Places(Graph, *List);
  for (const JsonNode *Init : N.Children.drop_front(N.HasFiller))
    Inits.push_back(expr(*Init, Places.next()));
  List->Inits = Graph.copy(Inits);
  return List;
}

Expr *TreeReader::generic(const JsonNode &N) {
  Expr *Controlling = operand(N, 0);
  SmallVector<GenericAssociation> Cases;
  std::optional<unsigned> Selected;
  for (const JsonNode *Case : N.Children) {
    if (!Case->find("associationKind"))
      continue;
    if (Case->is("selected"))
      Selected = Cases.size();
    bool HasType = Case->text("associationKind") == "case";
    Cases.push_back({HasType ? typeNode(child(*Case, 0)) : QualType(), operand(*Case, HasType)});
  }
  if (!Selected) {
    damaged(N, "no case is selected");
    return standIn();
  }
  return makeExpr<GenericSelectionExpr>(N, derivedType(N, {Cases[*Selected].Value->Ty}),
                                        Controlling, Graph.copy(Cases), *Selected);
}

Expr *TreeReader::statementExpr(const JsonNode &N) {
  auto *Body = Function ? dyn_cast<CompoundStmt>(stmt(child(N, 0))) : nullptr;
  if (!Body) {
    damaged(N, "a block inside a function is wanted");
    return standIn();
  }
  const Expr *Result = resultOf(*Body);
  return makeExpr<StmtExpr>(N, derivedType(N, {Result ? Result->Ty : QualType()}), Body);
}

Expr *TreeReader::atomic(const JsonNode &N) {
  if (!N.find("name"))
    notCarried(N, "the name of this atomic operation");
  BuiltinID Op = findBuiltin(N.text("name"));
  if (infoOf(Op).Kind != BuiltinInfo::Atomic)
    refuse(N, diag::err_json_unsupported, "'" + N.text("name") + "'");
  SmallVector<Expr *> Arguments(StringRef(infoOf(Op).Signature).split(' ').second.size());
  expectChildren(N, Arguments.size());
  if (Failed)
    return standIn();
  for (auto [Index, Place] : llvm::enumerate(dump::atomicChildOrder(Arguments.size())))
    Arguments[Place] = operand(N, Index);
  QualType Object = Arguments.front()->Ty->pointee();
  return makeExpr<AtomicExpr>(N, derivedType(N, {Object ? valueTypeOf(Object) : Object}), Op,
                              Graph.copy(Arguments));
}
