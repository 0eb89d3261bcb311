// The rules of sysu-combine for floating point. Each gives the very same number as before: none
// reorders an expression or rounds it differently.

#include "scalar/combine/Combiner.h"

#include "llvm/Analysis/ConstantFolding.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace sysu;

static Value *moveNegation(Instruction &I, Combiner &B) {
  Value *X, *Y;
  if (match(&I, m_FSub(m_NegZeroFP(), m_Value(X))) ||
      match(&I, m_FMul(m_Value(X), m_SpecificFP(-1.0))))
    return B.CreateFNegFMF(X, &I);
  if (match(&I, m_c_FAdd(m_Value(X), m_FNeg(m_Value(Y)))))
    return B.CreateFSubFMF(X, Y, &I);
  if (match(&I, m_FSub(m_Value(X), m_FNeg(m_Value(Y)))))
    return B.CreateFAddFMF(X, Y, &I);
  if (match(&I, m_FMul(m_FNeg(m_Value(X)), m_FNeg(m_Value(Y)))))
    return B.CreateFMulFMF(X, Y, &I);
  return nullptr;
}

static Value *divideByPowerOfTwo(Instruction &I, Combiner &B) {
  Value *X;
  const APFloat *Divisor;
  if (!match(&I, m_FDiv(m_Value(X), m_APFloat(Divisor))))
    return nullptr;
  APFloat Inverse = *Divisor;
  if (!Divisor->getExactInverse(&Inverse))
    return nullptr;
  return B.CreateFMulFMF(X, ConstantFP::get(I.getType(), Inverse), &I);
}

/// The float that the double \p V holds exactly.
static Value *asFloat(Value *V, const DataLayout &DL) {
  Type *Float = Type::getFloatTy(V->getContext());
  Value *X;
  if (!V->getType()->isDoubleTy())
    return nullptr;
  if (match(V, m_FPExt(m_Value(X))))
    return X->getType() == Float ? X : nullptr;
  auto *C = dyn_cast<ConstantFP>(V);
  if (!C || C->isNaN() || !ConstantFP::isValueValidForType(Float, C->getValueAPF()))
    return nullptr;
  return ConstantFoldCastOperand(Instruction::FPTrunc, C, Float, DL);
}

/// A double has over twice the digits of a float. So one operation on floats gives the same
/// whether it is rounded to float at once or by way of double.
static Value *computeInFloat(Instruction &I, Combiner &B) {
  auto *Wide = isa<FPTruncInst>(I) && I.getType()->isFloatTy() && I.getOperand(0)->hasOneUse()
                   ? static_cast<Instruction *>(dyn_cast<BinaryOperator>(I.getOperand(0)))
                   : dyn_cast<FCmpInst>(&I);
  if (!Wide)
    return nullptr;
  Value *X = asFloat(Wide->getOperand(0), B.layout()),
        *Y = asFloat(Wide->getOperand(1), B.layout());
  if (!X || !Y)
    return nullptr;
  if (auto *Compare = dyn_cast<FCmpInst>(Wide))
    return B.CreateFCmpFMF(Compare->getPredicate(), X, Y, Compare);
  return B.CreateBinOp(cast<BinaryOperator>(Wide)->getOpcode(), X, Y);
}

/// An integer comes back unchanged from a type that holds all its values.
static Value *undoConversion(Instruction &I, Combiner &B) {
  Value *X;
  if (!match(&I, m_FPToSI(m_SIToFP(m_Value(X)))) ||
      int(X->getType()->getScalarSizeInBits()) > I.getOperand(0)->getType()->getFPMantissaWidth())
    return nullptr;
  return B.CreateSExtOrTrunc(X, I.getType());
}

Value *sysu::combineFloat(Instruction &I, Combiner &B) {
  if (!isa<BinaryOperator, CastInst, FCmpInst>(I))
    return nullptr;
  return B.firstOf(I, moveNegation, divideByPowerOfTwo, computeInFloat, undoConversion);
}
