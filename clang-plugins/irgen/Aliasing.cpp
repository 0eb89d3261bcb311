#include "irgen/Aliasing.h"

#include "llvm/IR/MDBuilder.h"

namespace sysu::irgen {

// The nodes have Clang's names, so that its IR and ours agree when they are linked.
Aliasing::Aliasing(const Context &Graph, llvm::LLVMContext &LLVM)
    : LLVM(LLVM), IsEnabled(Graph.Language.OptLevel > 0 && Graph.Language.StrictAliasing) {
  if (!IsEnabled)
    return;
  llvm::MDBuilder MD(LLVM);
  Character =
      MD.createTBAAScalarTypeNode("omnipotent char", MD.createTBAARoot("Simple C/C++ TBAA"));
}

static bool isMayAlias(QualType T) {
  for (; const auto *Sugar = dyn_cast<SugarType>(T.type()); T = Sugar->Underlying)
    if (const auto *Typedef = dyn_cast<TypedefType>(Sugar))
      if (Typedef->Declaration->attr(AttrKind::MayAlias))
        return true;
  const auto *Tag = dyn_cast<TagType>(T.type());
  return Tag && findAttr(*Tag->Declaration, AttrKind::MayAlias);
}

/// One name for the types that may alias each other; empty for those that may alias anything.
static StringRef familyOf(QualType T) {
  if (T->isPointer())
    return "any pointer";
  using enum BuiltinKind;
  switch (BuiltinKind Kind = T->arithmeticKind()) {
  case None:
  case Char:
  case SChar:
  case UChar:
    return {};
  case UShort:
    return nameOf(Short);
  case UInt:
    return nameOf(Int);
  case ULong:
    return nameOf(Long);
  case ULongLong:
    return nameOf(LongLong);
  case UInt128:
    return nameOf(Int128);
  default:
    return nameOf(Kind);
  }
}

llvm::MDNode *Aliasing::scalarNode(QualType T) {
  StringRef Family = familyOf(T);
  return Family.empty() ? Character
                        : llvm::MDBuilder(LLVM).createTBAAScalarTypeNode(Family, Character);
}

/// Lists only the members through which a path can go.
llvm::MDNode *Aliasing::structNode(const RecordDecl &Record) {
  if (llvm::MDNode *Known = Structs.lookup(&Record))
    return Known;
  SmallVector<std::pair<llvm::MDNode *, uint64_t>, 16> Members;
  for (const FieldDecl *Field : Record.Fields) {
    const RecordDecl *Inner = Field->Ty->record();
    if (Inner && !Inner->IsUnion && Inner->Size)
      Members.emplace_back(structNode(*Inner), Field->BitOffset / 8);
    else if (Field->Ty->isScalar() && !Field->isBitField())
      Members.emplace_back(scalarNode(Field->Ty), Field->BitOffset / 8);
  }
  return Structs[&Record] = llvm::MDBuilder(LLVM).createTBAAStructTypeNode(Record.name(), Members);
}

AccessPath Aliasing::pathToMember(const Place &Record, const FieldDecl &Field) const {
  if (!IsEnabled || Record.Path.AliasesAll || Field.Parent->IsUnion || isMayAlias(Record.Ty))
    return {.AliasesAll = true};
  return {Record.Path.Outer ? Record.Path.Outer : Field.Parent,
          Record.Path.Offset + Field.BitOffset / 8};
}

llvm::MDNode *Aliasing::findTag(const Place &P) {
  if (P.Path.AliasesAll || P.Ty->isAtomic() || isMayAlias(P.Ty))
    return nullptr;
  const RecordDecl *Outer = P.Path.Outer;
  const void *Base = Outer ? static_cast<const void *>(Outer) : P.Ty->Canonical.type();
  llvm::MDNode *&Tag = Tags[{Base, P.Path.Offset}];
  if (!Tag) {
    llvm::MDNode *Scalar = scalarNode(P.Ty);
    Tag = llvm::MDBuilder(LLVM).createTBAAStructTagNode(Outer ? structNode(*Outer) : Scalar, Scalar,
                                                        P.Path.Offset);
  }
  return Tag;
}

} // namespace sysu::irgen
