// The RISC-V LP64D calling convention (psABI 2.1 and 2.2).
//
// A value made of one or two floating numbers, or of one and an integer, travels as those scalars
// while registers last. Any other, and whatever matches an ellipsis, takes one or two integer
// registers, or, past 16 bytes, is passed by address.

#include "irgen/Builder.h"
#include "irgen/Convention.h"

namespace sysu::irgen {
namespace {

/// Of each kind.
constexpr unsigned ArgumentRegisters = 8;

class RISCVConvention final : public Convention {
public:
  using Convention::Convention;
  Address nextArgument(Builder &B, Value *List, QualType T) override;

private:
  Passing result(QualType T, Registers &Taken) override;
  Passing argument(QualType T, bool IsNamed, Registers &Taken) override;

  bool flatten(QualType T, SmallVector<Piece, 2> &Pieces) const;
};

} // namespace

/// Lists the scalars of \p T, if there are at most two and each fits a register.
bool RISCVConvention::flatten(QualType T, SmallVector<Piece, 2> &Pieces) const {
  if (T->isRecord() && T->record()->HasFlexibleArray)
    return false;
  return forEachLeaf(T, [&](const Leaf &Scalar) {
    const FieldDecl *Bits = Scalar.BitField;
    if (Bits && Bits->Width == 0)
      return true;
    uint64_t Width = Bits ? Bits->Width : 8 * Graph.sizeOf(Scalar.Ty);
    if (Scalar.IsInUnion || Scalar.Ty->isPointer() || Width > 64 || Pieces.size() == 2)
      return false;
    llvm::Type *Ty =
        Bits ? llvm::Type::getIntNTy(LLVM, llvm::alignTo(Width, 8)) : Types.inMemory(Scalar.Ty);
    Pieces.push_back({Ty, Scalar.Offset});
    return true;
  });
}

Passing RISCVConvention::argument(QualType T, bool IsNamed, Registers &Taken) {
  SmallVector<Piece, 2> Pieces;
  if (IsNamed && flatten(T, Pieces)) {
    unsigned Floats = llvm::count_if(Pieces, [](Piece P) { return P.Ty->isFloatingPointTy(); });
    unsigned Integers = Pieces.size() - Floats;
    if (Floats && Taken.Floating + Floats <= ArgumentRegisters &&
        (!Integers || Taken.Integer < ArgumentRegisters)) {
      Taken.Floating += Floats;
      Taken.Integer += Integers;
      return isComposite(T) ? Passing{Passing::InPieces, Pieces} : Passing{Passing::Direct};
    }
  }

  // Only named arguments look at the count, so the pair that an unnamed one may skip to is left
  // out.
  uint64_t Size = Graph.sizeOf(T);
  Taken.Integer += Size > 8 && Size <= 16 ? 2 : 1;
  if (Size > 16)
    return {Passing::ByAddress};
  if (isComposite(T))
    return inWords(T, Graph.alignOf(T) == 16);
  // Even an unsigned 32-bit integer is sign-extended.
  if (T->isInteger() && Size == 4)
    return {.How = Passing::Direct, .Extension = llvm::Attribute::SExt};
  return promoted(T);
}

Passing RISCVConvention::result(QualType T, Registers &Taken) {
  Registers AsFirstArgument;
  Passing P = argument(T, true, AsFirstArgument);
  Taken.Integer += P.How == Passing::ByAddress;
  return P;
}

/// The prologue saves the registers just below the arguments on the stack, so one pointer walks
/// all.
Address RISCVConvention::nextArgument(Builder &B, Value *List, QualType T) {
  Address Cursor{List, Align(8)};
  if (Graph.sizeOf(T) <= 16)
    return {nextOnStack(B, Cursor, Graph.sizeOf(T), Types.alignOf(T)), Align(8)};
  return {B.load(B.getPtrTy(), {nextOnStack(B, Cursor, 8, Align(8)), Align(8)}), Types.alignOf(T)};
}

std::unique_ptr<Convention> createRISCVConvention(const Context &Graph, TypeLowering &Types) {
  return std::make_unique<RISCVConvention>(Graph, Types);
}

} // namespace sysu::irgen
