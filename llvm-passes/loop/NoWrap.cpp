// sysu-loop-no-wrap: gives a loop whose counter might wrap a second version in which it cannot.
//
//   do B; while ((i += d) <= n);    =>    if (d > 0 && max(i, n) + d <= INT_MAX)
//                                           do B; while ((i += d) < n + 1);    // nsw
//                                         else the original;
//
// In SysY, and under -fwrapv, such a loop has no trip count, and so escapes most other passes. One
// test covers as much of a nest as it can.

#include "loop/LoopCopy.h"
#include "loop/LoopFacts.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace sysu;

constexpr unsigned MaxSize = 400, MaxCounterBits = 32;

namespace {

/// The loop goes round while `Step Predicate Bound`, where Step is the counter plus or minus
/// Stride.
struct Counter {
  BinaryOperator *Step;
  Value *Stride, *Bound;
  /// Null where the first value is known to be within the bound too.
  Value *Start;
  ICmpInst::Predicate Predicate;
  BranchInst *Test;
  bool StaysIfTrue;

  bool rises() const { return ICmpInst::isLT(Predicate) || ICmpInst::isLE(Predicate); }
  bool needsPositiveStride() const { return rises() == (Step->getOpcode() == Instruction::Add); }
  bool isTestableBefore(const Loop &L) const {
    return L.isLoopInvariant(Stride) && L.isLoopInvariant(Bound) &&
           (!Start || L.isLoopInvariant(Start));
  }
};

} // namespace

static std::optional<Counter> findWrappingCounter(Loop &L, LoopContext &Ctx) {
  BranchInst *Test = L.isLoopSimplifyForm() ? exitingLatchBranch(L) : nullptr;
  if (!Test || hasDisableAllTransformsHint(&L))
    return std::nullopt;
  for (PHINode &Phi : L.getHeader()->phis()) {
    auto *Step = dyn_cast<BinaryOperator>(nextOf(Phi, L));
    CmpPredicate Predicate;
    Value *Stride, *Bound;
    if (!Step || !Phi.getType()->isIntegerTy() ||
        Phi.getType()->getIntegerBitWidth() > MaxCounterBits || Phi.getType()->isIntegerTy(1) ||
        !match(Step, m_CombineOr(m_c_Add(m_Specific(&Phi), m_Value(Stride)),
                                 m_Sub(m_Specific(&Phi), m_Value(Stride)))) ||
        !match(Test->getCondition(), m_c_ICmp(Predicate, m_Specific(Step), m_Value(Bound))) ||
        !ICmpInst::isSigned(Predicate) || Step->hasNoSignedWrap())
      continue;
    bool StaysIfTrue = L.contains(Test->getSuccessor(0));
    ICmpInst::Predicate Stay =
        StaysIfTrue ? ICmpInst::Predicate(Predicate) : ICmpInst::getInversePredicate(Predicate);
    Counter C{Step, Stride, Bound, startOf(Phi, L), Stay, Test, StaysIfTrue};
    if (auto *Fixed = dyn_cast<ConstantInt>(Stride);
        !C.isTestableBefore(L) || (Fixed && Fixed->isNegative() == C.needsPositiveStride()) ||
        makesCalls(L))
      continue;
    if (Ctx.SE.isLoopEntryGuardedByCond(&L, Stay, Ctx.SE.getSCEV(C.Start), Ctx.SE.getSCEV(Bound)))
      C.Start = nullptr;
    return C;
  }
  return std::nullopt;
}

static Value *emitCannotWrap(const Counter &C, IRBuilder<> &Builder) {
  auto Wide = [&](Value *V) { return Builder.CreateSExt(V, Builder.getInt64Ty()); };
  Value *Farthest = Wide(C.Bound);
  if (ICmpInst::isStrictPredicate(C.Predicate))
    Farthest = Builder.CreateAdd(Farthest, Builder.getInt64(C.rises() ? -1 : 1));
  if (C.Start)
    Farthest = Builder.CreateBinaryIntrinsic(C.rises() ? Intrinsic::smax : Intrinsic::smin,
                                             Farthest, Wide(C.Start));
  Value *Last = Builder.CreateBinOp(C.Step->getOpcode(), Farthest, Wide(C.Stride));
  Value *Fits = Builder.CreateICmpEQ(Last, Wide(Builder.CreateTrunc(Last, C.Step->getType())));
  Value *Advances =
      Builder.CreateICmp(C.needsPositiveStride() ? ICmpInst::ICMP_SGT : ICmpInst::ICMP_SLT,
                         C.Stride, Constant::getNullValue(C.Stride->getType()));
  return Builder.CreateFreeze(Builder.CreateAnd(Fits, Advances));
}

/// Spells out in \p Fast what the test has shown, in the forms that scalar evolution can use.
static void recordNoWrap(const Counter &C, const LoopCopy &Fast, IRBuilder<> &Before) {
  Type *Ty = C.Step->getType();
  BinaryOperator *Step = Fast[C.Step];
  Step->setHasNoSignedWrap();
  if (!isa<Constant>(C.Stride))
    Step->replaceUsesOfWith(
        C.Stride,
        C.needsPositiveStride()
            ? Before.CreateBinaryIntrinsic(Intrinsic::smax, C.Stride, ConstantInt::get(Ty, 1))
            : Before.CreateBinaryIntrinsic(Intrinsic::smin, C.Stride,
                                           Constant::getAllOnesValue(Ty)));
  if (ICmpInst::isStrictPredicate(C.Predicate))
    return;
  Value *Beyond = Before.CreateNSWAdd(C.Bound, ConstantInt::getSigned(Ty, C.rises() ? 1 : -1));
  ICmpInst::Predicate Stay = ICmpInst::getStrictPredicate(C.Predicate);
  BranchInst *Test = Fast[C.Test];
  Test->setCondition(IRBuilder<>(Test).CreateICmp(
      C.StaysIfTrue ? Stay : ICmpInst::getInversePredicate(Stay), Step, Beyond));
}

static bool canVersion(const Loop &L, LoopContext &Ctx) {
  return L.getNumBlocks() <= MaxSize && L.isLoopSimplifyForm() && mayGrow(L) &&
         codeSize(L, Ctx.TTI) <= MaxSize;
}

static LoopRewrite planVersioning(Loop &L, LoopContext &Ctx) {
  if (L.getNumBlocks() > MaxSize)
    return nullptr;
  SmallVector<Counter> Counters;
  for (Loop *Each : L.getLoopsInPreorder())
    if (std::optional<Counter> C = findWrappingCounter(*Each, Ctx); C && C->isTestableBefore(L))
      Counters.push_back(*C);
  if (Counters.empty() || !canVersion(L, Ctx))
    return nullptr;
  if (Loop *Parent = L.getParentLoop();
      Parent && all_of(Counters, [&](Counter &C) { return C.isTestableBefore(*Parent); }) &&
      canVersion(*Parent, Ctx))
    return nullptr;

  Ctx.report(L, "NoWrap", "added a version in which the counters cannot wrap");
  return [&L, Counters] {
    IRBuilder<> Builder(L.getLoopPreheader()->getTerminator());
    Value *Safe = Builder.getTrue();
    for (const Counter &C : Counters)
      Safe = Builder.CreateAnd(emitCannotWrap(C, Builder), Safe);

    LoopCopy Fast = LoopCopy::version(L, Safe);
    Builder.SetInsertPoint(Fast.entry()->getTerminator());
    for (const Counter &C : Counters)
      recordNoWrap(C, Fast, Builder);
    markAsFallback(L);
  };
}

namespace sysu {
PreservedAnalyses runLoopNoWrap(Function &F, FunctionAnalysisManager &AM) {
  return reshapeLoops(F, AM, "sysu-loop-no-wrap", planVersioning);
}
} // namespace sysu
