// sysu-floor-modulo: computes a non-negative remainder without dividing first.
//
//   r = x % m; if (r < 0) r += m;    =>    r = (c * (x + bias) mod 2^64) * m >> 64;
//
// With c = ceil(2^64 / m), the first product is the fraction of x / m (Lemire, Kaser and Kurz). The
// bias is a multiple of m that makes x non-negative. This is a third shorter than the remainder and
// its correction, so it is used where a loop waits for the result, as a random generator does.

#include "loop/LoopCopy.h"
#include "loop/LoopFacts.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace sysu;

/// Up to this modulus, adding it to a remainder cannot overflow.
constexpr uint64_t MaxModulus = 1 << 30;
constexpr unsigned MaxSize = 300;

/// Whether \p I is \p Remainder, plus \p Modulus if that is negative.
static bool liftsNegative(Instruction &I, Value *Remainder, Value *Modulus) {
  auto R = m_Specific(Remainder), M = m_Specific(Modulus);
  auto IfNegative = [&](auto Then, auto Else) {
    return m_CombineOr(m_Select(m_SpecificICmp(ICmpInst::ICMP_SLT, R, m_Zero()), Then, Else),
                       m_Select(m_SpecificICmp(ICmpInst::ICMP_SGT, R, m_AllOnes()), Else, Then));
  };
  return match(&I, IfNegative(m_c_Add(R, M), R)) || match(&I, m_IRem(m_c_Add(R, M), M)) ||
         match(&I, m_c_Add(R, m_CombineOr(IfNegative(M, m_Zero()),
                                          m_c_And(m_AShr(R, m_SpecificInt(31)), M))));
}

/// The user of \p Remainder, or of one of its users, that makes it non-negative; or null.
static Instruction *findCorrection(Instruction &Remainder, const Loop &L) {
  SmallVector<User *> Near(Remainder.users());
  for (User *U : Remainder.users())
    append_range(Near, U->users());
  for (User *U : Near)
    if (auto *I = cast<Instruction>(U);
        L.contains(I) && liftsNegative(*I, &Remainder, Remainder.getOperand(1)))
      return I;
  return nullptr;
}

static void replace(Instruction &Correction, Value *Dividend, Value *Modulus, IRBuilder<> &Before) {
  Type *WideTy = Before.getInt64Ty(), *DoubleTy = Before.getInt128Ty();
  Value *One = Before.getInt64(1), *M = Before.CreateZExt(Modulus, WideTy);
  Value *Fraction = Before.CreateAdd(Before.CreateUDiv(Before.getInt64(UINT64_MAX), M), One);
  Value *Bias =
      Before.CreateMul(Before.CreateAdd(Before.CreateUDiv(Before.getInt64(INT32_MAX), M), One), M);

  IRBuilder<> Builder(&Correction);
  Value *Low =
      Builder.CreateMul(Builder.CreateAdd(Builder.CreateSExt(Dividend, WideTy), Bias), Fraction);
  Value *Product =
      Builder.CreateNUWMul(Builder.CreateZExt(Low, DoubleTy), Builder.CreateZExt(M, DoubleTy));
  Correction.replaceAllUsesWith(
      Builder.CreateTrunc(Builder.CreateLShr(Product, 64), Correction.getType(), "", true, true));
}

static LoopRewrite planFloorModulo(Loop &L, LoopContext &Ctx) {
  if (!L.isInnermost() || !Ctx.DL.isLegalInteger(64))
    return nullptr;
  SmallVector<std::pair<Instruction *, Instruction *>> Found;
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB)
      if (I.getOpcode() == Instruction::SRem && I.getType()->isIntegerTy(32) &&
          L.isLoopInvariant(I.getOperand(1)) && !match(I.getOperand(1), m_Power2()))
        if (Instruction *Correction = findCorrection(I, L);
            Correction && feedsItself(*Correction, L))
          Found.emplace_back(&I, Correction);
  if (Found.empty() || !mayGrow(L) || codeSize(L, Ctx.TTI) > MaxSize)
    return nullptr;
  Ctx.report(L, "FloorModulo", "a non-negative remainder is two multiplications");
  return [&L, Found] {
    IRBuilder<> Builder(L.getLoopPreheader()->getTerminator());
    Value *InRange = Builder.getTrue();
    SmallDenseMap<Value *, Value *> Frozen;
    for (Instruction *Remainder : make_first_range(Found)) {
      Value *Modulus = Remainder->getOperand(1), *&Safe = Frozen[Modulus];
      if (!Safe)
        Safe = isa<ConstantInt>(Modulus) ? Modulus : Builder.CreateFreeze(Modulus);
      InRange =
          Builder.CreateAnd(Builder.CreateICmpULT(Builder.CreateSub(Safe, Builder.getInt32(1)),
                                                  Builder.getInt32(MaxModulus)),
                            InRange);
    }
    LoopCopy Fast = LoopCopy::version(L, InRange);
    Builder.SetInsertPoint(Fast.entry()->getTerminator());
    for (auto [Remainder, Correction] : Found)
      replace(*Fast[Correction], Fast[Remainder]->getOperand(0), Frozen[Remainder->getOperand(1)],
              Builder);
    markAsFallback(L);
  };
}

namespace sysu {
PreservedAnalyses runFloorModulo(Function &F, FunctionAnalysisManager &AM) {
  return reshapeLoops(F, AM, "sysu-floor-modulo", planFloorModulo);
}
} // namespace sysu
