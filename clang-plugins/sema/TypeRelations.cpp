#include "sema/TypeRelations.h"

#include "asg/Evaluate.h"

using namespace sysu;
using namespace sysu::asg;

/// Reuses the spelling of \p A or \p B if its part is already the merged one.
static QualType preferWritten(QualType Merged, QualType A, QualType PartOfA, QualType B,
                              QualType PartOfB) {
  return isSameType(Merged, PartOfA) ? A : isSameType(Merged, PartOfB) ? B : QualType();
}

/// How much an array type says of its bound.
static int knowledgeOf(const ArrayType &Array) {
  return isa<ConstantArrayType>(Array) ? 2 : isa<VariableArrayType>(Array) ? 1 : 0;
}

static std::optional<uint64_t> knownBound(const Context &Ctx, const ArrayType &Array) {
  if (const auto *Constant = dyn_cast<ConstantArrayType>(&Array))
    return Constant->Size;
  const auto *Variable = dyn_cast<VariableArrayType>(&Array);
  if (Variable && Variable->Size && isIntegerConstantExpression(Ctx, *Variable->Size))
    return evaluateInteger(Ctx, *Variable->Size)->getLimitedValue();
  return std::nullopt;
}

static QualType compositeArray(Context &Ctx, QualType A, QualType B) {
  const ArrayType &First = *A->as<ArrayType>(), &Second = *B->as<ArrayType>();
  std::optional<uint64_t> FirstBound = knownBound(Ctx, First),
                          SecondBound = knownBound(Ctx, Second);
  QualType Element = compositeType(Ctx, Ctx.elementOf(A), Ctx.elementOf(B));
  if (!Element || (FirstBound && SecondBound && FirstBound != SecondBound))
    return {};
  int Most = std::max(knowledgeOf(First), knowledgeOf(Second));
  for (QualType Side : {A, B})
    if (knowledgeOf(*Side->as<ArrayType>()) == Most && isSameType(Element, Ctx.elementOf(Side)))
      return Side;
  return Ctx.withElement(knowledgeOf(First) == Most ? First : Second, Element);
}

/// A transparent union stands for any of its members.
static QualType compositeParameter(Context &Ctx, QualType A, QualType B) {
  for (auto [Union, Other] : {std::pair(A, B), std::pair(B, A)})
    if (const RecordDecl *Record = Union->record();
        Record && Record->attr(AttrKind::TransparentUnion))
      for (const FieldDecl *Field : Record->Fields)
        if (QualType Merged = compositeType(Ctx, Field->Ty.unqualified(), Other))
          return Merged;
  return compositeType(Ctx, A, B);
}

static QualType compositeFunction(Context &Ctx, QualType A, QualType B) {
  const FunctionType &First = *A->as<FunctionType>(), &Second = *B->as<FunctionType>();
  QualType Result = compositeType(Ctx, First.Result, Second.Result);
  if (!Result)
    return {};
  bool IsNoReturn = First.IsNoReturn || Second.IsNoReturn;
  const auto *Prototype = dyn_cast<FunctionProtoType>(&First);
  const auto *Other = dyn_cast<FunctionProtoType>(&Second);
  if (!Prototype)
    std::swap(Prototype, Other);

  QualType Merged = Prototype ? QualType() : Ctx.functionWithoutPrototype(Result, IsNoReturn);
  if (Prototype) {
    if (Other ? Other->Parameters.size() != Prototype->Parameters.size() ||
                    Other->IsVariadic != Prototype->IsVariadic
              : Prototype->IsVariadic)
      return {};
    llvm::SmallVector<QualType, 8> Parameters;
    for (auto [Index, Written] : llvm::enumerate(Prototype->Parameters)) {
      QualType Parameter = Written.unqualified();
      // Without a prototype on one side, each parameter must be what the promotions would pass.
      QualType Counterpart =
          Other ? Other->Parameters[Index].unqualified() : promotedArgumentType(Ctx, Parameter);
      if (!Other && Parameter->is<EnumType>() && Ctx.sizeOf(Parameter) >= 4)
        Counterpart = Parameter;
      Parameters.push_back(compositeParameter(Ctx, Parameter, Counterpart));
      if (!Parameters.back())
        return {};
    }
    Merged = Ctx.function(Result, Parameters, Prototype->IsVariadic, IsNoReturn);
  }
  QualType Written = preferWritten(Merged, A, A, B, B);
  return Written ? Written : Merged;
}

QualType sysu::compositeType(Context &Ctx, QualType A, QualType B) {
  if (isSameType(A, B))
    return A;
  if (A->isArray() && B->isArray())
    return compositeArray(Ctx, A, B);
  if (A.qualifiers() != B.qualifiers())
    return {};
  if (A->isFunction() && B->isFunction())
    return compositeFunction(Ctx, A, B);
  if (A->isPointer() && B->isPointer()) {
    QualType Pointee = compositeType(Ctx, A->pointee(), B->pointee());
    if (!Pointee)
      return {};
    QualType Written = preferWritten(Pointee, A, A->pointee(), B, B->pointee());
    return Written ? Written : Ctx.pointerTo(Pointee).with(A.qualifiers());
  }
  if (A->isAtomic() && B->isAtomic())
    return areCompatible(Ctx, A->as<AtomicType>()->Value, B->as<AtomicType>()->Value) ? A
                                                                                      : QualType();
  // An enumeration is compatible with the integer type that holds it.
  if (A->is<EnumType>() != B->is<EnumType>() && A->isInteger() &&
      A->arithmeticKind() == B->arithmeticKind())
    return A->is<EnumType>() ? B : A;
  return {};
}

bool sysu::areSimilar(QualType A, QualType B) {
  const Type *First = A->Canonical.type(), *Second = B->Canonical.type();
  if (First == Second)
    return true;
  if (First->Kind != Second->Kind)
    return false;
  if (First->isPointer())
    return areSimilar(First->pointee(), Second->pointee());
  const auto *Constant = dyn_cast<ConstantArrayType>(First);
  if (Constant ? Constant->Size != cast<ConstantArrayType>(Second)->Size
               : !isa<IncompleteArrayType>(First))
    return false;
  return areSimilar(cast<ArrayType>(First)->Element, cast<ArrayType>(Second)->Element);
}

static llvm::SmallVector<QualType, 8> layersOf(QualType T) {
  llvm::SmallVector<QualType, 8> Layers{T};
  while (const auto *Sugar = dyn_cast<SugarType>(Layers.back().type()))
    Layers.push_back(Sugar->Underlying);
  return Layers;
}

/// One layer of sugar that both \p A and \p B have over \p Common, or null.
static QualType commonLayer(Context &Ctx, QualType A, QualType B, QualType Common) {
  if (A.type() == B.type())
    return A.type();
  const auto *First = dyn_cast<TypedefType>(A.type()), *Second = dyn_cast<TypedefType>(B.type());
  if (First && Second && First->Declaration->First == Second->Declaration->First)
    return Ctx.typedefType(*cast<TypedefDecl>(First->Declaration->First));
  return isa<ParenType>(A.type()) && isa<ParenType>(B.type()) ? Ctx.parenthesised(Common)
                                                              : QualType();
}

QualType sysu::commonSpelling(Context &Ctx, QualType A, QualType B) {
  if (A == B)
    return A;
  auto First = layersOf(A), Second = layersOf(B);
  const Type *X = First.pop_back_val().type(), *Y = Second.pop_back_val().type();
  QualType Common = X;
  if (X != Y && X->isPointer())
    Common = Ctx.pointerTo(commonSpelling(Ctx, X->pointee(), Y->pointee()));
  else if (X != Y && isa<TagType>(X))
    Common = Ctx.writtenTagType(*cast<TagType>(X)->Declaration->first(), /*OwnsTag=*/false);

  for (; !First.empty() && !Second.empty(); First.pop_back(), Second.pop_back()) {
    QualType Layer = commonLayer(Ctx, First.back(), Second.back(), Common);
    if (!Layer)
      break;
    Common = Layer;
  }
  return Common.with(A.qualifiers() & ~Common.qualifiers());
}

QualType sysu::withoutQualifiers(Context &Ctx, QualType T) {
  if (!T->isArray() || !T.qualifiers())
    return T.qualifiers() ? T.unqualified() : T;
  return Ctx.withElement(*T->as<ArrayType>(), withoutQualifiers(Ctx, Ctx.elementOf(T)));
}

QualType sysu::valueTypeOf(QualType T) {
  return (T->isAtomic() ? T->as<AtomicType>()->Value : T).unqualified();
}

QualType sysu::promotedType(const Context &Ctx, QualType T) {
  BuiltinKind Kind = T->builtinKind();
  if (Kind >= BuiltinKind::Bool && Kind < BuiltinKind::Int)
    return Ctx.intType();
  const auto *Enum = dyn_cast<EnumType>(T->Canonical.type());
  const TagDecl *Definition = Enum ? Enum->Declaration->definition() : nullptr;
  return Definition ? cast<EnumDecl>(Definition)->PromotionType : QualType();
}

QualType sysu::promotedArgumentType(const Context &Ctx, QualType T) {
  if (T->builtinKind() == BuiltinKind::Float)
    return Ctx.builtin(BuiltinKind::Double);
  QualType Promoted = promotedType(Ctx, T);
  return Promoted ? Promoted : T;
}

QualType sysu::commonIntegerType(const Context &Ctx, QualType A, QualType B) {
  // Each signed kind comes just before the unsigned one of its rank.
  QualType Higher = A->arithmeticKind() >= B->arithmeticKind() ? A : B;
  QualType Lower = Higher == A ? B : A;
  if (!Higher->isSignedInteger() || Lower->isSignedInteger() ||
      Ctx.sizeOf(Higher) > Ctx.sizeOf(Lower))
    return Higher;
  return Ctx.builtin(static_cast<BuiltinKind>(static_cast<unsigned>(Higher->arithmeticKind()) + 1));
}
