// sysu-strength-reduce: multiplies, divides and takes remainders by constants with cheaper steps.
//
//   udiv i32 %x, 10     =>    trunc((zext %x * 3435973837) >> 35)
//   mul %x, 9           =>    (%x << 3) + %x
//
// It runs last, since the results hide what they compute from every analysis. With m = ceil(2^s/d),
// x*m >> s is x/d as long as x * (m*d - 2^s) < 2^s; so the fewer bits x may have, the smaller the m
// that will do. What needs a product wider than a register is left to the back end.

#include "Preserved.h"
#include "Remarks.h"

#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace sysu;

namespace {
struct Reciprocal {
  APInt Multiplier;
  unsigned Shift;
};
} // namespace

/// The least reciprocal of \p Divisor, no power of two, that is exact for dividends up to \p Max
/// and keeps their products within \p ProductBits.
static std::optional<Reciprocal> findReciprocal(APInt Divisor, APInt Max, unsigned ProductBits) {
  unsigned Room = 2 * ProductBits + 2;
  Divisor = Divisor.zext(Room);
  Max = Max.zext(Room);
  for (unsigned Shift : seq(ProductBits)) {
    APInt Power = APInt::getOneBitSet(Room, Shift), Multiplier = Power.udiv(Divisor) + 1;
    if (!(Multiplier * Max).isIntN(ProductBits))
      break;
    if (((Multiplier * Divisor - Power) * Max).ult(Power))
      return Reciprocal{Multiplier, Shift};
  }
  return std::nullopt;
}

/// x / d, or null. The shift rounds down, so a negative quotient is one too low.
static Value *divide(Value *X, const APInt &Divisor, bool Signed, IRBuilder<> &B) {
  const DataLayout &DL = B.GetInsertBlock()->getDataLayout();
  unsigned Bits = Divisor.getBitWidth(), WideBits = DL.getLargestLegalIntTypeSizeInBits();
  if (Bits > WideBits || Divisor.isPowerOf2())
    return nullptr;
  APInt Max = Signed ? APInt::getOneBitSet(Bits, ComputeMaxSignificantBits(X, DL) - 1)
                     : computeKnownBits(X, DL).getMaxValue();
  std::optional<Reciprocal> R = findReciprocal(Divisor, Max, WideBits - Signed);
  if (!R)
    return nullptr;
  Value *Wide = B.CreateIntCast(X, B.getIntNTy(WideBits), Signed);
  Value *Product = B.CreateMul(Wide, B.getInt(R->Multiplier.trunc(WideBits)));
  if (!Signed)
    return B.CreateTrunc(B.CreateLShr(Product, R->Shift), X->getType());
  Value *Floor = B.CreateTrunc(B.CreateAShr(Product, R->Shift), X->getType());
  return B.CreateSub(Floor, B.CreateAShr(X, Bits - 1));
}

/// x / 2^k, signed. An unoptimised back end would divide. A negative x is raised by 2^k - 1 first,
/// so that the shift rounds towards zero.
static Value *shiftTowardsZero(Value *X, unsigned Shift, IRBuilder<> &B) {
  unsigned Bits = X->getType()->getIntegerBitWidth();
  if (!isGuaranteedNotToBeUndef(X))
    X = B.CreateFreeze(X);
  Value *Bias = B.CreateLShr(Shift == 1 ? X : B.CreateAShr(X, Bits - 1), Bits - Shift);
  return B.CreateAShr(B.CreateAdd(X, Bias), Shift);
}

/// x * (2^k + 1) and x * (2^k - 1), where a multiplication takes longer than a shift and an add.
static Value *multiply(Value *X, const APInt &Factor, const TargetTransformInfo &TTI,
                       IRBuilder<> &B) {
  auto Latency = [&](unsigned Opcode) {
    return TTI.getArithmeticInstrCost(Opcode, X->getType(), TargetTransformInfo::TCK_Latency);
  };
  bool Adds = (Factor - 1).isPowerOf2();
  if ((!Adds && !(Factor + 1).isPowerOf2()) ||
      Latency(Instruction::Mul) <= Latency(Instruction::Shl) + Latency(Instruction::Add))
    return nullptr;
  Value *Shifted = B.CreateShl(X, (Adds ? Factor - 1 : Factor + 1).logBase2());
  return Adds ? B.CreateAdd(Shifted, X) : B.CreateSub(Shifted, X);
}

static Value *reduce(Instruction &I, const TargetTransformInfo &TTI) {
  Value *X;
  const APInt *C;
  if (!I.getType()->isIntegerTy() || !(I.isIntDivRem() || I.getOpcode() == Instruction::Mul) ||
      !match(&I, m_BinOp(m_Value(X), m_StrictlyPositive(C))))
    return nullptr;
  IRBuilder<> B(&I);
  if (I.getOpcode() == Instruction::SDiv && C->isPowerOf2() && !C->isOne() && !I.isExact())
    return shiftTowardsZero(X, C->logBase2(), B);
  // Two uses of undef may differ, and a freeze would hide x from the back end's loop passes.
  if (I.getOpcode() != Instruction::UDiv && !isGuaranteedNotToBeUndef(X))
    return nullptr;
  if (!I.isIntDivRem())
    return multiply(X, *C, TTI, B);
  bool Signed = I.getOpcode() == Instruction::SDiv || I.getOpcode() == Instruction::SRem;
  bool IsQuotient = I.getOpcode() == Instruction::SDiv || I.getOpcode() == Instruction::UDiv;
  Value *Quotient = IsQuotient && I.isExact() ? nullptr : divide(X, *C, Signed, B);
  return !Quotient || IsQuotient ? Quotient
                                 : B.CreateSub(X, B.CreateMul(Quotient, I.getOperand(1)));
}

namespace sysu {

PreservedAnalyses runStrengthReduce(Function &F, FunctionAnalysisManager &AM) {
  if (F.hasOptSize())
    return PreservedAnalyses::all();
  const TargetTransformInfo &TTI = AM.getResult<TargetIRAnalysis>(F);
  Remarks Report("sysu-strength-reduce", F, AM);
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (Value *Cheaper = reduce(I, TTI)) {
      Report.done("Reduced", &I, Twine("replaced a ") + I.getOpcodeName() + " by a constant");
      I.replaceAllUsesWith(Cheaper);
      I.eraseFromParent();
      Changed = true;
    }
  return preservedCFG(Changed);
}

} // namespace sysu
