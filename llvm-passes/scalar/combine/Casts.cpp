// The rules of sysu-combine for casts. C promotes small integers to int before any arithmetic;
// these rules take the arithmetic back to the width that it needs.

#include "scalar/combine/Combiner.h"

#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace sysu;

static unsigned bitsOf(const Value *V) { return V->getType()->getScalarSizeInBits(); }

static Value *mergeCasts(CastInst &I, Combiner &B) {
  auto *Inner = dyn_cast<CastInst>(I.getOperand(0));
  // A pointer that went through an integer may point into another object than it did.
  if (!Inner || (isa<IntToPtrInst>(I) && isa<PtrToIntInst>(Inner)))
    return nullptr;
  auto Merged = Instruction::CastOps(
      CastInst::isEliminableCastPair(Inner->getOpcode(), I.getOpcode(), Inner->getSrcTy(),
                                     I.getSrcTy(), I.getDestTy(), &B.layout()));
  if (!Merged || Merged == Instruction::PtrToInt || Merged == Instruction::IntToPtr)
    return nullptr;
  Value *X = Inner->getOperand(0);
  if (Merged == Instruction::ZExt && isa<ZExtInst>(Inner))
    return B.CreateZExt(X, I.getType(), "", Inner->hasNonNeg());
  return B.CreateCast(Merged, X, I.getType());
}

namespace {

/// Redoes an expression in the narrower type to which it is truncated.
class Narrower {
public:
  Narrower(Type *To, Combiner &B) : To(To), Bits(To->getScalarSizeInBits()), B(B) {}

  /// How many more truncations the narrow form of \p V has than the wide; negative if fewer casts.
  int cost(Value *V, unsigned Depth = 0) const;
  Value *build(Value *V, unsigned Depth = 0);

private:
  bool canRedo(Value *V, unsigned Depth) const;
  bool fitsUnsigned(Value *V) const { return B.known(V).countMaxActiveBits() <= Bits; }
  bool fitsSigned(Value *V) const { return ComputeMaxSignificantBits(V, B.layout()) <= Bits; }

  Type *To;
  unsigned Bits;
  Combiner &B;
};

} // namespace

bool Narrower::canRedo(Value *V, unsigned Depth) const {
  constexpr unsigned MaxDepth = 6;
  auto *I = dyn_cast<Instruction>(V);
  if (!I || !I->hasOneUse() || Depth == MaxDepth)
    return false;
  if (I->isShift() && !B.known(I->getOperand(1)).getMaxValue().ult(Bits))
    return false;
  switch (I->getOpcode()) {
  case Instruction::Add:
  case Instruction::Sub:
  case Instruction::Mul:
  case Instruction::Shl:
  case Instruction::Select:
    return true;
  case Instruction::LShr:
    return fitsUnsigned(I->getOperand(0));
  case Instruction::AShr:
    return fitsSigned(I->getOperand(0));
  default:
    return I->isBitwiseLogicOp();
  }
}

int Narrower::cost(Value *V, unsigned Depth) const {
  Value *X;
  if (match(V, m_ImmConstant()))
    return 0;
  if (match(V, m_CombineOr(m_ZExtOrSExt(m_Value(X)), m_Trunc(m_Value(X)))))
    return (X->getType() != To) - V->hasOneUse();
  if (!canRedo(V, Depth))
    return 1;
  auto *I = cast<Instruction>(V);
  unsigned First = isa<SelectInst>(I);
  return cost(I->getOperand(First), Depth + 1) + cost(I->getOperand(First + 1), Depth + 1);
}

Value *Narrower::build(Value *V, unsigned Depth) {
  Value *X;
  if (match(V, m_CombineOr(m_ZExtOrSExt(m_Value(X)), m_Trunc(m_Value(X)))))
    return B.CreateIntCast(X, To, /*isSigned=*/isa<SExtInst>(V));
  if (!canRedo(V, Depth))
    return B.CreateTrunc(V, To);
  auto *I = cast<Instruction>(V);
  unsigned First = isa<SelectInst>(I);
  // The narrow form stands where the wide one did, which may be outside a loop.
  IRBuilderBase::InsertPointGuard Guard(B);
  B.SetInsertPoint(I);
  Value *L = build(I->getOperand(First), Depth + 1);
  Value *R = build(I->getOperand(First + 1), Depth + 1);
  return First ? B.CreateSelect(I->getOperand(0), L, R, "", I)
               : B.CreateBinOp(cast<BinaryOperator>(I)->getOpcode(), L, R);
}

static Value *narrowExpression(CastInst &I, Combiner &B) {
  Value *Wide = I.getOperand(0);
  if (!isa<BinaryOperator, SelectInst>(Wide) || bitsOf(&I) == 1 ||
      !B.isWorthRetyping(I.getSrcTy(), I.getDestTy()))
    return nullptr;
  Narrower Narrow(I.getType(), B);
  return Narrow.cost(Wide) < 1 ? Narrow.build(Wide) : nullptr;
}

/// ext(trunc x) is x, if the truncation lost nothing; a zext is otherwise a mask.
static Value *undoTruncation(CastInst &I, Combiner &B) {
  auto *Trunc = dyn_cast<TruncInst>(I.getOperand(0));
  if (!Trunc)
    return nullptr;
  Value *X = Trunc->getOperand(0);
  unsigned Kept = bitsOf(Trunc);
  bool Signed = isa<SExtInst>(I);
  bool Lossless = Signed
                      ? Trunc->hasNoSignedWrap() || ComputeMaxSignificantBits(X, B.layout()) <= Kept
                      : Trunc->hasNoUnsignedWrap() || B.known(X).countMaxActiveBits() <= Kept;
  if (Lossless)
    return B.CreateIntCast(X, I.getType(), Signed);
  if (Signed || (X->getType() != I.getType() && !Trunc->hasOneUse()))
    return nullptr;
  return B.CreateAnd(B.CreateZExtOrTrunc(X, I.getType()), APInt::getLowBitsSet(bitsOf(&I), Kept));
}

/// zext(trunc(x) & m)  =>  x & m
static Value *maskWide(CastInst &I, Combiner &B) {
  Value *X;
  const APInt *Mask;
  if (!match(&I, m_ZExt(m_OneUse(m_And(m_Trunc(m_Value(X)), m_APInt(Mask))))) ||
      X->getType() != I.getType())
    return nullptr;
  return B.CreateAnd(X, Mask->zext(bitsOf(&I)));
}

/// A test of one bit, taken as a number, is that bit.
static Value *extendBitTest(CastInst &I, Combiner &B) {
  Value *X;
  CmpPredicate Pred;
  if (!match(I.getOperand(0), m_OneUse(m_ICmp(Pred, m_Value(X), m_Zero()))) ||
      X->getType() != I.getType())
    return nullptr;
  bool Signed = isa<SExtInst>(I);
  if (Pred == ICmpInst::ICMP_SLT)
    return Signed ? B.CreateAShr(X, bitsOf(X) - 1) : B.CreateLShr(X, bitsOf(X) - 1);
  if (Signed || !ICmpInst::isEquality(Pred))
    return nullptr;
  APInt MaybeSet = ~B.known(X).Zero;
  if (!MaybeSet.isPowerOf2())
    return nullptr;
  Value *Bit = B.CreateLShr(X, MaybeSet.logBase2());
  return Pred == ICmpInst::ICMP_NE ? Bit : B.CreateXor(Bit, 1);
}

static Value *extendNonNegative(CastInst &I, Combiner &B) {
  if ((isa<ZExtInst>(I) && I.hasNonNeg()) || bitsOf(I.getOperand(0)) == 1 ||
      !B.isNonNegative(I.getOperand(0)))
    return nullptr;
  if (isa<SExtInst>(I))
    return B.CreateZExt(I.getOperand(0), I.getType(), "", /*IsNonNeg=*/true);
  I.setNonNeg();
  return &I;
}

Value *sysu::combineCast(CastInst &I, Combiner &B) {
  if (isa<TruncInst>(I))
    return B.firstOf(I, mergeCasts, narrowExpression, dropUndemandedBits);
  if (isa<ZExtInst, SExtInst>(I))
    return B.firstOf(I, mergeCasts, undoTruncation, maskWide, extendBitTest, extendNonNegative);
  return B.firstOf(I, mergeCasts, combineFloat);
}
