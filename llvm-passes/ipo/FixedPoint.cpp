// sysu-fixed-point: skips to a loop's last iteration once an iteration changes nothing.
//
//   for (i = 0; i < n; i++)        for (i = 0; i < n; i++)
//     x = g(x);               =>     { old = x; x = g(x); if (same bits) i = n - 1; }
//
// Iterations that converge, and sums whose terms have become too small to count, end that way. The
// loop has no effects and its counters serve only to end it, so every further iteration would
// repeat this one. The last one still runs, and so whatever the loop hands on is unchanged.

#include "loop/LoopFacts.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"

using namespace llvm;
using namespace sysu;

namespace {

/// The state is compared once in this many iterations, a power of two.
constexpr unsigned Interval = 64;
constexpr unsigned MinTripCount = 1024;

struct Carried {
  /// Each counter, and its value in the last iteration.
  SmallVector<std::pair<PHINode *, Value *>, 2> Counters;
  SmallVector<PHINode *, 4> State;
};

/// Integer state seldom settles, and has closed forms and vectors to hope for instead.
bool isFloatingPhi(const Instruction &I) {
  return isa<PHINode>(I) && I.getType()->isFPOrFPVectorTy();
}

bool hasComparableBits(const PHINode *Phi) {
  TypeSize Bits = Phi->getType()->getPrimitiveSizeInBits();
  return Bits.isNonZero() && !Bits.isScalable();
}

/// Whether the counters decide nothing in \p L but when it ends.
bool countersOnlyEndLoop(const Carried &Phis, const Loop &L) {
  SmallSetVector<Instruction *, 8> Dependent(from_range, make_first_range(Phis.Counters));
  for (size_t Next = 0; Next < Dependent.size(); ++Next)
    for (User *U : Dependent[Next]->users()) {
      auto *I = cast<Instruction>(U);
      if (!L.contains(I) || I == exitingLatchBranch(L) || Dependent.contains(I))
        continue;
      if (isa<PHINode>(I) || I->isTerminator())
        return false;
      Dependent.insert(I);
    }
  return true;
}

void addConvergenceTest(Loop &L, const Carried &Phis) {
  BasicBlock *Header = L.getHeader(), *Latch = L.getLoopLatch(), *Preheader = L.getLoopPreheader();
  auto Block = [&](const char *Name) {
    return BasicBlock::Create(Header->getContext(), Name, Header->getParent(),
                              Latch->getNextNode());
  };
  BasicBlock *Again = Block("again"), *Compare = Block("compare"), *Tick = Block("tick");
  Instruction *Branch = Latch->getTerminator();
  IRBuilder<> B(Branch);
  Branch->replaceSuccessorWith(Header, Tick);

  PHINode *Ticks = PHINode::Create(B.getInt32Ty(), 2, "ticks", Header->begin());
  B.SetInsertPoint(Tick);
  Value *MoreTicks = B.CreateAdd(Ticks, B.getInt32(1));
  Ticks->addIncoming(B.getInt32(0), Preheader);
  Ticks->addIncoming(MoreTicks, Latch);
  B.CreateCondBr(B.CreateIsNull(B.CreateAnd(MoreTicks, Interval - 1)), Compare, Again,
                 MDBuilder(B.getContext()).createBranchWeights(1, Interval - 1));

  B.SetInsertPoint(Compare);
  SmallVector<Value *> Unchanged;
  for (PHINode *Phi : Phis.State) {
    Type *Bits = B.getIntNTy(Phi->getType()->getPrimitiveSizeInBits());
    Value *Old = B.CreateBitCast(Phi, Bits);
    Unchanged.push_back(
        B.CreateICmpEQ(Old, B.CreateBitCast(Phi->getIncomingValueForBlock(Latch), Bits)));
  }
  Value *Settled = B.CreateFreeze(B.CreateAnd(Unchanged), "settled");
  for (auto [Counter, Last] : Phis.Counters) {
    Value *Next = Counter->getIncomingValueForBlock(Latch);
    PHINode *Merged = PHINode::Create(Counter->getType(), 2, Counter->getName() + ".next", Again);
    Merged->addIncoming(Next, Tick);
    Merged->addIncoming(B.CreateSelect(Settled, Last, Next), Compare);
    Counter->setIncomingValueForBlock(Latch, Merged);
  }
  B.CreateBr(Again);

  B.SetInsertPoint(Again);
  B.CreateBr(Header)->copyMetadata(*Branch, LLVMContext::MD_loop);
  Branch->setMetadata(LLVMContext::MD_loop, nullptr);
  Header->replacePhiUsesWith(Latch, Again);
}

LoopRewrite planSkip(Loop &L, LoopContext &Ctx) {
  if (none_of(L.getHeader()->phis(), isFloatingPhi) || !exitingLatchBranch(L) ||
      !L.getExitingBlock() || !mayGrow(L) || hasSideEffects(L))
    return nullptr;
  Carried Phis;
  for (PHINode &Phi : L.getHeader()->phis())
    if (Ctx.getAffine(&Phi, L))
      Phis.Counters.emplace_back(&Phi, nullptr);
    else
      Phis.State.push_back(&Phi);
  if (!all_of(Phis.State, hasComparableBits) || !countersOnlyEndLoop(Phis, L))
    return nullptr;
  const SCEV *Repeats = Ctx.SE.getBackedgeTakenCount(&L);
  unsigned MaxTrips = Ctx.SE.getSmallConstantMaxTripCount(&L);
  if (isa<SCEVCouldNotCompute>(Repeats) || (MaxTrips && MaxTrips < MinTripCount))
    return nullptr;
  auto LastOf = [&](PHINode *Counter) {
    return Ctx.getAffine(Counter, L)->evaluateAtIteration(Repeats, Ctx.SE);
  };
  if (!all_of(Phis.Counters, [&](auto Counter) { return Ctx.canExpand(LastOf(Counter.first), L); }))
    return nullptr;
  for (auto &[Counter, Last] : Phis.Counters)
    Last = Ctx.expand(LastOf(Counter), L);
  Ctx.report(L, "Skips", "the loop skips to its end once its values stop changing");
  return [&L, Phis] { addConvergenceTest(L, Phis); };
}

} // namespace

namespace sysu {

PreservedAnalyses runFixedPoint(Function &F, FunctionAnalysisManager &AM) {
  if (none_of(instructions(F), isFloatingPhi))
    return PreservedAnalyses::all();
  return reshapeLoops(F, AM, "sysu-fixed-point", planSkip);
}

} // namespace sysu
