// Constant evaluation: the walk, the objects that may be read, and addresses.

#include "asg/Evaluator.h"

using namespace sysu;
using namespace sysu::asg;
using Result = Evaluator::Result;

APSInt Evaluator::integer(uint64_t Bits, QualType T) const {
  return APSInt(llvm::APInt(64, Bits).zextOrTrunc(Ctx.widthOf(T)), !T->isSignedInteger());
}

Value Evaluator::zero(QualType T) const {
  if (const auto *Atomic = T->as<AtomicType>())
    return zero(Atomic->Value);
  return *convert(APSInt::get(0), T);
}

std::optional<bool> Evaluator::isTrue(const Value &V) {
  if (const auto *Integer = std::get_if<APSInt>(&V))
    return !Integer->isZero();
  if (const auto *Floating = std::get_if<APFloat>(&V))
    return !Floating->isZero();
  if (const auto *Pair = std::get_if<Complex<APSInt>>(&V))
    return !Pair->Real.isZero() || !Pair->Imaginary.isZero();
  if (const auto *Pair = std::get_if<Complex<APFloat>>(&V))
    return !Pair->Real.isZero() || !Pair->Imaginary.isZero();
  const auto *Pointer = std::get_if<Address>(&V);
  // A weak symbol may be missing, and a later declaration may still make it weak.
  if (!Pointer ||
      (Pointer->Declaration && Pointer->Declaration->First->Latest->attr(AttrKind::Weak)))
    return std::nullopt;
  return Pointer->hasBase() || Pointer->Offset;
}

std::optional<bool> Evaluator::condition(const Expr &E) {
  Result V = value(E);
  return V ? isTrue(*V) : std::nullopt;
}

Result Evaluator::pairOf(const Value &Real, const Value &Imaginary) {
  if (Real.index() != Imaginary.index())
    return std::nullopt;
  if (const auto *Floating = std::get_if<APFloat>(&Real))
    return Complex<APFloat>{*Floating, std::get<APFloat>(Imaginary)};
  if (const auto *Integer = std::get_if<APSInt>(&Real))
    return Complex<APSInt>{*Integer, std::get<APSInt>(Imaginary)};
  return std::nullopt;
}

Result Evaluator::complex(const Expr *Real, const Expr &Imaginary) {
  Result Second = value(Imaginary), First = Real ? value(*Real) : zero(Imaginary.Ty);
  return First && Second ? pairOf(*First, *Second) : std::nullopt;
}

template <typename Conditional> Result Evaluator::choice(const Conditional &E) {
  std::optional<bool> IsTrue = condition(*E.Condition);
  return IsTrue ? value(*IsTrue ? *E.Then : *E.Else) : std::nullopt;
}

Result Evaluator::value(const Expr &Outer) {
  const Expr &E = *Outer.ignoreParens();
  switch (E.Kind) {
  case StmtKind::IntegerLiteral:
    return integer(cast<IntegerLiteral>(E).Value, E.Ty);
  case StmtKind::CharacterLiteral:
    return integer(cast<CharacterLiteral>(E).Value, E.Ty);
  case StmtKind::FloatingLiteral:
    return cast<FloatingLiteral>(E).value();
  case StmtKind::ImaginaryLiteral:
    return complex(nullptr, *cast<ImaginaryLiteral>(E).Operand);
  case StmtKind::DeclRefExpr:
    if (const auto *Constant = dyn_cast<EnumConstantDecl>(cast<DeclRefExpr>(E).Declaration))
      return integer(Constant->Value, E.Ty);
    return std::nullopt;
  case StmtKind::UnaryOperator:
    return unary(cast<UnaryOperator>(E));
  case StmtKind::BinaryOperator:
    return binary(cast<BinaryOperator>(E));
  case StmtKind::ConditionalOperator:
    return choice(cast<ConditionalOperator>(E));
  case StmtKind::BinaryConditionalOperator:
    return choice(cast<BinaryConditionalOperator>(E));
  case StmtKind::OpaqueValueExpr:
    return once(*cast<OpaqueValueExpr>(E).Source);
  case StmtKind::ImplicitCastExpr:
  case StmtKind::CStyleCastExpr:
    return conversion(cast<CastExpr>(E));
  case StmtKind::CallExpr:
    return call(cast<CallExpr>(E));
  case StmtKind::UnaryExprOrTypeTraitExpr:
    return sizeOrAlignment(cast<UnaryExprOrTypeTraitExpr>(E));
  case StmtKind::OffsetOfExpr:
    return offsetOf(cast<OffsetOfExpr>(E));
  case StmtKind::TypeTraitExpr:
    return integer(cast<TypeTraitExpr>(E).Value, E.Ty);
  case StmtKind::ConstantExpr:
    return value(*cast<ConstantExpr>(E).Operand);
  case StmtKind::AddrLabelExpr:
    return Address{.Literal = &E};
  case StmtKind::ImplicitValueInitExpr:
    return E.Ty->isScalar() || E.Ty->isAtomic() ? Result(zero(E.Ty)) : std::nullopt;
  case StmtKind::InitListExpr: {
    ArrayRef<Expr *> Inits = cast<InitListExpr>(E).Inits;
    if (!E.Ty->isScalar())
      return std::nullopt;
    if (Inits.size() == 2)
      return complex(Inits[0], *Inits[1]);
    return Inits.empty() ? zero(E.Ty) : value(*Inits[0]);
  }
  default:
    return std::nullopt;
  }
}

Result Evaluator::once(const Expr &E) {
  if (auto [Entry, IsNew] = Known.try_emplace(&E); !IsNew)
    return Entry->second;
  Result V = value(E);
  return Known[&E] = V;
}

Result Evaluator::sizeOrAlignment(const UnaryExprOrTypeTraitExpr &E) {
  QualType T = E.Operand ? E.Operand->Ty : E.OperandType;
  if (E.Which == Trait::SizeOf)
    return T->isVariableArray() ? std::nullopt : Result(integer(Ctx.sizeOf(T), E.Ty));
  const Expr *Object = E.Operand ? E.Operand->ignoreParens() : nullptr;
  if (const auto *Name = llvm::dyn_cast_if_present<DeclRefExpr>(Object))
    return integer(Ctx.alignOf(*Name->Declaration), E.Ty);
  if (const auto *Member = llvm::dyn_cast_if_present<MemberExpr>(Object))
    return integer(Ctx.alignOf(*Member->Field), E.Ty);
  return integer(Ctx.alignOf(T), E.Ty);
}

Result Evaluator::offsetOf(const OffsetOfExpr &E) {
  uint64_t Offset = 0;
  QualType Current = E.Base;
  for (const OffsetOfStep &Step : E.Path) {
    if (Step.Field) {
      Offset += Step.Field->BitOffset / 8;
      Current = Step.Field->Ty;
      continue;
    }
    std::optional<APSInt> Index = valueAs<APSInt>(*Step.Index);
    if (!Index)
      return std::nullopt;
    Current = Ctx.elementOf(Current);
    Offset += Index->extOrTrunc(64).getZExtValue() * Ctx.sizeOf(Current);
  }
  return integer(Offset, E.Ty);
}

std::optional<Address> Evaluator::advance(std::optional<Address> Start, uint64_t Count,
                                          QualType Element) const {
  if (!Start || Element->isVariableArray())
    return std::nullopt;
  Start->Offset = static_cast<int64_t>(Start->Offset + Count * Ctx.sizeOf(Element));
  return Start;
}

std::optional<Address> Evaluator::address(const Expr &Outer) {
  const Expr &E = *Outer.ignoreParens();
  switch (E.Kind) {
  case StmtKind::DeclRefExpr: {
    const ValueDecl *D = cast<DeclRefExpr>(E).Declaration;
    const auto *Variable = dyn_cast<VarDecl>(D);
    if (Variable && (Variable->isAutomatic() || Variable->Thread != ThreadStorage::None))
      return std::nullopt;
    return Address{.Declaration = D};
  }
  case StmtKind::StringLiteral:
    return Address{.Literal = &E};
  case StmtKind::PredefinedExpr:
    return Address{.Literal = cast<PredefinedExpr>(E).Value};
  case StmtKind::CompoundLiteralExpr:
    if (cast<CompoundLiteralExpr>(E).IsAtFileScope)
      return Address{.Literal = &E};
    return std::nullopt;
  case StmtKind::MemberExpr: {
    const auto &Member = cast<MemberExpr>(E);
    return advance(Member.IsArrow ? valueAs<Address>(*Member.Base) : address(*Member.Base),
                   Member.Field->BitOffset / 8, Ctx.charType());
  }
  case StmtKind::ArraySubscriptExpr: {
    const auto &Subscript = cast<ArraySubscriptExpr>(E);
    std::optional<APSInt> Index = valueAs<APSInt>(*Subscript.index());
    if (!Index)
      return std::nullopt;
    return advance(valueAs<Address>(*Subscript.base()), Index->extOrTrunc(64).getZExtValue(), E.Ty);
  }
  case StmtKind::UnaryOperator: {
    const auto &Unary = cast<UnaryOperator>(E);
    if (Unary.Op == UnaryOp::Deref)
      return valueAs<Address>(*Unary.Operand);
    return advance(address(*Unary.Operand), Unary.Op == UnaryOp::Imag, E.Ty);
  }
  default:
    return std::nullopt;
  }
}

/// The initialiser of the array that \p E subscripts, and an index inside its bounds.
std::optional<std::pair<const Expr *, uint64_t>> Evaluator::element(const ArraySubscriptExpr &E) {
  const auto *Decay = dyn_cast<ImplicitCastExpr>(E.base()->ignoreParens());
  if (!Decay || Decay->Conversion != CastKind::ArrayToPointerDecay)
    return std::nullopt;
  const auto *Array = Decay->Operand->Ty->as<ConstantArrayType>();
  const Expr *Init = Array ? aggregate(*Decay->Operand) : nullptr;
  std::optional<APSInt> Index = Init ? valueAs<APSInt>(*E.index()) : std::nullopt;
  if (!Index || Index->isNegative() || Index->uge(Array->Size))
    return std::nullopt;
  return std::pair(Init, Index->getZExtValue());
}

static const Expr *fieldInitialiser(const InitListExpr &List, const FieldDecl &Field) {
  if (Field.Parent->IsUnion)
    return List.UnionField == &Field && !List.Inits.empty() ? List.Inits[0] : nullptr;
  size_t Index = llvm::count_if(Field.Parent->Fields.take_front(Field.Index),
                                [](const FieldDecl *F) { return !F->isUnnamedBitField(); });
  return Index < List.Inits.size() ? List.Inits[Index] : nullptr;
}

/// The expression that initialises \p Object for good. Zeros may come as the ImplicitValueInitExpr
/// of something larger.
const Expr *Evaluator::initialiserOf(const Expr &Object) {
  const Expr &E = *Object.ignoreParens();
  if (E.Ty.isVolatile())
    return nullptr;
  if (const auto *Name = dyn_cast<DeclRefExpr>(&E)) {
    const auto *Variable = dyn_cast<VarDecl>(Name->Declaration);
    Variable = Variable && E.Ty.isConst() ? Variable->definition() : nullptr;
    return Variable && !Variable->First->Latest->attr(AttrKind::Weak) ? Variable->Init : nullptr;
  }
  if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(&E))
    return Literal->Init;
  if (const auto *Member = dyn_cast<MemberExpr>(&E); Member && !Member->IsArrow) {
    const Expr *Whole = aggregate(*Member->Base);
    if (const auto *List = llvm::dyn_cast_if_present<InitListExpr>(Whole))
      return fieldInitialiser(*List, *Member->Field);
    return llvm::dyn_cast_if_present<ImplicitValueInitExpr>(Whole);
  }
  const auto *Subscript = dyn_cast<ArraySubscriptExpr>(&E);
  auto Found = Subscript ? element(*Subscript) : std::nullopt;
  if (!Found)
    return nullptr;
  auto [Whole, Index] = *Found;
  if (const auto *List = dyn_cast<InitListExpr>(Whole))
    return Index < List->Inits.size() ? List->Inits[Index] : List->Filler;
  return isa<ImplicitValueInitExpr, StringLiteral>(Whole) ? Whole : nullptr;
}

Result Evaluator::read(const Expr &Object) {
  const Expr *Init = initialiserOf(Object);
  if (!Init || !Object.Ty->isScalar())
    return std::nullopt;
  if (isa<ImplicitValueInitExpr>(Init))
    return zero(Object.Ty);
  if (const auto *String = dyn_cast<StringLiteral>(Init)) {
    uint64_t Index = element(cast<ArraySubscriptExpr>(*Object.ignoreParens()))->second;
    return integer(String->unit(Index), Object.Ty);
  }
  Result V = once(*Init);
  if (const FieldDecl *Field = Object.sourceBitField(); V && Field) {
    const auto *Integer = std::get_if<APSInt>(&*V);
    if (!Integer)
      return std::nullopt;
    return Integer->extOrTrunc(Field->Width).extOrTrunc(Integer->getBitWidth());
  }
  return V;
}

const Expr *Evaluator::aggregate(const Expr &Outer) {
  const Expr &E = *Outer.ignoreParens();
  if (const auto *List = dyn_cast<InitListExpr>(&E))
    return List->isTransparent() ? aggregate(*List->Inits[0]) : List;
  if (isa<StringLiteral, ImplicitValueInitExpr, DesignatedInitUpdateExpr, NoInitExpr>(E))
    return &E;
  if (const auto *Cast = dyn_cast<CastExpr>(&E))
    return Cast->Conversion == CastKind::ToUnion ? Cast : aggregate(*Cast->Operand);
  if (const auto *Constant = dyn_cast<ConstantExpr>(&E))
    return aggregate(*Constant->Operand);
  if (const auto *Conditional = dyn_cast<ConditionalOperator>(&E)) {
    std::optional<bool> IsTrue = condition(*Conditional->Condition);
    return IsTrue ? aggregate(*IsTrue ? *Conditional->Then : *Conditional->Else) : nullptr;
  }
  const Expr *Init = initialiserOf(E);
  // `const struct S s = s;` has no value.
  if (!Init || !Entered.insert(Init).second)
    return nullptr;
  const Expr *Found = aggregate(*Init);
  Entered.erase(Init);
  return Found;
}

std::optional<Value> sysu::asg::evaluate(const Context &Ctx, const Expr &E) {
  return Evaluator(Ctx).value(E);
}

std::optional<APSInt> sysu::asg::evaluateInteger(const Context &Ctx, const Expr &E) {
  return Evaluator(Ctx).valueAs<APSInt>(E);
}

std::optional<bool> sysu::asg::evaluateCondition(const Context &Ctx, const Expr &E) {
  return Evaluator(Ctx).condition(E);
}

const Expr *sysu::asg::findAggregateInitialiser(const Context &Ctx, const Expr &E) {
  return Evaluator(Ctx).aggregate(E);
}
