// sysu-reciprocal: divides by a loop-invariant integer with a multiplication.
//
//   for (...) q = n / d;    =>    m = 2^s / d + 1;  for (...) q = (n * m >> s) + (n * m < 0);
//
// One division before the loop replaces all those in it, and the 32-bit forms vectorise. The bounds
// on the error are Granlund and Montgomery's. That division runs even where the loop's would not,
// so its divisor is frozen and kept from zero. A divisor that varies but is always a power of two
// becomes a shift.

#include "loop/LoopFacts.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace sysu;

namespace {

constexpr unsigned MinIterations = 4;
/// Each takes two registers for the length of the loop.
constexpr unsigned MaxDivisors = 4;

class Reciprocal {
public:
  Reciprocal(Value *Divisor, bool Signed, IRBuilder<> &Builder);

  Value *emitQuotient(Value *Dividend, IRBuilder<> &Builder) const;

private:
  Value *emitWideQuotient(Value *Dividend, IRBuilder<> &Builder) const;

  bool Signed;
  Value *Divisor, *Magnitude, *Multiplier = nullptr, *Shift = nullptr;
};

} // namespace

static Value *emitMagnitude(Value *V, IRBuilder<> &Builder) {
  return Builder.CreateBinaryIntrinsic(Intrinsic::abs, V, Builder.getFalse());
}

Reciprocal::Reciprocal(Value *Original, bool Signed, IRBuilder<> &Builder)
    : Signed(Signed), Divisor(Builder.CreateFreeze(Original)) {
  Value *One = Builder.getInt64(1);
  Magnitude = Builder.CreateBinaryIntrinsic(
      Intrinsic::umax, One,
      Builder.CreateZExt(Signed ? emitMagnitude(Divisor, Builder) : Divisor, One->getType()));
  if (Divisor->getType()->isIntegerTy(64)) {
    Multiplier = Builder.CreateUDiv(Builder.getInt64(UINT64_MAX), Magnitude);
    return;
  }
  Value *CeilLog = Builder.CreateSub(
      Builder.getInt64(64),
      Builder.CreateBinaryIntrinsic(Intrinsic::ctlz, Builder.CreateSub(Magnitude, One),
                                    Builder.getFalse()));
  // The unsigned multiplier has 33 bits; its top one is the addition in emitQuotient.
  Shift = Signed ? Builder.CreateAdd(CeilLog, Builder.getInt64(31)) : CeilLog;
  Value *Scale = Builder.CreateShl(One, Shift);
  if (!Signed)
    Scale = Builder.CreateShl(Builder.CreateSub(Scale, Magnitude), 32);
  Multiplier = Builder.CreateAdd(Builder.CreateUDiv(Scale, Magnitude), One);
  Multiplier = Signed ? Builder.CreateSelect(Builder.CreateIsNeg(Divisor),
                                             Builder.CreateNeg(Multiplier), Multiplier)
                      : Builder.CreateAnd(Multiplier, UINT32_MAX);
}

/// Barrett's estimate, which is right or one too small.
Value *Reciprocal::emitWideQuotient(Value *Dividend, IRBuilder<> &Builder) const {
  Type *Ty = Dividend->getType(), *DoubleTy = Builder.getInt128Ty();
  Value *N = Signed ? emitMagnitude(Dividend, Builder) : Dividend;
  Value *Product = Builder.CreateNUWMul(Builder.CreateZExt(N, DoubleTy),
                                        Builder.CreateZExt(Multiplier, DoubleTy));
  Value *Estimate = Builder.CreateTrunc(Builder.CreateLShr(Product, 64), Ty);
  Value *Rest = Builder.CreateSub(N, Builder.CreateMul(Estimate, Magnitude));
  Value *Quotient =
      Builder.CreateAdd(Estimate, Builder.CreateZExt(Builder.CreateICmpUGE(Rest, Magnitude), Ty));
  if (!Signed)
    return Quotient;
  return Builder.CreateSelect(Builder.CreateIsNeg(Builder.CreateXor(Dividend, Divisor)),
                              Builder.CreateNeg(Quotient), Quotient);
}

Value *Reciprocal::emitQuotient(Value *Dividend, IRBuilder<> &Builder) const {
  if (!Shift)
    return emitWideQuotient(Dividend, Builder);
  Value *N = Builder.CreateIntCast(Dividend, Builder.getInt64Ty(), Signed);
  Value *Product = Builder.CreateMul(N, Multiplier);
  Value *Quotient =
      Signed
          ? Builder.CreateAdd(Builder.CreateAShr(Product, Shift), Builder.CreateLShr(Product, 63))
          : Builder.CreateLShr(Builder.CreateAdd(Builder.CreateLShr(Product, 32), N), Shift);
  return Builder.CreateTrunc(Quotient, Dividend->getType());
}

static bool isSignedDivision(const Instruction &I) {
  return I.getOpcode() == Instruction::SDiv || I.getOpcode() == Instruction::SRem;
}

static void replaceDivision(Instruction &I, function_ref<Value *(Value *, IRBuilder<> &)> Divide) {
  IRBuilder<> Builder(&I);
  Value *Dividend = I.getOperand(0);
  if (!isGuaranteedNotToBeUndef(Dividend))
    Dividend = Builder.CreateFreeze(Dividend);
  Value *Result = Divide(Dividend, Builder);
  if (I.getOpcode() == Instruction::SRem || I.getOpcode() == Instruction::URem)
    Result = Builder.CreateSub(Dividend, Builder.CreateMul(Result, I.getOperand(1)));
  I.replaceAllUsesWith(Result);
  I.eraseFromParent();
}

static bool shiftIfPowerOfTwo(Instruction &I, LoopContext &Ctx) {
  Value *Divisor = I.getOperand(1);
  bool Signed = isSignedDivision(I);
  if (!isKnownToBeAPowerOfTwo(Divisor, Ctx.DL, /*OrZero=*/true, &Ctx.AC, &I, &Ctx.DT) ||
      (Signed && !Ctx.SE.isKnownNonNegative(Ctx.SE.getSCEV(Divisor))))
    return false;
  replaceDivision(I, [&](Value *Dividend, IRBuilder<> &Builder) {
    Value *Bits = Builder.CreateBinaryIntrinsic(Intrinsic::cttz, Divisor, Builder.getTrue());
    if (!Signed)
      return Builder.CreateLShr(Dividend, Bits);
    Value *TowardZero =
        Builder.CreateAnd(Builder.CreateAShr(Dividend, I.getType()->getIntegerBitWidth() - 1),
                          Builder.CreateSub(Divisor, ConstantInt::get(I.getType(), 1)));
    return Builder.CreateAShr(Builder.CreateAdd(Dividend, TowardZero), Bits);
  });
  return true;
}

/// Whether a reciprocal made before \p L is likely to be used more than a few times.
static bool isWorthwhile(Instruction &I, const Loop &L, LoopContext &Ctx) {
  if (!I.getType()->isIntegerTy(32) && !I.getType()->isIntegerTy(64))
    return false;
  // The correction makes the 64-bit form no shorter than a recent divider, only more parallel.
  const Loop &Innermost = *Ctx.LI.getLoopFor(I.getParent());
  if (I.getType()->isIntegerTy(64) && feedsItself(I, Innermost))
    return false;
  if (&Innermost != &L)
    return true;
  unsigned Bound = Ctx.SE.getSmallConstantMaxTripCount(&L);
  return (Bound == 0 || Bound >= MinIterations) && L.getExitingBlock() &&
         (L.isOutermost() || Ctx.DT.dominates(I.getParent(), L.getLoopLatch()));
}

static bool replaceDivisions(Loop &L, LoopContext &Ctx) {
  if (L.getHeader()->getParent()->hasOptSize() || !Ctx.DL.isLegalInteger(64))
    return false;
  SmallDenseMap<std::pair<Value *, unsigned>, Reciprocal> Reciprocals;
  IRBuilder<> Before(L.getLoopPreheader()->getTerminator());
  unsigned Replaced = 0;
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : make_early_inc_range(*BB)) {
      if (!I.isIntDivRem() || !I.getType()->isIntegerTy() || isa<Constant>(I.getOperand(1)))
        continue;
      if (Ctx.LI.getLoopFor(BB) == &L && shiftIfPowerOfTwo(I, Ctx)) {
        ++Replaced;
        continue;
      }
      Value *Divisor = I.getOperand(1);
      std::pair<Value *, unsigned> Key(Divisor, isSignedDivision(I));
      if (!L.isLoopInvariant(Divisor) ||
          (!L.isOutermost() && L.getParentLoop()->isLoopInvariant(Divisor)) ||
          !isWorthwhile(I, L, Ctx) ||
          (Reciprocals.size() == MaxDivisors && !Reciprocals.contains(Key)))
        continue;
      const Reciprocal &R = Reciprocals.try_emplace(Key, Divisor, Key.second, Before).first->second;
      replaceDivision(I,
                      [&](Value *N, IRBuilder<> &Builder) { return R.emitQuotient(N, Builder); });
      ++Replaced;
    }
  if (Replaced)
    Ctx.report(L, "Reciprocal", "replaced " + Twine(Replaced) + " divisions by a variable");
  return Replaced;
}

namespace sysu {
PreservedAnalyses runReciprocal(Function &F, FunctionAnalysisManager &AM) {
  return editLoops(F, AM, "sysu-reciprocal", replaceDivisions);
}
} // namespace sysu
