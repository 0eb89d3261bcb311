// The rules of sysu-combine that find one machine instruction in several shifts and masks.

#include "scalar/combine/Combiner.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace sysu;

/// x << k | y >> (width - k)  =>  a funnel shift, which for x = y is a rotation.
static Value *recogniseFunnelShift(BinaryOperator &I, Combiner &B) {
  Value *High, *Low, *Left, *Right, *K;
  if (!match(&I, m_c_Or(m_OneUse(m_Shl(m_Value(High), m_Value(Left))),
                        m_OneUse(m_LShr(m_Value(Low), m_Value(Right))))))
    return nullptr;
  unsigned Bits = I.getType()->getScalarSizeInBits();
  auto Funnel = [&](Intrinsic::ID Direction, Value *Amount) {
    return B.CreateIntrinsic(I.getType(), Direction, {High, Low, Amount});
  };
  const APInt *L, *R;
  if (match(Left, m_APInt(L)) && match(Right, m_APInt(R)))
    return High == Low && L->ult(Bits) && R->ult(Bits) && *L + *R == Bits
               ? Funnel(Intrinsic::fshl, Left)
               : nullptr;

  auto Complements = [&](Value *Amount, Value *Rest) {
    if (match(Rest, m_Sub(m_SpecificInt(Bits), m_Specific(Amount))))
      return true;
    return High == Low && isPowerOf2_32(Bits) &&
           match(Amount, m_And(m_Value(K), m_SpecificInt(Bits - 1))) &&
           match(Rest, m_And(m_Neg(m_Specific(K)), m_SpecificInt(Bits - 1)));
  };
  if (Complements(Left, Right))
    return Funnel(Intrinsic::fshl, Left);
  return Complements(Right, Left) ? Funnel(Intrinsic::fshr, Right) : nullptr;
}

namespace {

/// For each byte of a value, the byte of Source that it copies, or Zero.
struct ByteOrigins {
  static constexpr int Zero = -1;
  Value *Source;
  SmallVector<int, 8> Bytes;
};

} // namespace

static ByteOrigins traceBytes(Value *V, int Size, unsigned Depth) {
  ByteOrigins Itself{V, to_vector<8>(seq(Size))};
  Value *X, *Y;
  const APInt *C;
  if (Depth == 0 || !isa<BinaryOperator>(V))
    return Itself;
  if (match(V, m_Or(m_Value(X), m_Value(Y))) && X->hasOneUse() && Y->hasOneUse()) {
    ByteOrigins L = traceBytes(X, Size, Depth - 1), R = traceBytes(Y, Size, Depth - 1);
    for (auto [Mine, Other] : zip(L.Bytes, R.Bytes)) {
      if (L.Source != R.Source || std::min(Mine, Other) != ByteOrigins::Zero)
        return Itself;
      Mine = std::max(Mine, Other);
    }
    return L;
  }
  bool Masks = match(V, m_And(m_Value(X), m_APInt(C)));
  if (!Masks &&
      !(match(V, m_LogicalShift(m_Value(X), m_APInt(C))) && C->ult(8 * Size) && C->urem(8) == 0))
    return Itself;
  // A value with several users is the source: each of its bytes is taken on a path of its own.
  ByteOrigins From = traceBytes(X, Size, X->hasOneUse() ? Depth - 1 : 0), To = From;
  int Step = Masks ? 0 : C->getZExtValue() / 8 * (match(V, m_Shl(m_Value(), m_Value())) ? -1 : 1);
  for (int Byte : seq(Size)) {
    uint64_t Mask = Masks ? C->extractBitsAsZExtValue(8, 8 * Byte) : 0xff;
    if (Mask != 0 && Mask != 0xff)
      return Itself;
    bool Kept = Mask && Byte + Step >= 0 && Byte + Step < Size;
    To.Bytes[Byte] = Kept ? From.Bytes[Byte + Step] : ByteOrigins::Zero;
  }
  return To;
}

static Value *recogniseByteSwap(BinaryOperator &I, Combiner &B) {
  Type *Ty = I.getType();
  if (I.getOpcode() != Instruction::Or || !(Ty->isIntegerTy(32) || Ty->isIntegerTy(64)))
    return nullptr;
  int Size = Ty->getIntegerBitWidth() / 8;
  ByteOrigins Origins = traceBytes(&I, Size, Size + 2);
  if (!equal(Origins.Bytes, reverse(seq(Size))))
    return nullptr;
  return B.CreateUnaryIntrinsic(Intrinsic::bswap, Origins.Source);
}

/// With s = x >> (width - 1), both (x ^ s) - s and (x + s) ^ s are the magnitude of x.
static Value *recogniseAbs(BinaryOperator &I, Combiner &B) {
  Value *X, *Sign;
  auto SignOfX = m_CombineAnd(
      m_Value(Sign), m_AShr(m_Value(X), m_SpecificInt(I.getType()->getScalarSizeInBits() - 1)));
  if ((match(&I, m_Sub(m_Value(), SignOfX)) &&
       match(I.getOperand(0), m_c_Xor(m_Specific(X), m_Specific(Sign)))) ||
      match(&I, m_c_Xor(SignOfX, m_c_Add(m_Deferred(X), m_Deferred(Sign)))))
    return B.CreateBinaryIntrinsic(Intrinsic::abs, X, B.getFalse());
  return nullptr;
}

Value *sysu::recogniseBitIdiom(BinaryOperator &I, Combiner &B) {
  return B.firstOf(I, recogniseByteSwap, recogniseFunnelShift, recogniseAbs);
}
