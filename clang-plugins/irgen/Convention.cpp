#include "irgen/Convention.h"

#include "basic/Target.h"
#include "irgen/Builder.h"

namespace sysu::irgen {

using llvm::Attribute;

std::unique_ptr<Convention> Convention::create(const Context &Graph, TypeLowering &Types) {
  switch (Graph.Machine.arch()) {
  case Arch::X86_64:
    return createX86Convention(Graph, Types);
  case Arch::AArch64:
    return createAArch64Convention(Graph, Types);
  case Arch::RISCV64:
    return createRISCVConvention(Graph, Types);
  }
  llvm_unreachable("unknown architecture");
}

Convention::Convention(const Context &Graph, TypeLowering &Types)
    : Graph(Graph), Types(Types), LLVM(Types.inMemory(Graph.intType())->getContext()) {}

const Signature &Convention::signature(const FunctionType &Function) {
  std::unique_ptr<Signature> &Known = Signatures[Function.Canonical.type()];
  if (!Known) {
    const auto *Prototype = dyn_cast<FunctionProtoType>(&Function);
    ArrayRef<QualType> Parameters = Prototype ? Prototype->Parameters : ArrayRef<QualType>();
    Known = std::make_unique<Signature>(signature(Function.Result, Parameters, Parameters.size(),
                                                  !Prototype || Prototype->IsVariadic));
  }
  return *Known;
}

Passing Convention::classify(QualType T, llvm::function_ref<Passing(QualType)> Rule) const {
  T = withoutAtomic(T)->Canonical.type();
  Passing P = T->isIncomplete() || Graph.sizeOf(T) == 0 ? Passing() : Rule(T);
  // A transparent union that travels as its first member.
  if (P.How == Passing::Direct && T->isRecord())
    P = {Passing::InPieces, {{Types.inMemory(T->record()->Fields.front()->Ty)}}, {}, P.Extension};
  P.Ty = T;
  return P;
}

llvm::AttributeSet Convention::describe(const Passing &P, bool IsResult) const {
  llvm::AttrBuilder Facts(LLVM);
  if (P.Extension != Attribute::None)
    Facts.addAttribute(P.Extension);
  if (P.How == Passing::Direct && !IsResult)
    Facts.addAttribute(Attribute::NoUndef);
  else if (P.How == Passing::InPieces && !IsResult)
    Facts.addStackAlignmentAttr(P.StackAlignment);
  else if (P.How == Passing::OnStack)
    Facts.addByValAttr(Types.inMemory(P.Ty)).addAlignmentAttr(P.StackAlignment);
  else if (P.How == Passing::ByAddress)
    Facts.addAttribute(Attribute::NoAlias).addAlignmentAttr(Types.alignOf(P.Ty));
  if (P.How == Passing::ByAddress && IsResult)
    Facts.addStructRetAttr(Types.inMemory(P.Ty));
  return llvm::AttributeSet::get(LLVM, Facts);
}

static QualType throughTransparentUnion(QualType T) {
  const RecordDecl *Union = T->record();
  bool IsTransparent = Union && Union->IsUnion && findAttr(*Union, AttrKind::TransparentUnion);
  return IsTransparent ? Union->Fields.front()->Ty->Canonical.type() : T;
}

Signature Convention::signature(QualType Result, ArrayRef<QualType> Arguments, size_t Named,
                                bool IsVariadic) {
  Signature S;
  Registers Taken;
  SmallVector<llvm::Type *, 8> Parameters;
  SmallVector<llvm::AttributeSet, 8> Facts;
  llvm::Type *Pointer = llvm::PointerType::getUnqual(LLVM), *Returned = llvm::Type::getVoidTy(LLVM);

  S.Result = classify(Result, [&](QualType T) { return result(T, Taken); });
  llvm::AttributeSet ResultFacts = describe(S.Result, true);
  if (S.Result.How == Passing::ByAddress) {
    Parameters.push_back(Pointer);
    Facts.push_back(std::exchange(ResultFacts, {}));
  } else if (S.Result.How == Passing::Direct) {
    Returned = Types.asValue(Result);
  } else if (ArrayRef<Piece> Pieces = S.Result.Pieces; !Pieces.empty()) {
    Returned =
        Pieces.size() == 1 ? Pieces[0].Ty : llvm::StructType::get(Pieces[0].Ty, Pieces[1].Ty);
  }

  size_t Declared = Parameters.size();
  for (QualType Argument : Arguments) {
    bool IsNamed = S.Arguments.size() < Named;
    Passing &P = S.Arguments.emplace_back(classify(Argument, [&](QualType T) {
      return argument(throughTransparentUnion(T), IsNamed, Taken);
    }));
    P.Index = Parameters.size();
    for (const Piece &Each : P.Pieces)
      Parameters.push_back(Each.Ty);
    if (P.How != Passing::Ignored && P.How != Passing::InPieces)
      Parameters.push_back(P.How == Passing::Direct ? Types.asValue(P.Ty) : Pointer);
    Facts.resize(Parameters.size(), describe(P, false));
    if (IsNamed)
      Declared = Parameters.size();
  }

  S.Ty = llvm::FunctionType::get(Returned, ArrayRef(Parameters).take_front(Declared), IsVariadic);
  auto NoUnwind = llvm::AttributeSet::get(LLVM, {Attribute::get(LLVM, Attribute::NoUnwind)});
  S.Attributes = llvm::AttributeList::get(LLVM, NoUnwind, ResultFacts, Facts);
  return S;
}

Passing Convention::promoted(QualType T) const {
  if (!T->isInteger() || Graph.sizeOf(T) >= 4)
    return {Passing::Direct};
  return {.How = Passing::Direct,
          .Extension = T->isSignedInteger() ? Attribute::SExt : Attribute::ZExt};
}

Passing Convention::inWords(QualType T, bool IsAlignedPair) const {
  llvm::Type *Word = llvm::Type::getInt64Ty(LLVM);
  if (Graph.sizeOf(T) <= 8)
    return {Passing::InPieces, {{Word}}};
  if (IsAlignedPair)
    return {Passing::InPieces, {{llvm::Type::getInt128Ty(LLVM)}}};
  return {Passing::InPieces, {{llvm::ArrayType::get(Word, 2)}}};
}

bool Convention::isAllPadding(QualType T) const {
  const RecordDecl *Record = Graph.baseElementOf(T)->record();
  return Graph.sizeOf(T) == 0 ||
         (Record && llvm::all_of(Record->Fields, [&](const FieldDecl *Field) {
            return Field->isUnnamedBitField() || isAllPadding(Field->Ty);
          }));
}

bool Convention::forEachLeaf(const Leaf &Part, llvm::function_ref<bool(const Leaf &)> Visit) const {
  QualType T = withoutAtomic(Part.Ty);
  if (isAllPadding(T))
    return true;
  if (const RecordDecl *Record = T->record())
    return llvm::all_of(Record->Fields, [&](const FieldDecl *Field) {
      return forEachLeaf({Field->Ty, Part.Offset + Field->BitOffset / 8,
                          Field->isBitField() ? Field : nullptr, Part.IsInUnion || Record->IsUnion},
                         Visit);
    });
  if (!T->isArray() && !T->isComplex())
    return Visit({T, Part.Offset, Part.BitField, Part.IsInUnion});
  QualType Element = T->isArray() ? Graph.elementOf(T) : partOf(T);
  for (uint64_t At = 0, Size = Graph.sizeOf(T); At < Size; At += Graph.sizeOf(Element))
    if (!forEachLeaf({Element, Part.Offset + At, nullptr, Part.IsInUnion}, Visit))
      return false;
  return true;
}

Value *Convention::nextOnStack(Builder &B, Address Cursor, uint64_t Size, Align Alignment) {
  Value *Slot = B.load(B.getPtrTy(), Cursor);
  if (Alignment > 8)
    Slot = B.CreateIntrinsic(
        llvm::Intrinsic::ptrmask, {B.getPtrTy(), B.getInt64Ty()},
        {B.CreatePtrAdd(Slot, B.getInt64(Alignment.value() - 1)), B.getInt64(-Alignment.value())});
  B.store(B.CreatePtrAdd(Slot, B.getInt64(llvm::alignTo(Size, 8))), Cursor);
  return Slot;
}

} // namespace sysu::irgen
