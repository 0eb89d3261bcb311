// The x86-64 System V calling convention (psABI 3.2.3 and 3.5.7).
//
// Each 8 bytes of a value of up to 16 get a class from the scalars in them, and go in a register of
// that class. If the registers left do not hold the whole value, all of it goes on the stack.

#include "irgen/Builder.h"
#include "irgen/Convention.h"

#include <array>

namespace sysu::irgen {
namespace {

constexpr unsigned IntegerRegisters = 6, VectorRegisters = 8;

enum class Class : uint8_t { None, Integer, SSE, SSEUp, X87, X87Up, Memory };

struct Eightbyte {
  Class Kind = Class::None;
  /// The bytes up to the last that holds data.
  unsigned Used = 0;
  bool HoldsOnlyPointers = true;

  void add(Class Other, unsigned End, bool IsPointer) {
    Kind = merged(Kind, Other);
    Used = std::max(Used, End);
    HoldsOnlyPointers &= IsPointer;
  }

  static Class merged(Class A, Class B) {
    if (A == B || A == Class::None)
      return B;
    if (A != Class::Memory && (A == Class::Integer || B == Class::Integer))
      return Class::Integer;
    return A >= Class::X87 || B >= Class::X87 ? Class::Memory : Class::SSE;
  }
};

using Eightbytes = std::array<Eightbyte, 2>;

class X86Convention final : public Convention {
public:
  using Convention::Convention;
  Address nextArgument(Builder &B, Value *List, QualType T) override;

private:
  Passing result(QualType T, Registers &Taken) override;
  Passing argument(QualType T, bool IsNamed, Registers &Taken) override;

  bool hasMisalignedField(QualType T, uint64_t Offset) const;
  void addLeaf(Eightbytes &Classes, const Leaf &Scalar) const;
  std::optional<SmallVector<Piece, 2>> split(QualType T) const;
  llvm::Type *carrier(const Eightbyte &Part, Class Next) const;
  Address nextInRegisters(Builder &B, Address List, QualType T, ArrayRef<Piece> Pieces) const;
};

/// Where a va_list keeps its offsets into the saved registers, and its two pointers.
enum ListField : uint64_t { IntegerOffset = 0, VectorOffset = 4, StackArea = 8, SavedArea = 16 };

} // namespace

bool X86Convention::hasMisalignedField(QualType T, uint64_t Offset) const {
  const RecordDecl *Record = Graph.baseElementOf(T)->record();
  return Offset % Graph.alignOf(T.canonical()) ||
         (Record && Graph.sizeOf(T) && llvm::any_of(Record->Fields, [&](const FieldDecl *Field) {
            return !Field->isBitField() &&
                   hasMisalignedField(Field->Ty, Offset + Field->BitOffset / 8);
          }));
}

void X86Convention::addLeaf(Eightbytes &Classes, const Leaf &Scalar) const {
  const FieldDecl *Bits = Scalar.BitField;
  if (Bits && Bits->isUnnamedBitField())
    return;
  uint64_t Size =
      Bits ? llvm::divideCeil(Bits->BitOffset % 8 + Bits->Width, 8) : Graph.sizeOf(Scalar.Ty);
  Class Low = Class::Integer, High = Class::Integer;
  if (Scalar.Ty->builtinKind() == BuiltinKind::LongDouble)
    Low = Class::X87, High = Class::X87Up;
  else if (Scalar.Ty->isRealFloating())
    Low = Class::SSE, High = Class::SSEUp;

  uint64_t End = Scalar.Offset + Size;
  if (Scalar.Offset < 8)
    Classes[0].add(Low, std::min<uint64_t>(End, 8), Scalar.Ty->isPointer());
  if (End > 8)
    Classes[1].add(Scalar.Offset < 8 ? High : Low, End - 8, Scalar.Ty->isPointer());
}

llvm::Type *X86Convention::carrier(const Eightbyte &Part, Class Next) const {
  if (Part.HoldsOnlyPointers)
    return llvm::PointerType::getUnqual(LLVM);
  if (Part.Kind == Class::Integer)
    return llvm::Type::getIntNTy(LLVM, 8 * llvm::bit_ceil(Part.Used));
  if (Part.Kind == Class::X87)
    return llvm::Type::getX86_FP80Ty(LLVM);
  if (Next == Class::SSEUp)
    return llvm::Type::getFP128Ty(LLVM);
  return Part.Used <= 4 ? llvm::Type::getFloatTy(LLVM) : llvm::Type::getDoubleTy(LLVM);
}

/// One piece for each register that \p T needs; nothing if its class is MEMORY.
std::optional<SmallVector<Piece, 2>> X86Convention::split(QualType T) const {
  if (Graph.sizeOf(T) > 16 || (T->isRecord() && T->record()->HasFlexibleArray) ||
      hasMisalignedField(T, 0))
    return std::nullopt;
  Eightbytes Classes;
  forEachLeaf(T, [&](const Leaf &Scalar) {
    addLeaf(Classes, Scalar);
    return true;
  });
  auto &[Low, High] = Classes;
  if (Low.Kind == Class::Memory || High.Kind == Class::Memory ||
      (Low.Kind == Class::X87) != (High.Kind == Class::X87Up))
    return std::nullopt;
  if (High.Kind == Class::SSEUp && Low.Kind != Class::SSE)
    High.Kind = Class::SSE;

  SmallVector<Piece, 2> Pieces;
  if (Low.Kind != Class::None)
    Pieces.push_back({carrier(Low, High.Kind), 0});
  if (High.Kind == Class::Integer || High.Kind == Class::SSE)
    Pieces.push_back({carrier(High, Class::None), 8});
  return Pieces;
}

Passing X86Convention::result(QualType T, Registers &Taken) {
  if (!isComposite(T))
    return promoted(T);
  if (partOf(T)->builtinKind() == BuiltinKind::LongDouble) {
    llvm::Type *Part = Types.inMemory(partOf(T));
    return {Passing::InPieces, {{Part, 0}, {Part, 16}}};
  }
  if (auto Pieces = split(T))
    return {Pieces->empty() ? Passing::Ignored : Passing::InPieces, *Pieces};
  ++Taken.Integer;
  return {Passing::ByAddress};
}

static bool isOnX87Stack(const Piece &P) { return P.Ty->isX86_FP80Ty(); }
static bool isInVectorRegister(const Piece &P) { return P.Ty->isFloatingPointTy(); }

Passing X86Convention::argument(QualType T, bool IsNamed, Registers &Taken) {
  auto Pieces = split(T);
  if (Pieces && llvm::none_of(*Pieces, isOnX87Stack)) {
    unsigned Vectors = llvm::count_if(*Pieces, isInVectorRegister);
    Registers After{Taken.Integer + static_cast<unsigned>(Pieces->size()) - Vectors,
                    Taken.Floating + Vectors};
    if (After.Integer <= IntegerRegisters && After.Floating <= VectorRegisters) {
      Taken = After;
      if (isComposite(T))
        return {Pieces->empty() ? Passing::Ignored : Passing::InPieces, *Pieces};
    }
  }
  // The back end itself puts a scalar on the stack.
  if (!isComposite(T))
    return promoted(T);
  return {Passing::OnStack, {}, std::max(Types.alignOf(T), Align(8))};
}

/// Gathers the pieces from where the prologue saved the argument registers.
Address X86Convention::nextInRegisters(Builder &B, Address List, QualType T,
                                       ArrayRef<Piece> Pieces) const {
  Value *Saved = B.load(B.getPtrTy(), B.offset(List, SavedArea));
  auto Next = [&](const Piece &P) -> Address {
    Address Cursor = B.offset(List, isInVectorRegister(P) ? VectorOffset : IntegerOffset);
    Value *Offset = B.load(B.getInt32Ty(), Cursor);
    B.store(B.CreateAdd(Offset, B.getInt32(isInVectorRegister(P) ? 16 : 8)), Cursor);
    return {B.CreateInBoundsPtrAdd(Saved, B.CreateZExt(Offset, B.getInt64Ty())), Align(8)};
  };
  if (Pieces.size() == 1 && Graph.sizeOf(T) <= 8)
    return Next(Pieces.front());
  Address Whole = B.allocate(Types.bytes(16), Align(16));
  for (const Piece &P : Pieces)
    B.store(B.load(P.Ty, Next(P)), B.offset(Whole, P.Offset));
  return Whole;
}

Address X86Convention::nextArgument(Builder &B, Value *ListPointer, QualType T) {
  Address List{ListPointer, Align(8)};
  auto OnStack = [&] {
    return nextOnStack(B, B.offset(List, StackArea), Graph.sizeOf(T), Types.alignOf(T));
  };
  Registers Needed;
  argument(T, false, Needed);
  auto Pieces = split(T);
  if (!Pieces || llvm::any_of(*Pieces, isOnX87Stack))
    return {OnStack(), Align(8)};

  auto HasRoom = [&](ListField Field, unsigned Limit) {
    return B.CreateICmpULE(B.load(B.getInt32Ty(), B.offset(List, Field)), B.getInt32(Limit));
  };
  Value *Fits = HasRoom(IntegerOffset, 8 * (IntegerRegisters - Needed.Integer));
  if (Needed.Floating)
    Fits = B.CreateAnd(Fits, HasRoom(VectorOffset, 8 * IntegerRegisters +
                                                       16 * (VectorRegisters - Needed.Floating)));
  BasicBlock *Saved = B.newBlock("vaarg.saved"), *Stack = B.newBlock("vaarg.stack");
  Merge End(B, "vaarg.end");
  B.branch(Fits, Saved, Stack);
  B.enter(Saved);
  End.arrive(nextInRegisters(B, List, T, *Pieces).Pointer);
  B.enter(Stack);
  return {End.finish(OnStack()), Align(8)};
}

std::unique_ptr<Convention> createX86Convention(const Context &Graph, TypeLowering &Types) {
  return std::make_unique<X86Convention>(Graph, Types);
}

} // namespace sysu::irgen
