// Guesses a formula from a few of a word's values, then proves it on the diagrams.

#include "loop/arith/BitFormula.h"

using namespace llvm;
using namespace sysu;

namespace {

using Bit = Diagrams::Bit;
using Word = Diagrams::Word;

/// A function of two bits x and y, as a truth table indexed by 2y + x.
enum Table : unsigned { JustX = 0b1010, XAndY = 0b1000, XXorY = 0b0110 };

/// Bit j of a word is Operation on bit Offset + j of the inputs, or Offset - j if Reversed.
struct Placement {
  unsigned Operation;
  int Offset;
  bool Reversed;
};

} // namespace

BitInputs::BitInputs(Diagrams &D, unsigned Width, unsigned FreeBits)
    : X(Width, Diagrams::Zero), Y(Width, Diagrams::Zero) {
  for (unsigned Position = 0; Position < FreeBits; ++Position) {
    X[Position] = D.variable(2 * Position);
    Y[Position] = D.variable(2 * Position + 1);
  }
}

static Bit applyTable(unsigned Operation, Bit X, Bit Y, Diagrams &D) {
  auto Row = [&](unsigned First) {
    return D.choose(X, Operation >> (First + 1) & 1, Operation >> First & 1);
  };
  return D.choose(Y, Row(2), Row(0));
}

/// As an exclusive or of 1, x, y and x & y, with the common `x | y` spelled as itself.
static Value *emitTable(unsigned Operation, Value *X, Value *Y, IRBuilder<> &Builder) {
  bool Inverted = Operation & 1;
  if (Inverted)
    Operation ^= 0b1111;
  bool HasX = Operation & 2, HasY = Operation & 4, HasBoth = popcount(Operation) % 2;
  Value *Result = nullptr;
  auto Toggle = [&](Value *Term) { Result = Result ? Builder.CreateXor(Result, Term) : Term; };
  if (HasX && HasY && HasBoth) {
    Toggle(Builder.CreateOr(X, Y));
  } else {
    if (HasX)
      Toggle(X);
    if (HasY)
      Toggle(Y);
    if (HasBoth)
      Toggle(Builder.CreateAnd(X, Y));
  }
  return Inverted ? Builder.CreateNot(Result) : Result;
}

static APInt valueAt(const Word &W, uint64_t X, uint64_t Y, const Diagrams &D) {
  APInt Value(W.size(), 0);
  for (auto [Position, B] : enumerate(W))
    Value.setBitVal(Position,
                    D.evaluate(B, [&](unsigned V) { return (V % 2 ? Y : X) >> V / 2 & 1; }));
  return Value;
}

static bool agree(const Word &A, const Word &B, Bit Domain, Diagrams &D) {
  return all_of(zip(A, B), [&](auto Pair) {
    return D.both(Domain, std::get<0>(Pair)) == D.both(Domain, std::get<1>(Pair));
  });
}

static BitFormula bitwiseFormula(Placement P, const APInt &Varying, const APInt &Ones) {
  return [=](Value *X, Value *Y, IRBuilder<> &Builder) {
    Value *Bits = emitTable(P.Operation, X, Y, Builder);
    int Down = P.Offset;
    if (P.Reversed) {
      Bits = Builder.CreateUnaryIntrinsic(Intrinsic::bitreverse, Bits);
      Down = int(X->getType()->getIntegerBitWidth()) - 1 - P.Offset;
    }
    Type *Ty = Builder.getIntNTy(Varying.getBitWidth());
    Bits = Down >= 0 ? Builder.CreateZExtOrTrunc(Builder.CreateLShr(Bits, Down), Ty)
                     : Builder.CreateShl(Builder.CreateZExtOrTrunc(Bits, Ty), -Down);
    return Builder.CreateOr(Builder.CreateAnd(Bits, Varying), Ones);
  };
}

static BitFormula findBitwise(const Word &Target, const BitInputs &In, Diagrams &D) {
  APInt Varying(Target.size(), 0), Ones = Varying;
  for (auto [Position, B] : enumerate(Target)) {
    Varying.setBitVal(Position, B > Diagrams::One);
    Ones.setBitVal(Position, B == Diagrams::One);
  }
  if (Varying.isZero())
    return [=](Value *, Value *, IRBuilder<> &Builder) { return Builder.getInt(Ones); };

  int Lowest = Varying.countr_zero(), Source = D.firstVariable(Target[Lowest]) / 2;
  unsigned Operation = 0;
  for (unsigned Row = 0; Row < 4; ++Row)
    Operation |= D.evaluate(Target[Lowest], [&](unsigned V) { return Row >> V % 2 & 1; }) << Row;
  for (Placement P :
       {Placement{Operation, Source - Lowest, false}, {Operation, Source + Lowest, true}}) {
    auto Matches = [&](int Position) {
      size_t From = P.Reversed ? P.Offset - Position : P.Offset + Position;
      return !Varying[Position] ||
             (From < In.X.size() &&
              Target[Position] == applyTable(Operation, In.X[From], In.Y[From], D));
    };
    if (all_of(seq<int>(Target.size()), Matches))
      return bitwiseFormula(P, Varying, Ones);
  }
  return nullptr;
}

static Word countBits(Intrinsic::ID Count, const Word &Bits, unsigned Width, Diagrams &D) {
  auto Number = [&](uint64_t N) { return Diagrams::constant(APInt(64, N).trunc(Width)); };
  unsigned Size = Bits.size();
  Word Result = Number(Count == Intrinsic::ctpop ? 0 : Size);
  for (unsigned Position = Size; Position-- > 0;) {
    if (Count == Intrinsic::ctpop)
      Result = D.add(Result, Number(0), Bits[Position]);
    else
      Result = D.choose(Bits[Count == Intrinsic::cttz ? Position : Size - 1 - Position],
                        Number(Position), Result);
  }
  return Result;
}

/// Tries Base + count, and Base - count for leading zeros, which is the length of a number.
static BitFormula findCount(Intrinsic::ID Count, Table Operation, const Word &Target,
                            const BitInputs &In, Bit Domain, Diagrams &D) {
  // A bit is counted if setting it changes the result.
  unsigned Width = In.X.size();
  APInt Mask = APInt::getAllOnes(Width);
  if (Count == Intrinsic::ctpop)
    for (unsigned Position = 1; Position < Width; ++Position) {
      uint64_t Y = Operation == XAndY ? UINT64_MAX : 0;
      Mask.setBitVal(Position, valueAt(Target, uint64_t(1) << Position | 1, Y, D) !=
                                   valueAt(Target, 1, Y, D));
    }
  Word Bits;
  for (unsigned Position = 0; Position < Width; ++Position)
    Bits.push_back(
        D.both(Mask[Position], applyTable(Operation, In.X[Position], In.Y[Position], D)));
  Word Counted = countBits(Count, Bits, Target.size(), D);
  bool Negated = Count == Intrinsic::ctlz;
  APInt AtOne = valueAt(Counted, 1, 1, D),
        Base = valueAt(Target, 1, 1, D) + (Negated ? AtOne : -AtOne);
  Word Start = Diagrams::constant(Base);
  if (!agree(Target, Negated ? D.subtract(Start, Counted) : D.add(Start, Counted), Domain, D))
    return nullptr;
  return [=](Value *X, Value *Y, IRBuilder<> &Builder) {
    Value *Subject = Builder.CreateAnd(emitTable(Operation, X, Y, Builder), Mask);
    Value *N = Count == Intrinsic::ctpop
                   ? Builder.CreateUnaryIntrinsic(Count, Subject)
                   : Builder.CreateBinaryIntrinsic(Count, Subject, Builder.getFalse());
    return Builder.CreateBinOp(Negated ? Instruction::Sub : Instruction::Add, Builder.getInt(Base),
                               Builder.CreateZExtOrTrunc(N, Builder.getIntNTy(Base.getBitWidth())));
  };
}

BitFormula sysu::findBitFormula(const Word &Target, const BitInputs &Inputs, Bit Domain,
                                Diagrams &D) {
  BitFormula Found = findBitwise(Target, Inputs, D);
  const std::pair<Intrinsic::ID, Table> Counts[] = {{Intrinsic::ctlz, JustX},
                                                    {Intrinsic::cttz, JustX},
                                                    {Intrinsic::ctpop, JustX},
                                                    {Intrinsic::ctpop, XXorY},
                                                    {Intrinsic::ctpop, XAndY}};
  for (auto [Count, Operation] : Counts)
    if (!Found)
      Found = findCount(Count, Operation, Target, Inputs, Domain, D);
  return D.exhausted() ? nullptr : Found;
}
