// Walking the types of debug records.

#include "tac/SourceTypes.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DerivedTypes.h"

using namespace llvm;

namespace sysu::tac {
namespace {

bool hasTag(const DIType *T, dwarf::Tag Tag) { return T && T->getTag() == Tag; }

const DIType *withoutSugar(const DIType *T) {
  while (isa_and_present<DIDerivedType>(T) && !hasTag(T, dwarf::DW_TAG_pointer_type))
    T = cast<DIDerivedType>(T)->getBaseType();
  return T;
}

/// Null unless \p T is an array.
const DICompositeType *asArray(const DIType *T) {
  T = withoutSugar(T);
  return hasTag(T, dwarf::DW_TAG_array_type) ? cast<DICompositeType>(T) : nullptr;
}

uint64_t sizeOf(const DIType *T) {
  T = withoutSugar(T);
  return T ? T->getSizeInBits() / 8 : 0;
}

/// Of several that cover \p Offset, as in a union, prefers one with elements of \p Size bytes.
const DIDerivedType *memberCovering(const DICompositeType &Record, uint64_t Offset, uint64_t Size) {
  const DIDerivedType *Found = nullptr;
  for (const DINode *Node : Record.getElements()) {
    const auto *Field = dyn_cast_if_present<DIDerivedType>(Node);
    if (!hasTag(Field, dwarf::DW_TAG_member) || Field->isBitField())
      continue;
    uint64_t Start = Field->getOffsetInBits() / 8;
    if (Offset < Start || Offset - Start >= sizeOf(Field->getBaseType()))
      continue;
    if (elementSize(Field->getBaseType()) == Size)
      return Field;
    Found = Found ? Found : Field;
  }
  return Found;
}

std::string sourceTypeName(const DIType *T) {
  if (!T)
    return "void";
  if (const auto *Derived = dyn_cast<DIDerivedType>(T); Derived && T->getName().empty())
    return sourceTypeName(Derived->getBaseType()) +
           (hasTag(T, dwarf::DW_TAG_pointer_type) ? "*" : "");
  if (const DICompositeType *Array = asArray(T))
    return sourceTypeName(Array->getBaseType());
  if (isa<DISubroutineType>(T))
    return "function";
  StringRef Keyword = hasTag(T, dwarf::DW_TAG_structure_type)     ? "struct "
                      : hasTag(T, dwarf::DW_TAG_union_type)       ? "union "
                      : hasTag(T, dwarf::DW_TAG_enumeration_type) ? "enum "
                                                                  : "";
  return StringRef((Keyword + T->getName()).str()).rtrim().str();
}

} // namespace

const DIType *elementOf(const DIType *T) {
  while (const DICompositeType *Array = asArray(T))
    T = Array->getBaseType();
  return withoutSugar(T);
}

const DIType *pointeeOf(const DIType *T) {
  T = elementOf(T);
  return hasTag(T, dwarf::DW_TAG_pointer_type) ? cast<DIDerivedType>(T)->getBaseType() : nullptr;
}

uint64_t elementSize(const DIType *T) { return sizeOf(elementOf(T)); }

bool holdsRecords(const DIType *T) {
  T = elementOf(T);
  return (hasTag(T, dwarf::DW_TAG_structure_type) || hasTag(T, dwarf::DW_TAG_union_type)) &&
         sizeOf(T) != 0;
}

std::optional<Member> findMember(const DIType *Record, uint64_t Offset, uint64_t Size,
                                 bool IntoArrays) {
  Member Found{"", elementOf(Record)};
  auto HasArrived = [&] {
    return Offset == 0 && (Size == 0 || elementSize(Found.Ty) == Size) &&
           !(IntoArrays && (asArray(Found.Ty) || holdsRecords(Found.Ty)));
  };
  while (!HasArrived()) {
    if (uint64_t Step = elementSize(Found.Ty); Step && asArray(Found.Ty)) {
      Found = {Found.Path + "[" + utostr(Offset / Step) + "]", elementOf(Found.Ty)};
      Offset %= Step;
      continue;
    }
    const DIDerivedType *Field =
        holdsRecords(Found.Ty)
            ? memberCovering(*cast<DICompositeType>(elementOf(Found.Ty)), Offset, Size)
            : nullptr;
    if (!Field)
      return std::nullopt;
    if (!Field->getName().empty())
      Found.Path += (Found.Path.empty() ? "" : ".") + Field->getName().str();
    Found.Ty = Field->getBaseType();
    Offset -= Field->getOffsetInBits() / 8;
  }
  return Found.Path.empty() ? std::nullopt : std::optional(Found);
}

SmallVector<uint64_t, 2> shapeOf(const Variable &V) {
  SmallVector<uint64_t, 2> Bounds;
  // A variable-length array is held by a pointer.
  if (!V.Ty->isAggregateType())
    return Bounds;
  if (!V.Debug) {
    for (Type *Ty = V.Ty; Ty->isArrayTy(); Ty = Ty->getArrayElementType())
      Bounds.push_back(Ty->getArrayNumElements());
    return Bounds;
  }
  for (const auto *Array = asArray(V.Debug->getType()); Array;
       Array = asArray(Array->getBaseType()))
    for (const DINode *Node : Array->getElements())
      if (const auto *Range = dyn_cast_if_present<DISubrange>(Node))
        if (const auto *Count = dyn_cast_if_present<ConstantInt *>(Range->getCount()))
          Bounds.push_back(Count->getZExtValue());
  return Bounds;
}

std::string elementTypeName(const Variable &V) {
  if (V.Debug)
    return sourceTypeName(V.Debug->getType()) +
           (asArray(V.Debug->getType()) && V.Ty->isPointerTy() ? "*" : "");
  Type *Ty = V.Ty;
  while (Ty->isArrayTy())
    Ty = Ty->getArrayElementType();
  return typeName(Ty);
}

std::string typeName(Type *Ty) {
  for (auto [Bits, Name] :
       {std::pair(1, "bool"), {8, "char"}, {16, "short"}, {32, "int"}, {64, "long"}})
    if (Ty->isIntegerTy(Bits))
      return Name;
  if (Ty->isPointerTy())
    return "pointer";
  if (Ty->isX86_FP80Ty() || Ty->isFP128Ty())
    return "long double";
  std::string Name;
  raw_string_ostream OS(Name);
  Ty->print(OS, /*IsForDebug=*/false, /*NoDetails=*/true);
  return StringRef(Name).ltrim('%').str();
}

} // namespace sysu::tac
