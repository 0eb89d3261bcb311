// The rewrites that the ranges of an instruction's operands allow.
//
//   %q = sdiv %x, 8      ; x in [0, 100)      =>    %q = udiv %x, 8
//   %n = add %x, 1                                  %n = add nuw nsw %x, 1

#include "scalar/RangeRules.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace sysu;

static Value *inferNoWrap(BinaryOperator &I, RangeOracle RangeAt) {
  using OBO = OverflowingBinaryOperator;
  if (I.hasNoSignedWrap() && (I.hasNoUnsignedWrap() || !isa<Constant>(I.getOperand(1))))
    return nullptr;
  ConstantRange L = RangeAt(I.getOperandUse(0));
  if (L.isFullSet())
    return nullptr;
  ConstantRange R = RangeAt(I.getOperandUse(1));
  auto Holds = [&](unsigned Kind) {
    return ConstantRange::makeGuaranteedNoWrapRegion(I.getOpcode(), R, Kind).contains(L);
  };
  bool NewNSW = !I.hasNoSignedWrap() && Holds(OBO::NoSignedWrap);
  bool NewNUW = !I.hasNoUnsignedWrap() && Holds(OBO::NoUnsignedWrap);
  if (NewNSW)
    I.setHasNoSignedWrap();
  if (NewNUW)
    I.setHasNoUnsignedWrap();
  return NewNSW || NewNUW ? &I : nullptr;
}

/// \p L and \p R are the ranges of the operands, which as signed numbers are not negative if \p I
/// is signed.
static Value *divideUnsigned(BinaryOperator &I, const ConstantRange &L, const ConstantRange &R) {
  IRBuilder<> B(&I);
  Value *X = I.getOperand(0), *Y = I.getOperand(1);
  bool IsRemainder = I.getOpcode() == Instruction::URem || I.getOpcode() == Instruction::SRem;
  auto Opcode = IsRemainder ? Instruction::URem : Instruction::UDiv;
  if (L.icmp(ICmpInst::ICMP_ULT, R))
    return IsRemainder ? X : Constant::getNullValue(I.getType());

  // The divisor goes in once at most. A remainder stays, for the passes on modular arithmetic.
  if (!IsRemainder && L.getUnsignedMax().lshr(1).ult(R.getUnsignedMin()))
    return B.CreateZExt(B.CreateICmpUGE(X, Y), I.getType());
  if (I.getType()->isIntegerTy(64) && !isa<Constant>(Y) && L.getActiveBits() <= 32 &&
      R.getActiveBits() <= 32) {
    X = B.CreateTrunc(X, B.getInt32Ty());
    return B.CreateZExt(B.CreateBinOp(Opcode, X, B.CreateTrunc(Y, X->getType())), I.getType());
  }
  if (I.getOpcode() == Opcode)
    return nullptr;
  return IsRemainder ? B.CreateURem(X, Y) : B.CreateUDiv(X, Y, "", I.isExact());
}

static Value *divide(BinaryOperator &I, RangeOracle RangeAt) {
  ConstantRange L = RangeAt(I.getOperandUse(0));
  if (L.isFullSet())
    return nullptr;
  ConstantRange R = RangeAt(I.getOperandUse(1));
  bool Signed = I.getOpcode() == Instruction::SDiv || I.getOpcode() == Instruction::SRem;
  if (!Signed || (L.isAllNonNegative() && R.isAllNonNegative()))
    return divideUnsigned(I, L, R);
  bool IsSmaller = L.abs().icmp(ICmpInst::ICMP_ULT, R.abs());
  return I.getOpcode() == Instruction::SRem && IsSmaller ? I.getOperand(0) : nullptr;
}

static Value *extend(CastInst &I, RangeOracle RangeAt) {
  if ((isa<ZExtInst>(I) && I.hasNonNeg()) || I.getSrcTy()->isIntegerTy(1) ||
      !RangeAt(I.getOperandUse(0)).isAllNonNegative())
    return nullptr;
  if (isa<SExtInst>(I))
    return IRBuilder<>(&I).CreateZExt(I.getOperand(0), I.getType(), "", /*IsNonNeg=*/true);
  I.setNonNeg();
  return &I;
}

static Value *dropMask(BinaryOperator &I, RangeOracle RangeAt) {
  auto *Mask = dyn_cast<ConstantInt>(I.getOperand(1));
  return Mask && Mask->getValue().isMask() &&
                 RangeAt(I.getOperandUse(0)).getUnsignedMax().ule(Mask->getValue())
             ? I.getOperand(0)
             : nullptr;
}

static Value *decideIntrinsic(IntrinsicInst &I, RangeOracle RangeAt) {
  if (I.getIntrinsicID() == Intrinsic::abs)
    return RangeAt(I.getOperandUse(0)).isAllNonNegative() ? I.getOperand(0) : nullptr;
  auto *MinMax = dyn_cast<MinMaxIntrinsic>(&I);
  if (!MinMax)
    return nullptr;
  ConstantRange L = RangeAt(I.getOperandUse(0)), R = RangeAt(I.getOperandUse(1));
  CmpInst::Predicate Wins = CmpInst::getNonStrictPredicate(MinMax->getPredicate());
  return L.icmp(Wins, R) ? MinMax->getLHS() : R.icmp(Wins, L) ? MinMax->getRHS() : nullptr;
}

Value *sysu::applyRangeRules(Instruction &I, RangeOracle RangeAt) {
  if (!I.getType()->isIntegerTy())
    return nullptr;
  switch (I.getOpcode()) {
  case Instruction::Add:
  case Instruction::Sub:
  case Instruction::Mul:
  case Instruction::Shl:
    return inferNoWrap(cast<BinaryOperator>(I), RangeAt);
  case Instruction::UDiv:
  case Instruction::SDiv:
  case Instruction::URem:
  case Instruction::SRem:
    return divide(cast<BinaryOperator>(I), RangeAt);
  case Instruction::SExt:
  case Instruction::ZExt:
    return extend(cast<CastInst>(I), RangeAt);
  case Instruction::And:
    return dropMask(cast<BinaryOperator>(I), RangeAt);
  case Instruction::AShr:
    return RangeAt(I.getOperandUse(0)).isAllNonNegative()
               ? IRBuilder<>(&I).CreateLShr(I.getOperand(0), I.getOperand(1), "", I.isExact())
               : nullptr;
  default:
    return isa<IntrinsicInst>(I) ? decideIntrinsic(cast<IntrinsicInst>(I), RangeAt) : nullptr;
  }
}
