// The rules of sysu-combine for integer division and remainder. Those that make an expression
// longer, such as division by multiplication, wait for sysu-strength-reduce.

#include "scalar/combine/Combiner.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace sysu;

static bool isSigned(const BinaryOperator &I) {
  return I.getOpcode() == Instruction::SDiv || I.getOpcode() == Instruction::SRem;
}

static bool isRemainder(const BinaryOperator &I) {
  return I.getOpcode() == Instruction::URem || I.getOpcode() == Instruction::SRem;
}

static Value *unsignedByPowerOfTwo(BinaryOperator &I, Combiner &B) {
  Value *X = I.getOperand(0), *Divisor = I.getOperand(1), *Log;
  const APInt *C;
  if (isSigned(I))
    return nullptr;
  if (match(Divisor, m_Power2(C)))
    Log = ConstantInt::get(I.getType(), C->logBase2());
  else if (!match(Divisor, m_Shl(m_One(), m_Value(Log))))
    return nullptr;
  if (isRemainder(I))
    return B.CreateAnd(X, B.CreateAdd(Divisor, Constant::getAllOnesValue(I.getType())));
  return B.CreateLShr(X, Log, "", I.isExact());
}

static Value *signedByConstant(BinaryOperator &I, Combiner &B) {
  Value *X = I.getOperand(0);
  const APInt *C;
  if (!isSigned(I) || !match(I.getOperand(1), m_APInt(C)) || C->isMinSignedValue())
    return nullptr;
  if (isRemainder(I))
    return C->isNegative() ? B.CreateSRem(X, B.constant(X, -*C)) : nullptr;
  if (C->isAllOnes())
    return B.CreateNSWNeg(X);
  if (C->isPowerOf2() && (I.isExact() || B.known(X).countMinTrailingZeros() >= C->logBase2()))
    return B.CreateAShr(X, C->logBase2(), "", /*isExact=*/true);
  return nullptr;
}

static Value *dropSign(BinaryOperator &I, Combiner &B) {
  Value *X = I.getOperand(0), *Y = I.getOperand(1);
  if (!isSigned(I) || !B.isNonNegative(Y) || !B.isNonNegative(X))
    return nullptr;
  return isRemainder(I) ? B.CreateURem(X, Y) : B.CreateUDiv(X, Y, "", I.isExact());
}

/// x / a / b  =>  x / (a * b), and x % a % b  =>  x % b when b divides a.
static Value *divideTwice(BinaryOperator &I, Combiner &B) {
  Value *X;
  const APInt *C1, *C2;
  if (!match(I.getOperand(1), m_StrictlyPositive(C2)) ||
      !match(I.getOperand(0), m_BinOp(I.getOpcode(), m_Value(X), m_StrictlyPositive(C1))))
    return nullptr;
  if (isRemainder(I))
    return C1->urem(*C2) == 0 ? B.CreateBinOp(I.getOpcode(), X, I.getOperand(1)) : nullptr;
  bool Overflows = false;
  APInt Product = C1->smul_ov(*C2, Overflows);
  return Overflows ? nullptr : B.CreateBinOp(I.getOpcode(), X, B.constant(X, Product));
}

/// x * a / b, where the product does not wrap and one constant divides the other.
static Value *divideProduct(BinaryOperator &I, Combiner &B) {
  auto *Product = dyn_cast<OverflowingBinaryOperator>(I.getOperand(0));
  const APInt *C, *Divisor;
  if (!Product || !(isSigned(I) ? Product->hasNoSignedWrap() : Product->hasNoUnsignedWrap()) ||
      !match(Product->getOperand(1), m_StrictlyPositive(C)) ||
      !match(I.getOperand(1), m_StrictlyPositive(Divisor)))
    return nullptr;
  APInt Factor = *C;
  if (Product->getOpcode() == Instruction::Shl && C->ult(C->getBitWidth() - 1))
    Factor = APInt::getOneBitSet(C->getBitWidth(), C->getZExtValue());
  else if (Product->getOpcode() != Instruction::Mul)
    return nullptr;

  Value *X = Product->getOperand(0);
  if (Factor.urem(*Divisor) == 0)
    return isRemainder(I) ? Constant::getNullValue(I.getType())
                          : B.CreateMul(X, B.constant(X, Factor.udiv(*Divisor)), "", !isSigned(I),
                                        isSigned(I));
  if (!isRemainder(I) && Divisor->urem(Factor) == 0)
    return B.CreateBinOp(I.getOpcode(), X, B.constant(X, Divisor->udiv(Factor)));
  return nullptr;
}

/// A narrower division is a faster one.
static Value *divideNarrow(BinaryOperator &I, Combiner &B) {
  Value *X, *Y;
  const APInt *C;
  if (isSigned(I) || !match(I.getOperand(0), m_OneUse(m_ZExt(m_Value(X)))) ||
      !B.isWorthRetyping(I.getType(), X->getType()))
    return nullptr;
  unsigned Bits = X->getType()->getIntegerBitWidth();
  if (match(I.getOperand(1), m_APInt(C)) && C->isIntN(Bits))
    Y = B.getInt(C->trunc(Bits));
  else if (!match(I.getOperand(1), m_ZExt(m_Value(Y))) || Y->getType() != X->getType())
    return nullptr;
  return B.CreateZExt(B.CreateBinOp(I.getOpcode(), X, Y), I.getType());
}

Value *sysu::combineDivision(BinaryOperator &I, Combiner &B) {
  return B.firstOf(I, unsignedByPowerOfTwo, divideProduct, divideTwice, dropSign, signedByConstant,
                   divideNarrow);
}
