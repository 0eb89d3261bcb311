// Making types. Equal requests give the same node, so that canonical types compare by address.

#include "asg/Context.h"

#include "basic/Target.h"

#include "llvm/ADT/Hashing.h"

using namespace sysu;
using namespace sysu::asg;

template <typename Make> QualType Context::unique(TypeKind Kind, TypeKey Key, Make &&MakeType) {
  auto &Table = Uniqued[std::to_underlying(Kind)];
  if (const Type *Known = Table.lookup(Key))
    return Known;
  // Making a type makes its canonical form too, so no place in the table can be held meanwhile.
  QualType Made = MakeType();
  Table[Key] = Made.type();
  return Made;
}

template <typename T, typename... Fields>
QualType Context::sugar(QualType Underlying, Fields... Values) {
  T *Sugar = make<T>(typename T::Head(Underlying), Values...);
  Sugar->Canonical = Underlying.canonical();
  Sugar->IsVariablyModified = Underlying->IsVariablyModified;
  return Sugar;
}

static bool isCanonical(QualType T) { return T->Canonical == T.type(); }

/// Finishes a type that is made from one \p Part; \p Remake makes the same from another.
static QualType finish(Type *Made, QualType Part, auto Remake) {
  Made->IsVariablyModified = Part->IsVariablyModified;
  Made->Canonical = isCanonical(Part) ? Made : Remake(Part.canonical());
  return Made;
}

QualType Context::pointerTo(QualType Pointee) {
  return unique(TypeKind::PointerType, {Pointee.bits(), 0}, [&] {
    return finish(make<PointerType>(PointerType::Head(), Pointee), Pointee,
                  [&](QualType T) { return pointerTo(T); });
  });
}

QualType Context::complexOf(QualType Element) {
  return unique(TypeKind::ComplexType, {Element.bits(), 0}, [&] {
    return finish(make<ComplexType>(ComplexType::Head(), Element), Element,
                  [&](QualType T) { return complexOf(T); });
  });
}

QualType Context::atomicOf(QualType Value) {
  return unique(TypeKind::AtomicType, {Value.bits(), 0}, [&] {
    return finish(make<AtomicType>(AtomicType::Head(), Value), Value,
                  [&](QualType T) { return atomicOf(T); });
  });
}

static bool hasModifiers(BracketModifiers M) { return M.Qualifiers || M.IsStatic || M.IsStar; }

QualType Context::finishArray(ArrayType *Array) {
  QualType Element = Array->Element;
  Array->IsVariablyModified = Element->IsVariablyModified || isa<VariableArrayType>(Array);
  Array->Canonical =
      isCanonical(Element) && !Element.localQualifiers()
          ? Array
          : withElement(*Array, Element->Canonical.type()).with(Element.qualifiers());
  return Array;
}

// An array with modifiers is only ever a parameter's, and decays before anything compares it.
QualType Context::constantArray(QualType Element, uint64_t Size, BracketModifiers Modifiers) {
  auto Make = [&] {
    return finishArray(make<ConstantArrayType>(ConstantArrayType::Head(Element, Modifiers), Size));
  };
  return hasModifiers(Modifiers)
             ? Make()
             : unique(TypeKind::ConstantArrayType, {Element.bits(), Size}, Make);
}

QualType Context::incompleteArray(QualType Element, BracketModifiers Modifiers) {
  auto Make = [&] {
    return finishArray(make<IncompleteArrayType>(IncompleteArrayType::Head(Element, Modifiers)));
  };
  return hasModifiers(Modifiers) ? Make()
                                 : unique(TypeKind::IncompleteArrayType, {Element.bits(), 0}, Make);
}

QualType Context::variableArray(QualType Element, Expr *Size, BracketModifiers Modifiers) {
  return finishArray(make<VariableArrayType>(VariableArrayType::Head(Element, Modifiers), Size));
}

QualType Context::withElement(const ArrayType &Array, QualType Element) {
  if (const auto *Constant = dyn_cast<ConstantArrayType>(&Array))
    return constantArray(Element, Constant->Size, Array.Modifiers);
  if (const auto *Variable = dyn_cast<VariableArrayType>(&Array))
    return variableArray(Element, Variable->Size, Array.Modifiers);
  return incompleteArray(Element, Array.Modifiers);
}

QualType Context::function(QualType Result, ArrayRef<QualType> Parameters, bool IsVariadic,
                           bool IsNoReturn) {
  uint64_t Hash = IsVariadic + 2 * IsNoReturn;
  for (QualType Parameter : Parameters)
    Hash = llvm::hash_combine(Hash, Parameter.bits());

  auto Make = [&]() -> QualType {
    auto *Made = make<FunctionProtoType>(FunctionProtoType::Head(Result, IsNoReturn),
                                         ArrayRef<QualType>(copy(Parameters)), IsVariadic);
    Made->IsVariablyModified = Result->IsVariablyModified;
    llvm::SmallVector<QualType, 8> Plain;
    for (QualType Parameter : Parameters)
      Plain.push_back(Parameter->Canonical.type());
    Made->Canonical = isCanonical(Result) && Parameters == ArrayRef(Plain)
                          ? Made
                          : function(Result.canonical(), Plain, IsVariadic, IsNoReturn);
    return Made;
  };
  // Two signatures with one hash take neighbouring keys.
  for (;; ++Hash) {
    QualType Found = unique(TypeKind::FunctionProtoType, {Result.bits(), Hash}, Make);
    const auto &Known = cast<FunctionProtoType>(*Found.type());
    if (Known.Parameters == Parameters && Known.IsVariadic == IsVariadic &&
        Known.IsNoReturn == IsNoReturn)
      return Found;
  }
}

QualType Context::functionWithoutPrototype(QualType Result, bool IsNoReturn) {
  return unique(TypeKind::FunctionNoProtoType, {Result.bits(), IsNoReturn}, [&] {
    return finish(make<FunctionNoProtoType>(FunctionNoProtoType::Head(Result, IsNoReturn)), Result,
                  [&](QualType T) { return functionWithoutPrototype(T, IsNoReturn); });
  });
}

static TagType *makeTagType(Context &Ctx, TagDecl &Tag, bool OwnsTag) {
  if (isa<EnumDecl>(Tag))
    return Ctx.make<EnumType>(EnumType::Head(&Tag, OwnsTag));
  return Ctx.make<RecordType>(RecordType::Head(&Tag, OwnsTag));
}

QualType Context::tagType(TagDecl &Tag) {
  TagDecl &First = *Tag.first();
  if (!First.CanonicalType) {
    TagType *Made = makeTagType(*this, First, false);
    Made->Canonical = First.CanonicalType = Made;
  }
  return First.CanonicalType;
}

QualType Context::writtenTagType(TagDecl &Tag, bool OwnsTag) {
  return unique(TypeKind::RecordType, {reinterpret_cast<uintptr_t>(&Tag), OwnsTag}, [&] {
    TagType *Made = makeTagType(*this, Tag, OwnsTag);
    Made->Canonical = tagType(Tag);
    return QualType(Made);
  });
}

QualType Context::typedefType(TypedefDecl &Typedef) {
  if (!Typedef.Named)
    Typedef.Named = cast<TypedefType>(sugar<TypedefType>(Typedef.Underlying, &Typedef).type());
  return Typedef.Named;
}

QualType Context::parenthesised(QualType Inner) {
  return unique(TypeKind::ParenType, {Inner.bits(), 0}, [&] { return sugar<ParenType>(Inner); });
}

QualType Context::decayed(QualType Original) {
  return unique(TypeKind::DecayedType, {Original.bits(), 0}, [&] {
    return sugar<DecayedType>(Original->isArray() ? arrayDecayed(Original) : pointerTo(Original),
                              Original);
  });
}

QualType Context::typeOf(Expr *Operand) { return sugar<TypeOfExprType>(Operand->Ty, Operand); }
QualType Context::typeOf(QualType Operand) { return sugar<TypeOfType>(Operand); }
QualType Context::deduced(QualType Deduced) { return sugar<AutoType>(Deduced); }

QualType Context::attributed(QualType Function, StringRef Name) {
  return sugar<AttributedType>(Function, Name);
}

QualType Context::elementOf(QualType Array) const {
  QualType Plain = Array.desugared();
  return cast<ArrayType>(Plain.type())->Element.with(Plain.localQualifiers());
}

QualType Context::baseElementOf(QualType T) const {
  while (T->isArray())
    T = elementOf(T);
  return T;
}

QualType Context::arrayDecayed(QualType Array) {
  return pointerTo(elementOf(Array)).with(Array->as<ArrayType>()->Modifiers.Qualifiers);
}

QualType Context::wideCharType() const {
  return builtin(Machine.isWCharSigned() ? BuiltinKind::Int : BuiltinKind::UInt);
}

QualType Context::integerOfWidth(unsigned Bits, bool IsSigned) const {
  for (QualType T : ArrayRef(Builtins).drop_front(static_cast<unsigned>(BuiltinKind::SChar)))
    if (T->isInteger() && widthOf(T) == Bits && T->isSignedInteger() == IsSigned)
      return T;
  return {};
}
