// sysu-loop-unswitch: tests before a loop what does not change in it.
//
//   do { if (c) A; else B; } while (...);    =>    if (c) do A; while (...); else do B; while
//   (...);
//
// The condition is frozen, since the loop might never have branched on it. The price is the code
// that both versions keep, so a test that leaves the loop at once is free.

#include "loop/LoopCopy.h"
#include "loop/LoopFacts.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace sysu;

constexpr unsigned MaxLoopSize = 1000, MaxGrowthPerLoop = 120, MaxGrowthPerFunction = 1200;
constexpr unsigned MaxCandidates = 8, MaxCases = 8, Rounds = 8;

namespace {

/// Subject == Constant, where Subject is invariant.
struct Test {
  Value *Subject;
  ConstantInt *Constant;
  bool operator==(const Test &) const = default;
};

} // namespace

/// Finds the invariant operands of a tree of `&&` and `||`.
static void collectTests(Value *Condition, const Loop &L, SmallVectorImpl<Test> &Tests,
                         unsigned Depth = 0) {
  Value *Left, *Right;
  if (isa<Constant>(Condition) || Depth > 4)
    return;
  if (L.isLoopInvariant(Condition)) {
    Test Found{Condition, ConstantInt::getTrue(Condition->getContext())};
    if (!is_contained(Tests, Found))
      Tests.push_back(Found);
  } else if (match(Condition, m_LogicalOp(m_Value(Left), m_Value(Right)))) {
    collectTests(Left, L, Tests, Depth + 1);
    collectTests(Right, L, Tests, Depth + 1);
  }
}

static SmallVector<Test> findTests(const Loop &L) {
  SmallVector<Test> Tests;
  for (BasicBlock *BB : L.blocks()) {
    if (Tests.size() >= MaxCandidates)
      break;
    Instruction *End = BB->getTerminator();
    if (auto *Branch = dyn_cast<BranchInst>(End); Branch && Branch->isConditional())
      collectTests(Branch->getCondition(), L, Tests);
    else if (auto *Switch = dyn_cast<SwitchInst>(End);
             Switch && L.isLoopInvariant(Switch->getCondition()) &&
             !isa<Constant>(Switch->getCondition()) && Switch->getNumCases() > 0 &&
             Switch->getNumCases() <= MaxCases)
      Tests.push_back({Switch->getCondition(), Switch->case_begin()->getCaseValue()});
  }
  return Tests;
}

static SmallVector<BasicBlock *, 2> successorsGiven(BasicBlock &BB, const Test &T, bool Holds) {
  Instruction *End = BB.getTerminator();
  SmallVector<BasicBlock *, 2> All(successors(End));
  if (auto *Branch = dyn_cast<BranchInst>(End); Branch && Branch->isConditional()) {
    bool Known = Holds == T.Constant->isOne();
    Value *Condition = Branch->getCondition();
    if (Condition == T.Subject ||
        (Known ? match(Condition, m_c_LogicalOr(m_Specific(T.Subject), m_Value()))
               : match(Condition, m_c_LogicalAnd(m_Specific(T.Subject), m_Value()))))
      return {Branch->getSuccessor(!Known)};
  } else if (auto *Switch = dyn_cast<SwitchInst>(End);
             Switch && Switch->getCondition() == T.Subject) {
    auto Case = Switch->findCaseValue(T.Constant);
    if (Holds)
      return {Case->getCaseSuccessor()};
    if (Case != Switch->case_default())
      All.erase(All.begin() + Case->getSuccessorIndex());
  }
  return All;
}

static SmallSetVector<BasicBlock *, 16> blocksGiven(const Loop &L, const Test &T, bool Holds) {
  SmallSetVector<BasicBlock *, 16> Reached;
  Reached.insert(L.getHeader());
  for (unsigned Next = 0; Next < Reached.size(); ++Next)
    for (BasicBlock *Successor : successorsGiven(*Reached[Next], T, Holds))
      if (L.contains(Successor))
        Reached.insert(Successor);
  return Reached;
}

static unsigned growthOf(const Loop &L, const Test &T, const TargetTransformInfo &TTI) {
  auto IfTrue = blocksGiven(L, T, true), IfFalse = blocksGiven(L, T, false);
  unsigned Growth = 0;
  for (BasicBlock *BB : IfTrue)
    if (IfFalse.contains(BB))
      Growth += codeSize(*BB, TTI);
  return Growth;
}

static void assume(ArrayRef<BasicBlock *> Blocks, const Test &T, bool Holds) {
  for (BasicBlock *BB : Blocks) {
    if (Holds || T.Subject->getType()->isIntegerTy(1)) {
      Value *Known =
          Holds ? T.Constant : ConstantInt::getBool(BB->getContext(), T.Constant->isZero());
      for (Instruction &I : *BB)
        I.replaceUsesOfWith(T.Subject, Known);
    } else if (auto *Switch = dyn_cast<SwitchInst>(BB->getTerminator());
               Switch && Switch->getCondition() == T.Subject) {
      auto Case = Switch->findCaseValue(T.Constant);
      if (Case == Switch->case_default())
        continue;
      Case->getCaseSuccessor()->removePredecessor(BB, /*KeepOneInputPHIs=*/true);
      SwitchInstProfUpdateWrapper(*Switch).removeCase(Case);
    }
  }
}

static LoopRewrite planUnswitching(Loop &L, LoopContext &Ctx, unsigned &Budget) {
  SmallVector<Test> Tests = findTests(L);
  if (Tests.empty() || !mayGrow(L) || codeSize(L, Ctx.TTI) > MaxLoopSize)
    return nullptr;
  auto Growths = map_to_vector(Tests, [&](const Test &T) { return growthOf(L, T, Ctx.TTI); });
  unsigned Best = min_element(Growths) - Growths.begin(), Growth = Growths[Best];
  // Each further test doubles the copies again.
  if (Growth * std::min<size_t>(Tests.size(), 4) > MaxGrowthPerLoop || Growth > Budget) {
    Ctx.reportMissed(L, "TooLarge", "an invariant test stays: the loop is too large to copy");
    return nullptr;
  }
  Budget -= Growth;
  Test T = Tests[Best];
  IRBuilder<> Builder(L.getLoopPreheader()->getTerminator());
  Value *Condition =
      T.Constant == Builder.getTrue() ? T.Subject : Builder.CreateICmpEQ(T.Subject, T.Constant);
  if (!isGuaranteedNotToBeUndefOrPoison(T.Subject, &Ctx.AC, &*Builder.GetInsertPoint(), &Ctx.DT))
    Condition = Builder.CreateFreeze(Condition);
  Ctx.report(L, "Unswitched", "moved an invariant test out of the loop");
  return [&L, T, Condition] {
    assume(LoopCopy::version(L, Condition).blocks(), T, true);
    assume(L.getBlocks(), T, false);
  };
}

namespace sysu {
PreservedAnalyses runLoopUnswitch(Function &F, FunctionAnalysisManager &AM) {
  unsigned Budget = MaxGrowthPerFunction;
  auto Plan = [&](Loop &L, LoopContext &Ctx) { return planUnswitching(L, Ctx, Budget); };
  return reshapeLoops(F, AM, "sysu-loop-unswitch", Plan, Rounds);
}
} // namespace sysu
