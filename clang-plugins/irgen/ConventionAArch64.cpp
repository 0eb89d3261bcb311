// The AArch64 calling convention (AAPCS64, 6.8 and appendix 14).
//
// A value made of up to four floating numbers of one type takes a vector register for each. Any
// other takes one or two integer registers, or, past 16 bytes, is passed by address. The back end
// keeps an LLVM array together, in registers or on the stack, so no registers are counted here.

#include "irgen/Builder.h"
#include "irgen/Convention.h"

namespace sysu::irgen {
namespace {

constexpr unsigned MostMembers = 4;

class AArch64Convention final : public Convention {
public:
  using Convention::Convention;
  Address nextArgument(Builder &B, Value *List, QualType T) override;

private:
  Passing result(QualType T, Registers &Taken) override { return argument(T, true, Taken); }
  Passing argument(QualType T, bool IsNamed, Registers &Taken) override;

  llvm::ArrayType *homogeneous(QualType T) const;
  Align slotAlignment(QualType T) const;
  Value *gather(Builder &B, Value *Saved, llvm::ArrayType *Members) const;
};

/// Where a va_list keeps its pointers, and its negative offsets from the saved registers' tops.
enum ListField : uint64_t {
  StackArea = 0,
  IntegerTop = 8,
  VectorTop = 16,
  IntegerOffset = 24,
  VectorOffset = 28
};

} // namespace

static bool hasEmptyArray(const Context &Graph, QualType T) {
  if (T->isArray())
    return Graph.sizeOf(T) == 0 || hasEmptyArray(Graph, Graph.elementOf(T));
  return T->isRecord() && llvm::any_of(T->record()->Fields, [&](const FieldDecl *Field) {
           return hasEmptyArray(Graph, Field->Ty);
         });
}

/// \p T as an array of floating numbers, if that is all that it is.
llvm::ArrayType *AArch64Convention::homogeneous(QualType T) const {
  uint64_t Size = Graph.sizeOf(T), MemberSize = 0, Covered = 0;
  llvm::Type *Member = nullptr;
  auto Matches = [&](const Leaf &Scalar) {
    if (Scalar.BitField && Scalar.BitField->Width == 0)
      return true;
    if (!Scalar.Ty->isRealFloating() || (Member && Member != Types.inMemory(Scalar.Ty)))
      return false;
    Member = Types.inMemory(Scalar.Ty);
    MemberSize = Graph.sizeOf(Scalar.Ty);
    if (Scalar.Offset == Covered)
      Covered += MemberSize;
    return Size <= MostMembers * MemberSize;
  };
  if (!forEachLeaf(T, Matches) || !Member || Covered != Size || hasEmptyArray(Graph, T))
    return nullptr;
  return llvm::ArrayType::get(Member, Size / MemberSize);
}

/// 8 or 16. A record's members decide it, and not an `aligned` on the record itself.
Align AArch64Convention::slotAlignment(QualType T) const {
  auto IsWide = [&](const FieldDecl *Field) { return Graph.alignOf(*Field) >= 16; };
  bool Wide = T->isRecord() ? llvm::any_of(T->record()->Fields, IsWide) : Graph.alignOf(T) >= 16;
  return Align(Wide ? 16 : 8);
}

Passing AArch64Convention::argument(QualType T, bool IsNamed, Registers &Taken) {
  if (!isComposite(T))
    return {Passing::Direct};
  if (isAllPadding(T))
    return {Passing::Ignored};
  if (llvm::ArrayType *Members = homogeneous(T))
    return {Passing::InPieces, {{Members}}, slotAlignment(T)};
  if (Graph.sizeOf(T) > 16)
    return {Passing::ByAddress};
  return inWords(T, slotAlignment(T) == 16);
}

/// Packs the members, each of which was saved in 16 bytes.
Value *AArch64Convention::gather(Builder &B, Value *Saved, llvm::ArrayType *Members) const {
  Address Whole = B.allocate(Members, Align(16));
  llvm::Type *Member = Members->getElementType();
  for (uint64_t I = 0; I != Members->getNumElements(); ++I)
    B.store(B.load(Member, B.offset({Saved, Align(16)}, 16 * I)),
            B.offset(Whole, I * Member->getScalarSizeInBits() / 8));
  return Whole.Pointer;
}

Address AArch64Convention::nextArgument(Builder &B, Value *ListPointer, QualType T) {
  if (isAllPadding(T))
    return B.allocate(Types.inMemory(T), Types.alignOf(T));
  Address List{ListPointer, Align(8)};
  llvm::ArrayType *Members = homogeneous(T);
  bool IsByAddress = !Members && Graph.sizeOf(T) > 16;
  uint64_t Size = IsByAddress ? 8 : llvm::alignTo(Graph.sizeOf(T), 8);
  Align Alignment = IsByAddress ? Align(8) : slotAlignment(T);

  // Once an argument has not fitted, the offset stays positive.
  Address Cursor = B.offset(List, Members ? VectorOffset : IntegerOffset);
  BasicBlock *Try = B.newBlock("vaarg.try"), *Saved = B.newBlock("vaarg.saved");
  BasicBlock *Stack = B.newBlock("vaarg.stack");
  Merge End(B, "vaarg.end");
  Value *Offset = B.load(B.getInt32Ty(), Cursor);
  B.branch(B.CreateIsNeg(Offset), Try, Stack);

  B.enter(Try);
  if (!Members && Size == 16 && Alignment == 16)
    Offset = B.CreateAnd(B.CreateAdd(Offset, B.getInt32(15)), B.getInt32(~15U));
  Value *After = B.CreateAdd(Offset, B.getInt32(Members ? 16 * Members->getNumElements() : Size));
  B.store(After, Cursor);
  B.branch(B.CreateICmpSLE(After, B.getInt32(0)), Saved, Stack);

  B.enter(Saved);
  Value *Top = B.load(B.getPtrTy(), B.offset(List, Members ? VectorTop : IntegerTop));
  Value *First = B.CreatePtrAdd(Top, B.CreateSExt(Offset, B.getInt64Ty()));
  End.arrive(Members && Members->getNumElements() > 1 ? gather(B, First, Members) : First);

  B.enter(Stack);
  Address Slot{End.finish(nextOnStack(B, B.offset(List, StackArea), Size, Alignment)), Align(8)};
  return IsByAddress ? Address{B.load(B.getPtrTy(), Slot), Types.alignOf(T)} : Slot;
}

std::unique_ptr<Convention> createAArch64Convention(const Context &Graph, TypeLowering &Types) {
  return std::make_unique<AArch64Convention>(Graph, Types);
}

} // namespace sysu::irgen
