// The rules of sysu-combine for integer and pointer comparisons. Against a constant a comparison
// is a range of values, and most rules carry that range back through the operand.

#include "scalar/combine/Combiner.h"

#include "llvm/Analysis/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace sysu;

/// `X` in \p Range as one comparison, if there is one.
static Value *compareWithRange(Value *X, const ConstantRange &Range, Combiner &B) {
  CmpInst::Predicate Pred;
  APInt Bound;
  return Range.getEquivalentICmp(Pred, Bound) ? B.CreateICmp(Pred, X, B.constant(X, Bound))
                                              : nullptr;
}

/// A comparison with a constant is an equality or a sign test if it can be, and otherwise strict.
static Value *canonicaliseBound(ICmpInst &I, const APInt &C, Combiner &B) {
  Value *X = I.getOperand(0);
  if (I.isEquality()) {
    if (C.getBitWidth() != 1)
      return nullptr;
    return C.isOne() == (I.getPredicate() == ICmpInst::ICMP_EQ) ? X : B.CreateNot(X);
  }
  ConstantRange Range = ConstantRange::makeExactICmpRegion(I.getPredicate(), C);
  if (Range.isFullSet() || Range.isEmptySet())
    return ConstantInt::getBool(I.getType(), Range.isFullSet());
  if (Range.isSingleElement() || Range.getSingleMissingElement())
    return compareWithRange(X, Range, B);
  if (I.getPredicate() == ICmpInst::ICMP_UGT && C.isMaxSignedValue())
    return B.CreateIsNeg(X);
  if (I.getPredicate() == ICmpInst::ICMP_ULT && C.isMinSignedValue())
    return B.CreateIsNotNeg(X);
  if (I.isStrictPredicate())
    return nullptr;
  return B.CreateICmp(I.getStrictPredicate(), X,
                      B.constant(X, ICmpInst::isLE(I.getPredicate()) ? C + 1 : C - 1));
}

static Value *compareExtension(ICmpInst &I, const APInt &C, Combiner &B) {
  Value *X;
  if (!match(I.getOperand(0), m_ZExtOrSExt(m_Value(X))))
    return nullptr;
  unsigned Bits = X->getType()->getScalarSizeInBits();
  bool Signed = isa<SExtInst>(I.getOperand(0));
  if (Signed ? !C.isSignedIntN(Bits) : !C.isIntN(Bits))
    return nullptr;
  return B.CreateICmp(Signed ? I.getPredicate() : I.getUnsignedPredicate(), X,
                      B.constant(X, C.trunc(Bits)));
}

static Value *compareSum(ICmpInst &I, const APInt &C, Combiner &B) {
  Value *X;
  const APInt *Offset;
  if (!match(I.getOperand(0), m_Add(m_Value(X), m_APInt(Offset))))
    return nullptr;
  // A loop's test of its stepped counter stays: testing the old value would keep both alive.
  auto *Sum = cast<BinaryOperator>(I.getOperand(0));
  if (auto *Counter = dyn_cast<PHINode>(X); Counter && !Sum->hasOneUse() &&
                                            Counter->getNumIncomingValues() <= 4 &&
                                            is_contained(Counter->incoming_values(), Sum))
    return nullptr;
  if (I.isSigned() ? Sum->hasNoSignedWrap() : Sum->hasNoUnsignedWrap()) {
    bool Overflows = false;
    APInt Bound = I.isSigned() ? C.ssub_ov(*Offset, Overflows) : C.usub_ov(*Offset, Overflows);
    if (!Overflows)
      return B.CreateICmp(I.getPredicate(), X, B.constant(X, Bound));
  }
  return compareWithRange(
      X, ConstantRange::makeExactICmpRegion(I.getPredicate(), C).subtract(*Offset), B);
}

/// Undoes an operation that loses nothing, on both sides of an equality.
static Value *compareInverse(ICmpInst &I, const APInt &C, Combiner &B) {
  Value *L = I.getOperand(0), *X, *Y;
  const APInt *K;
  auto Equals = [&](const APInt &V) { return B.CreateICmp(I.getPredicate(), X, B.constant(X, V)); };
  if (!I.isEquality())
    return nullptr;
  if (match(L, m_Xor(m_Value(X), m_APInt(K))))
    return Equals(C ^ *K);
  if (match(L, m_Sub(m_APInt(K), m_Value(X))))
    return Equals(*K - C);
  if (match(L, m_NUWTrunc(m_Value(X))))
    return Equals(C.zext(X->getType()->getScalarSizeInBits()));
  if (!C.isZero())
    return nullptr;
  if (match(L, m_OneUse(m_CombineOr(m_Sub(m_Value(X), m_Value(Y)), m_Xor(m_Value(X), m_Value(Y))))))
    return B.CreateICmp(I.getPredicate(), X, Y);
  if (match(L, m_NUWShl(m_Value(X), m_Value())) || match(L, m_NSWShl(m_Value(X), m_Value())) ||
      match(L, m_Exact(m_Shr(m_Value(X), m_Value()))) ||
      match(L, m_Exact(m_IDiv(m_Value(X), m_Value()))) ||
      match(L, m_Intrinsic<Intrinsic::abs>(m_Value(X))) ||
      (match(L, m_NSWMul(m_Value(X), m_APInt(K))) && !K->isZero()))
    return Equals(C);
  return nullptr;
}

static Value *compareMasked(ICmpInst &I, const APInt &C, Combiner &B) {
  Value *L = I.getOperand(0), *X, *Y;
  const APInt *Mask, *K;
  if (!I.isEquality())
    return nullptr;
  bool IsEqual = I.getPredicate() == ICmpInst::ICMP_EQ;
  auto Masked = [&](Value *V, const APInt &Bits, const APInt &Expected) {
    return B.CreateICmp(I.getPredicate(), B.CreateAnd(V, Bits), B.constant(V, Expected));
  };
  // x % 2^k is zero by its low bits, and a positive value by those and its sign.
  if (match(L, m_OneUse(m_SRem(m_Value(X), m_Power2(K)))) && !K->isNegative() && C.ult(*K))
    return Masked(X, C.isZero() ? *K - 1 : (*K - 1) | APInt::getSignMask(C.getBitWidth()), C);
  if (!match(L, m_And(m_Value(X), m_APInt(Mask))))
    return nullptr;
  if (Mask->isPowerOf2() && C == *Mask)
    return B.CreateICmp(I.getInversePredicate(), L, Constant::getNullValue(L->getType()));
  if (C.isZero() && Mask->isSignMask())
    return IsEqual ? B.CreateIsNotNeg(X) : B.CreateIsNeg(X);
  if (!L->hasOneUse())
    return nullptr;
  if (C.isZero() && Mask->isNegatedPowerOf2())
    return B.CreateICmp(IsEqual ? ICmpInst::ICMP_ULT : ICmpInst::ICMP_UGE, X,
                        B.constant(X, -*Mask));
  if (match(X, m_OneUse(m_LShr(m_Value(Y), m_APInt(K)))) && C.isSubsetOf(*Mask) &&
      K->ule(Mask->countl_zero()))
    return Masked(Y, Mask->shl(*K), C.shl(*K));
  return nullptr;
}

/// A quotient lies in a range exactly when its dividend lies in a larger one.
static Value *compareQuotient(ICmpInst &I, const APInt &C, Combiner &B) {
  Value *X;
  const APInt *K;
  unsigned Bits = C.getBitWidth();
  APInt Divisor;
  bool Signed = match(I.getOperand(0), m_AShr(m_Value(), m_Value()));
  if (match(I.getOperand(0), m_OneUse(m_Shr(m_Value(X), m_APInt(K)))) && K->ult(Bits - 1))
    Divisor = APInt::getOneBitSet(Bits, K->getZExtValue());
  else if (match(I.getOperand(0), m_OneUse(m_UDiv(m_Value(X), m_APInt(K)))) && !K->isZero())
    Divisor = *K;
  else
    return nullptr;

  CmpInst::Predicate Pred = I.getPredicate();
  if (I.isEquality() && C.isZero() && !Signed)
    Pred = Pred == ICmpInst::ICMP_EQ ? ICmpInst::ICMP_ULE : ICmpInst::ICMP_UGT;
  else if (I.isEquality() || I.isSigned() != Signed)
    return nullptr;
  bool BoundIsAbove = ICmpInst::isLE(Pred) || ICmpInst::isGT(Pred), Overflows = false;
  if (BoundIsAbove && (Signed ? C.isMaxSignedValue() : C.isMaxValue()))
    return nullptr;
  APInt First = C + BoundIsAbove;
  APInt Bound = Signed ? First.smul_ov(Divisor, Overflows) : First.umul_ov(Divisor, Overflows);
  if (Overflows)
    return nullptr;
  return B.CreateICmp(BoundIsAbove ? CmpInst::getFlippedStrictnessPredicate(Pred) : Pred, X,
                      B.constant(X, Bound));
}

/// A difference or a multiple that does not wrap has the sign of what it is made of.
static Value *compareSign(ICmpInst &I, const APInt &C, Combiner &B) {
  CmpInst::Predicate Pred = I.getPredicate();
  if ((Pred == ICmpInst::ICMP_SGT && C.isAllOnes()) ||
      (Pred == ICmpInst::ICMP_SLT && C.isOne() && !C.isNegative()))
    Pred = I.getNonStrictPredicate();
  else if (!I.isSigned() || !C.isZero())
    return nullptr;
  Value *L = I.getOperand(0), *X, *Y;
  if (match(L, m_OneUse(m_NSWSub(m_Value(X), m_Value(Y)))))
    return B.CreateICmp(Pred, X, Y);
  if (match(L, m_NSWShl(m_Value(X), m_Value())) ||
      match(L, m_NSWMul(m_Value(X), m_StrictlyPositive())))
    return B.CreateICmp(Pred, X, Constant::getNullValue(X->getType()));
  return nullptr;
}

static Value *compareKnownBits(ICmpInst &I, const APInt &C, Combiner &B) {
  KnownBits Bits = B.known(I.getOperand(0));
  if (Bits.isUnknown() || Bits.hasConflict())
    return nullptr;
  if (auto Result = ICmpInst::compare(Bits, KnownBits::makeConstant(C), I.getPredicate()))
    return ConstantInt::getBool(I.getType(), *Result);
  // Only the least value passes, or only the least fails.
  Value *X = I.getOperand(0);
  if (!I.isSigned() || !Bits.isNonNegative())
    return nullptr;
  if (I.getPredicate() == ICmpInst::ICMP_SGT && C.isZero())
    return B.CreateIsNotNull(X);
  return I.getPredicate() == ICmpInst::ICMP_SLT && C.isOne() ? B.CreateIsNull(X) : nullptr;
}

static Value *compareWithConstant(ICmpInst &I, Combiner &B) {
  const APInt *C;
  if (!match(I.getOperand(1), m_APInt(C)))
    return nullptr;
  for (auto *Rule : {canonicaliseBound, compareExtension, compareSum, compareInverse, compareMasked,
                     compareQuotient, compareSign, compareKnownBits})
    if (Value *New = Rule(I, *C, B))
      return New;
  return nullptr;
}

static Value *compareExtensions(ICmpInst &I, Combiner &B) {
  Value *L = I.getOperand(0), *R = I.getOperand(1), *X, *Y;
  if (match(L, m_ZExt(m_Value(X))) && match(R, m_ZExt(m_Value(Y))) && X->getType() == Y->getType())
    return B.CreateICmp(I.getUnsignedPredicate(), X, Y);
  if (match(L, m_SExtLike(m_Value(X))) && match(R, m_SExtLike(m_Value(Y))) &&
      X->getType() == Y->getType())
    return B.CreateICmp(I.getPredicate(), X, Y);
  return nullptr;
}

/// The terms of \p V, if it is a sum that keeps the order which \p I tests; else \p V and zero.
static std::pair<Value *, Value *> termsOf(Value *V, const ICmpInst &I) {
  auto *Sum = dyn_cast<AddOperator>(V);
  if (Sum && (I.isEquality() || (I.isSigned() ? Sum->hasNoSignedWrap() : Sum->hasNoUnsignedWrap())))
    return {Sum->getOperand(0), Sum->getOperand(1)};
  return {V, Constant::getNullValue(V->getType())};
}

/// x + y < x + z  =>  y < z
static Value *cancelCommonTerm(ICmpInst &I, Combiner &B) {
  Value *L = I.getOperand(0), *R = I.getOperand(1), *X, *Y;
  if (isa<Constant>(R))
    return nullptr;
  if (match(L, m_Not(m_Value(X))) && match(R, m_Not(m_Value(Y))))
    return B.CreateICmp(I.getPredicate(), Y, X);
  auto [L1, L2] = termsOf(L, I);
  auto [R1, R2] = termsOf(R, I);
  for (auto [Common, Left] : {std::pair(L1, L2), std::pair(L2, L1)})
    for (auto [Other, Right] : {std::pair(R1, R2), std::pair(R2, R1)})
      if (Common == Other && (!isa<Constant>(Common) || (L != L1 && R != R1 && L->hasOneUse())))
        return B.CreateICmp(I.getPredicate(), Left, Right);
  return nullptr;
}

/// x <= y - 1  =>  x < y
static Value *absorbUnitStep(ICmpInst &I, Combiner &B) {
  Value *L = I.getOperand(0), *R = I.getOperand(1), *X;
  CmpInst::Predicate Pred = I.getPredicate();
  if (Pred == ICmpInst::ICMP_SGE || Pred == ICmpInst::ICMP_SLT) {
    std::swap(L, R);
    Pred = I.getSwappedPredicate();
  }
  if ((Pred != ICmpInst::ICMP_SLE && Pred != ICmpInst::ICMP_SGT) ||
      isa<Constant>(I.getOperand(1)) || L->getType()->isIntOrIntVectorTy(1))
    return nullptr;
  Pred = CmpInst::getFlippedStrictnessPredicate(Pred);
  if (match(R, m_OneUse(m_NSWAdd(m_Value(X), m_AllOnes()))))
    return B.CreateICmp(Pred, L, X);
  return match(L, m_OneUse(m_NSWAdd(m_Value(X), m_One()))) ? B.CreateICmp(Pred, X, R) : nullptr;
}

static Value *compareAsPointers(ICmpInst &I, Combiner &B) {
  Value *P, *Q;
  if (!match(I.getOperand(0), m_PtrToIntSameSize(B.layout(), m_Value(P))))
    return nullptr;
  if (match(I.getOperand(1), m_Zero()))
    Q = Constant::getNullValue(P->getType());
  else if (!match(I.getOperand(1), m_PtrToInt(m_Value(Q))) || P->getType() != Q->getType())
    return nullptr;
  return B.CreateICmp(I.getPredicate(), P, Q);
}

/// Two addresses in one object compare as their offsets.
static Value *compareAddresses(ICmpInst &I, Combiner &B) {
  Value *L = I.getOperand(0), *R = I.getOperand(1);
  auto InBounds = [](Value *V) {
    auto *Address = dyn_cast<GetElementPtrInst>(V);
    return Address && Address->isInBounds() ? Address : nullptr;
  };
  GetElementPtrInst *Left = InBounds(L), *Right = InBounds(R);
  if (I.isSigned() || L->getType()->isVectorTy())
    return nullptr;
  if (Left && I.isEquality() && isa<ConstantPointerNull>(R) &&
      !NullPointerIsDefined(I.getFunction(), Left->getAddressSpace()))
    return B.setOperand(I, 0, Left->getPointerOperand());
  if (Left && Left->getPointerOperand() == R)
    Right = nullptr;
  else if (Right && Right->getPointerOperand() == L)
    Left = nullptr;
  else if (!Left || !Right || Left->getPointerOperand() != Right->getPointerOperand())
    return nullptr;
  auto Offset = [&](GetElementPtrInst *Address) -> Value * {
    return Address ? emitGEPOffset(&B, B.layout(), Address)
                   : Constant::getNullValue(B.layout().getIndexType(L->getType()));
  };
  Value *First = Offset(Left);
  return B.CreateICmp(I.getSignedPredicate(), First, Offset(Right));
}

Value *sysu::combineCompare(ICmpInst &I, Combiner &B) {
  if (I.getOperand(0)->getType()->isPtrOrPtrVectorTy())
    return compareAddresses(I, B);
  return B.firstOf(I, compareWithConstant, compareExtensions, cancelCommonTerm, absorbUnitStep,
                   compareAsPointers);
}
