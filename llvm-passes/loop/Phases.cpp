// sysu-loop-phases: splits a loop of known length where a test of its counter changes outcome.
//
//   for (i = 0; i < 80; ++i)           for (i = 0; i < 20; ++i) A;
//     if (i < 20) A; else B;     =>    for (; i < 80; ++i) B;
//
// The iterations keep their order, so the body may hold anything that can be copied.

#include "loop/LoopCopy.h"
#include "loop/LoopFacts.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace sysu;

constexpr unsigned MaxSize = 80, MinPhaseLength = 4, MaxSplits = 4;

namespace {

/// Test has the outcome Early up to the iteration in which Counter is Last, and the other from Next
/// on.
struct Phase {
  ICmpInst *Test;
  PHINode *Counter;
  APInt Last, Next;
  bool Early;
};

} // namespace

static std::optional<Phase> findPhase(ICmpInst &Test, Loop &L, LoopContext &Ctx) {
  auto *Counter = dyn_cast<PHINode>(Test.getOperand(0));
  const APInt *Start, *Bound;
  if (!Counter || Counter->getParent() != L.getHeader() || !Test.isRelational() ||
      !match(Test.getOperand(1), m_APInt(Bound)) || !match(startOf(*Counter, L), m_APInt(Start)))
    return std::nullopt;
  unsigned Iterations = Ctx.SE.getSmallConstantTripCount(&L);
  if (Iterations < 2 * MinPhaseLength || !mayGrow(L) || codeSize(L, Ctx.TTI) > MaxSize)
    return std::nullopt;
  ConstantInt *Stride = Ctx.getConstantStride(Counter, L);
  // A counter that never crosses zero or the largest integer is monotonic in both orders.
  const SCEVAddRecExpr *Values = Ctx.getAffine(Counter, L);
  if (!Stride || !Values->hasNoSignedWrap() || !Ctx.SE.isKnownNonNegative(Values))
    return std::nullopt;
  auto ValueAt = [&](unsigned Iteration) { return *Start + Stride->getValue() * Iteration; };
  auto OutcomeAt = [&](unsigned Iteration) {
    return ICmpInst::compare(ValueAt(Iteration), *Bound, Test.getPredicate());
  };
  auto All = seq(Iterations);
  unsigned Length =
      partition_point(All, [&](unsigned I) { return OutcomeAt(I) == OutcomeAt(0); }) - All.begin();
  if (Length < MinPhaseLength || Iterations - Length < MinPhaseLength)
    return std::nullopt;
  return Phase{&Test, Counter, ValueAt(Length - 1), ValueAt(Length), OutcomeAt(0)};
}

static void split(Loop &L, const Phase &P) {
  LLVMContext &Context = P.Test->getContext();
  BranchInst *Backedge = exitingLatchBranch(L);
  LoopCopy First = LoopCopy::version(L, ConstantInt::getTrue(Context));
  BasicBlock *Between = L.getLoopPreheader(), *Guard = Between->getSinglePredecessor();
  BranchInst *Branch = First[Backedge];
  BasicBlock *Latch = Branch->getParent();

  Value *Last = ConstantInt::get(Context, P.Last);
  redirectBackedge(L, First, IRBuilder<>(Branch).CreateICmpNE(First[P.Counter], Last), Between);
  for (PHINode &Phi : L.getHeader()->phis()) {
    PHINode *Handed = PHINode::Create(Phi.getType(), 2, Phi.getName(), Between->begin());
    Handed->addIncoming(startOf(Phi, L), Guard);
    Handed->addIncoming(First[nextOf(Phi, L)], Latch);
    Phi.setIncomingValueForBlock(Between, Handed);
  }
  P.Counter->setIncomingValueForBlock(Between, ConstantInt::get(Context, P.Next));
  First[P.Test]->replaceAllUsesWith(ConstantInt::getBool(Context, P.Early));
  P.Test->replaceAllUsesWith(ConstantInt::getBool(Context, !P.Early));
}

static LoopRewrite planPhases(Loop &L, LoopContext &Ctx) {
  if (!L.isInnermost() || !exitingLatchBranch(L) || !L.getExitingBlock() ||
      L.getNumBlocks() > MaxSize)
    return nullptr;
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB)
      if (auto *Test = dyn_cast<ICmpInst>(&I);
          Test && Test != exitingLatchBranch(L)->getCondition())
        if (std::optional<Phase> P = findPhase(*Test, L, Ctx)) {
          Ctx.report(L, "Split", "split the loop where a test of its counter changes");
          return [&L, P] { split(L, *P); };
        }
  return nullptr;
}

namespace sysu {
PreservedAnalyses runLoopPhases(Function &F, FunctionAnalysisManager &AM) {
  return reshapeLoops(F, AM, "sysu-loop-phases", planPhases, MaxSplits);
}
} // namespace sysu
