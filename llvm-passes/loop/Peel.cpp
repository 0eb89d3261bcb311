// sysu-loop-peel: takes the first iteration out of a loop when it alone is different.
//
//   do { while (j < n) B, ++j;  C; } while (...);    =>    while (j < n) B, ++j;  C;
//                                                          while (...) C;
//
// That is so when a test of a header phi has one known outcome for every value that comes round the
// backedge, or when a phi takes the same value in all later iterations.

#include "loop/LoopCopy.h"
#include "loop/LoopFacts.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace sysu;

constexpr unsigned MaxSize = 200, MaxMergeDepth = 4;
constexpr const char *PeeledMark = "llvm.loop.peeled.count";

namespace {

/// Decides `V Predicate Bound` for the values V that reach a loop's backedge.
struct LaterOutcome {
  std::optional<bool> onEdge(Value *V, BasicBlock *From, BasicBlock *To, unsigned Depth = 0) const;

  ICmpInst::Predicate Predicate;
  Value *Bound;
  const Loop &L;
  LoopContext &Ctx;
};

} // namespace

std::optional<bool> LaterOutcome::onEdge(Value *V, BasicBlock *From, BasicBlock *To,
                                         unsigned Depth) const {
  if (auto *Branch = dyn_cast<BranchInst>(From->getTerminator());
      Branch && Branch->isConditional() && Branch->getSuccessor(0) != Branch->getSuccessor(1))
    if (auto Implied = isImpliedCondition(Branch->getCondition(), Predicate, V, Bound, Ctx.DL,
                                          Branch->getSuccessor(0) == To))
      return Implied;
  ScalarEvolution &SE = Ctx.SE;
  if (auto Known = SE.evaluatePredicateAt(Predicate, SE.getSCEVAtScope(V, Ctx.LI.getLoopFor(To)),
                                          SE.getSCEV(Bound), From->getTerminator()))
    return Known;
  auto *Merge = dyn_cast<PHINode>(V);
  if (!Merge || Depth == MaxMergeDepth || !L.contains(Merge) || Merge->getNumIncomingValues() > 4 ||
      Merge->getParent() == L.getHeader())
    return std::nullopt;
  SmallVector<std::optional<bool>> Outcomes;
  for (auto [Incoming, Block] : zip(Merge->incoming_values(), Merge->blocks()))
    Outcomes.push_back(onEdge(Incoming, Block, Merge->getParent(), Depth + 1));
  return all_equal(Outcomes) ? Outcomes.front() : std::nullopt;
}

/// The tests inside \p L, with their outcomes from the second iteration on.
static SmallVector<std::pair<ICmpInst *, bool>> findSettledTests(Loop &L, LoopContext &Ctx) {
  auto ChoosesWithinLoop = [&](User *U) {
    auto *I = cast<Instruction>(U);
    return L.contains(I) &&
           (isa<SelectInst>(I) || (I->isTerminator() && !L.isLoopExiting(I->getParent())));
  };
  SmallVector<std::pair<ICmpInst *, bool>> Settled;
  for (PHINode &Phi : L.getHeader()->phis())
    for (User *U : Phi.users()) {
      CmpPredicate Predicate;
      Value *Bound;
      if (!Phi.getType()->isIntOrPtrTy() || !L.contains(cast<Instruction>(U)) ||
          !match(U, m_c_ICmp(Predicate, m_Specific(&Phi), m_Value(Bound))) ||
          !L.isLoopInvariant(Bound) || none_of(U->users(), ChoosesWithinLoop))
        continue;
      if (std::optional<bool> Outcome = LaterOutcome{Predicate, Bound, L, Ctx}.onEdge(
              nextOf(Phi, L), L.getLoopLatch(), L.getHeader()))
        Settled.emplace_back(cast<ICmpInst>(U), *Outcome);
    }
  return Settled;
}

static LoopRewrite planPeeling(Loop &L, LoopContext &Ctx) {
  if (getOptionalIntLoopAttribute(&L, PeeledMark) || (hasUnrollTransformation(&L) & TM_Disable))
    return nullptr;
  // Calls hide the cost of a test, but not that of an inner loop which the test skips.
  if (L.getNumBlocks() > MaxSize / 2 || (L.isInnermost() && isCallBound(L, Ctx.DT)))
    return nullptr;
  auto Settled = findSettledTests(L, Ctx);
  bool HasSettledPhi = any_of(L.getHeader()->phis(), [&](PHINode &Phi) {
    return L.isLoopInvariant(nextOf(Phi, L)) && !Phi.use_empty();
  });
  bool DropsTest = !Settled.empty() || any_of(L.getHeader()->phis(), [&](PHINode &Phi) {
    return isa<ConstantInt>(nextOf(Phi, L)) && any_of(Phi.users(), IsaPred<BranchInst>);
  });
  if ((!DropsTest && !HasSettledPhi) || !mayGrow(L))
    return nullptr;
  if (codeSize(L, Ctx.TTI) > (DropsTest ? MaxSize : MaxSize / 4)) {
    Ctx.reportMissed(L, "TooLarge", "the first iteration is different, but too large to copy");
    return nullptr;
  }
  Ctx.report(L, "Peeled", "peeled the first iteration");
  return [&L, Settled] {
    LoopCopy::peel(L);
    addStringMetadataToLoop(&L, PeeledMark, 1);
    for (auto [Test, Outcome] : Settled)
      Test->replaceAllUsesWith(ConstantInt::getBool(Test->getContext(), Outcome));
  };
}

namespace sysu {
PreservedAnalyses runLoopPeel(Function &F, FunctionAnalysisManager &AM) {
  return reshapeLoops(F, AM, "sysu-loop-peel", planPeeling);
}
} // namespace sysu
