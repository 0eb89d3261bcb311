// C's types in DWARF's terms. Typedefs keep their names; other sugar goes.

#include "irgen/DebugInfo.h"

#include "llvm/BinaryFormat/Dwarf.h"

namespace sysu::irgen {

using llvm::DINode;
using llvm::DIType;
namespace dwarf = llvm::dwarf;

static constexpr std::pair<Qualifier, dwarf::Tag> QualifierTags[] = {
    {Restrict, dwarf::DW_TAG_restrict_type},
    {Volatile, dwarf::DW_TAG_volatile_type},
    {Const, dwarf::DW_TAG_const_type}};

DIType *DebugInfo::type(QualType T) {
  if (auto Known = Described.find(T.bits()); Known != Described.end())
    return Known->second;
  DIType *Result = T.localQualifiers() ? type(T.type()) : unqualifiedType(*T.type());
  for (auto [Written, Tag] : QualifierTags)
    if (T.localQualifiers() & Written)
      Result = DI.createQualifiedType(Tag, Result);
  // A variable bound is described only once it has been evaluated.
  if (!T->IsVariablyModified)
    Described[T.bits()] = Result;
  return Result;
}

DIType *DebugInfo::unqualifiedType(const Type &T) {
  if (const auto *Typedef = dyn_cast<TypedefType>(&T)) {
    const TypedefDecl &D = *Typedef->Declaration;
    Position At = positionOf(D.Loc);
    if (!D.attr(AttrKind::NoDebug))
      return DI.createTypedef(type(Typedef->Underlying), D.name(), At.File, At.Line, nullptr);
  }
  if (const auto *Sugar = dyn_cast<SugarType>(&T))
    return type(Sugar->Underlying);
  if (const auto *Pointer = dyn_cast<PointerType>(&T))
    return DI.createPointerType(type(Pointer->Pointee), 64);
  if (const auto *Array = dyn_cast<ArrayType>(&T))
    return arrayType(*Array);
  if (const auto *Function = dyn_cast<FunctionType>(&T))
    return functionType(*Function);
  if (const auto *Tag = dyn_cast<TagType>(&T))
    return Tag == T.Canonical.type() ? tagType(*Tag) : type(T.Canonical);
  if (const auto *Atomic = dyn_cast<AtomicType>(&T))
    return DI.createQualifiedType(dwarf::DW_TAG_atomic_type, type(Atomic->Value));
  return T.isVoid() ? nullptr : basicType(T);
}

static dwarf::TypeKind encodingOf(const Type &T) {
  if (T.isComplex())
    return partOf(&T)->isInteger() ? dwarf::DW_ATE_lo_user : dwarf::DW_ATE_complex_float;
  if (T.isRealFloating())
    return dwarf::DW_ATE_float;
  if (T.isBool())
    return dwarf::DW_ATE_boolean;
  if (T.isCharacter())
    return T.isSignedInteger() ? dwarf::DW_ATE_signed_char : dwarf::DW_ATE_unsigned_char;
  return T.isSignedInteger() ? dwarf::DW_ATE_signed : dwarf::DW_ATE_unsigned;
}

DIType *DebugInfo::basicType(const Type &T) {
  StringRef Name = nameOf(partOf(&T)->builtinKind());
  return DI.createBasicType(((T.isComplex() ? "complex " : "") + Name).str(), 8 * Graph.sizeOf(&T),
                            encodingOf(T));
}

/// One type with a range for each dimension.
DIType *DebugInfo::arrayType(const ArrayType &Array) {
  SmallVector<llvm::Metadata *> Ranges;
  QualType Element = &Array;
  for (; const auto *Next = dyn_cast<ArrayType>(Element.type()); Element = Next->Element) {
    const auto *Fixed = dyn_cast<ConstantArrayType>(Next);
    const auto *Variable = dyn_cast<VariableArrayType>(Next);
    llvm::Metadata *Bound = Variable ? Bounds.lookup(Variable->Size) : nullptr;
    Ranges.push_back(Bound ? DI.getOrCreateSubrange(0, Bound)
                           : DI.getOrCreateSubrange(0, Fixed ? Fixed->Size : -1));
  }
  return DI.createArrayType(8 * Graph.sizeOf(&Array), 0, type(Element),
                            DI.getOrCreateArray(Ranges));
}

llvm::DISubroutineType *DebugInfo::functionType(const FunctionType &Function) {
  SmallVector<llvm::Metadata *> Parts = {type(Function.Result)};
  if (const auto *Prototype = dyn_cast<FunctionProtoType>(&Function)) {
    for (QualType Parameter : Prototype->Parameters)
      Parts.push_back(type(Parameter));
    if (Prototype->IsVariadic)
      Parts.push_back(DI.createUnspecifiedParameter());
  }
  return DI.createSubroutineType(DI.getOrCreateTypeArray(Parts));
}

static dwarf::Tag tagOf(const TagDecl &Tag) {
  const auto *Record = dyn_cast<RecordDecl>(&Tag);
  return !Record           ? dwarf::DW_TAG_enumeration_type
         : Record->IsUnion ? dwarf::DW_TAG_union_type
                           : dwarf::DW_TAG_structure_type;
}

DIType *DebugInfo::tagType(const TagType &Tag) {
  const TagDecl &D = *Tag.Declaration;
  if (const auto *Record = dyn_cast_if_present<RecordDecl>(D.definition()))
    return recordType(*Record, Tag);
  if (const auto *Enum = dyn_cast_if_present<EnumDecl>(D.definition()))
    return enumType(*Enum);
  Position At = positionOf(D.Loc);
  return DI.createForwardDecl(tagOf(D), D.name(), nullptr, At.File, At.Line);
}

DIType *DebugInfo::recordType(const RecordDecl &Record, const Type &Key) {
  Position At = positionOf(Record.Loc);
  // It exists before its members do, since they may point back at it.
  llvm::DICompositeType *Whole = llvm::MDNode::replaceWithDistinct(llvm::TempDICompositeType(
      DI.createReplaceableCompositeType(tagOf(Record), Record.name(), nullptr, At.File, At.Line, 0,
                                        8 * Record.Size, 0, DINode::FlagZero)));
  Described[QualType(&Key).bits()] = Whole;

  SmallVector<llvm::Metadata *, 16> Members;
  for (const FieldDecl *Field : Record.Fields) {
    if (Field->isUnnamedBitField())
      continue;
    auto [File, Line, Column] = positionOf(Field->Loc);
    uint64_t Bits = 8 * Graph.sizeOf(Field->Ty), Offset = Field->BitOffset;
    DIType *Ty = type(Field->Ty);
    Members.push_back(
        Field->isBitField()
            ? DI.createBitFieldMemberType(Whole, Field->name(), File, Line, Field->Width, Offset,
                                          llvm::alignDown(Offset, Bits), DINode::FlagZero, Ty)
            : DI.createMemberType(Whole, Field->name(), File, Line, Bits, 0, Offset,
                                  DINode::FlagZero, Ty));
  }
  DI.replaceArrays(Whole, DI.getOrCreateArray(Members));
  return Whole;
}

DIType *DebugInfo::enumType(const EnumDecl &Enum) {
  SmallVector<llvm::Metadata *, 16> Enumerators;
  for (const Decl *Member : Enum.Members)
    if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(Member))
      Enumerators.push_back(DI.createEnumerator(Enumerator->name(), Enumerator->Value,
                                                !Enum.IntegerType->isSignedInteger()));
  Position At = positionOf(Enum.Loc);
  return DI.createEnumerationType(nullptr, Enum.name(), At.File, At.Line,
                                  8 * Graph.sizeOf(Enum.IntegerType), 0,
                                  DI.getOrCreateArray(Enumerators), type(Enum.IntegerType));
}

} // namespace sysu::irgen
