// The rules of sysu-combine for shifts.

#include "scalar/combine/Combiner.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace sysu;

/// The amount by which \p V shifts, if that is a constant within its width.
static std::optional<unsigned> shiftAmount(Value *V) {
  const APInt *C;
  if (match(V, m_Shift(m_Value(), m_APInt(C))) && C->ult(C->getBitWidth()))
    return C->getZExtValue();
  return std::nullopt;
}

static Value *shiftFurther(BinaryOperator &I, BinaryOperator &Inner, unsigned Total, Combiner &B) {
  unsigned Bits = I.getType()->getScalarSizeInBits();
  Value *X = Inner.getOperand(0);
  if (I.getOpcode() == Instruction::AShr)
    return B.CreateAShr(X, std::min(Total, Bits - 1));
  if (Total >= Bits)
    return Constant::getNullValue(I.getType());
  if (I.getOpcode() == Instruction::LShr)
    return B.CreateLShr(X, Total, "", I.isExact() && Inner.isExact());
  return B.CreateShl(X, Total, "", I.hasNoUnsignedWrap() && Inner.hasNoUnsignedWrap(),
                     I.hasNoSignedWrap() && Inner.hasNoSignedWrap());
}

/// A shift one way and then the other is one shift by the difference, and a mask if the first
/// loses bits.
static Value *shiftBack(BinaryOperator &I, BinaryOperator &Inner, unsigned First, unsigned Second,
                        Combiner &B) {
  bool EndsLeft = I.getOpcode() == Instruction::Shl;
  bool Lossless = EndsLeft                             ? Inner.isExact()
                  : I.getOpcode() == Instruction::LShr ? Inner.hasNoUnsignedWrap()
                                                       : Inner.hasNoSignedWrap();
  if (!Lossless && (I.getOpcode() == Instruction::AShr || (First != Second && !Inner.hasOneUse())))
    return nullptr;
  Value *Net = Inner.getOperand(0);
  if (First != Second)
    Net = B.CreateBinOp((First > Second ? Inner : I).getOpcode(), Net,
                        ConstantInt::get(I.getType(), AbsoluteDifference(First, Second)));
  if (Lossless)
    return Net;
  APInt Ones = APInt::getAllOnes(I.getType()->getScalarSizeInBits());
  return B.CreateAnd(Net, EndsLeft ? Ones.shl(Second) : Ones.lshr(Second));
}

static Value *mergeShifts(BinaryOperator &I, Combiner &B) {
  std::optional<unsigned> Second = shiftAmount(&I), First = shiftAmount(I.getOperand(0));
  if (!First || !Second)
    return nullptr;
  auto &Inner = *cast<BinaryOperator>(I.getOperand(0));
  if (Inner.getOpcode() == I.getOpcode())
    return shiftFurther(I, Inner, *First + *Second, B);
  if (I.getOpcode() == Instruction::Shl || Inner.getOpcode() == Instruction::Shl)
    return shiftBack(I, Inner, *First, *Second, B);
  return nullptr;
}

static Value *shiftIdentities(BinaryOperator &I, Combiner &B) {
  std::optional<unsigned> Amount = shiftAmount(&I);
  if (!Amount)
    return nullptr;
  Value *X;
  const APInt *C;
  if (match(&I, m_Shl(m_OneUse(m_Mul(m_Value(X), m_APInt(C))), m_Value()))) {
    bool Overflows = false;
    APInt Product = C->sshl_ov(*Amount, Overflows);
    bool NSW = match(&I, m_NSWShl(m_NSWMul(m_Value(), m_Value()), m_Value())) && !Overflows;
    return B.CreateMul(X, B.constant(X, Product), "", /*HasNUW=*/false, NSW);
  }
  if (match(&I, m_AShr(m_Shl(m_ZExt(m_Value(X)), m_SpecificInt(*Amount)), m_Value())) &&
      X->getType()->getScalarSizeInBits() + *Amount == I.getType()->getScalarSizeInBits())
    return B.CreateSExt(X, I.getType());
  if (match(&I, m_LShr(m_OneUse(m_ZExt(m_Value(X))), m_Value())) &&
      *Amount < X->getType()->getScalarSizeInBits() && B.isWorthRetyping(I.getType(), X->getType()))
    return B.CreateZExt(B.CreateLShr(X, *Amount), I.getType());
  // A field is read by shifting and then masking.
  if (match(&I, m_LShr(m_OneUse(m_And(m_Value(X), m_APInt(C))), m_Value())))
    return B.CreateAnd(B.CreateLShr(X, *Amount), C->lshr(*Amount));
  return nullptr;
}

static Value *useKnownBits(BinaryOperator &I, Combiner &B) {
  std::optional<unsigned> Amount = shiftAmount(&I);
  if (!Amount && I.getOpcode() != Instruction::AShr)
    return nullptr;
  KnownBits Bits = B.known(I.getOperand(0));
  if (I.getOpcode() == Instruction::AShr && Bits.isNonNegative())
    return B.CreateLShr(I.getOperand(0), I.getOperand(1), "", I.isExact());
  if (!Amount)
    return nullptr;
  if (I.getOpcode() != Instruction::Shl) {
    if (Bits.countMaxActiveBits() <= *Amount)
      return Constant::getNullValue(I.getType());
    if (I.isExact() || Bits.countMinTrailingZeros() < *Amount)
      return nullptr;
    I.setIsExact();
  } else if (!I.hasNoUnsignedWrap() && Bits.countMinLeadingZeros() >= *Amount) {
    I.setHasNoUnsignedWrap();
  } else if (!I.hasNoSignedWrap() && Bits.countMinSignBits() > *Amount) {
    I.setHasNoSignedWrap();
  } else {
    return nullptr;
  }
  return &I;
}

Value *sysu::combineShift(BinaryOperator &I, Combiner &B) {
  return B.firstOf(I, mergeShifts, shiftIdentities, dropUndemandedBits, useKnownBits);
}
