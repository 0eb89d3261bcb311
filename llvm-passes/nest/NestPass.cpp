// sysu-nest: the loop-nest optimiser. Each nest is lifted to a tree (Nest.h), transformed there,
// and emitted beside the original, which runs whenever an assumption turns out false:
//
//   if (n <= 1024 && a, b and c do not overlap) { the new nest } else { the old one }
//
// sysu-nest-interchange and the like do the same with one transformation and those that it needs.

#include "Emit.h"
#include "Lift.h"
#include "Planner.h"
#include "Preserved.h"
#include "Remarks.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace sysu::nest {
namespace {

constexpr char PassName[] = "sysu-nest";
constexpr unsigned MaxInstructions = 1200, MaxDepth = 5, MaxNestsPerFunction = 48;
/// The estimated speed-up that pays for a second copy of the nest.
constexpr double MinGain = 1.35;

constexpr Attribute::AttrKind Sanitisers[] = {
    Attribute::SanitizeAddress, Attribute::SanitizeHWAddress, Attribute::SanitizeThread};

struct StepName {
  Step Which;
  const char *Pass, *Done;
};
constexpr StepName StepNames[] = {
    {Distribute, "sysu-nest-distribute", "distributed a loop"},
    {Fuse, "sysu-nest-fuse", "fused loops"},
    {Interchange, "sysu-nest-interchange", "interchanged loops"},
    {Tile, "sysu-nest-tile", "tiled the nest"},
    {Jam, "sysu-nest-jam", "unrolled and jammed a loop"},
    {Vectorise, "sysu-nest-vectorise", "vectorised a loop"},
    {Split, "sysu-nest-split", "split a loop's range"},
    {Promote, "sysu-nest-promote", "kept an element in a register"},
};

class NestOptimiser {
public:
  NestOptimiser(Function &F, FunctionAnalysisManager &FAM, unsigned Wanted, unsigned Helpers)
      : F(F), FAM(FAM), Wanted(Wanted), Allowed(Wanted | Helpers) {}
  PreservedAnalyses run();

private:
  bool isCandidate(const Loop &Root) const;
  Expected<double> transform(Nest &N, CostModel &Cost);
  bool optimise(Loop &Root);
  void report(const Loop &Root, const Nest &N, double Gain);

  Function &F;
  FunctionAnalysisManager &FAM;
  unsigned Wanted, Allowed;
  PreservedAnalyses Preserved;
};

/// A quick look, which is all that most loops get.
bool NestOptimiser::isCandidate(const Loop &Root) const {
  unsigned Size = 0;
  bool Loads = false, Stores = false;
  for (const BasicBlock *BB : Root.blocks())
    for (const Instruction &I : *BB) {
      if (++Size > MaxInstructions || !canLift(I))
        return false;
      Loads |= isa<LoadInst>(I);
      Stores |= isa<StoreInst>(I);
    }
  return (!Root.isInnermost() || (Loads && Stores)) &&
         all_of(Root.getLoopsInPreorder(), [&](const Loop *L) {
           return L->getLoopDepth() < Root.getLoopDepth() + MaxDepth &&
                  !getBooleanLoopAttribute(L, DoneAttribute) &&
                  !(hasVectorizeTransformation(L) & TM_Disable) &&
                  !getOptionalElementCountLoopAttribute(L);
         });
}

unsigned stepsIn(const Block &Code) {
  unsigned Steps = 0;
  forEachLoop(Code, [&](const For &L) { Steps |= L.Steps; });
  return Steps;
}

/// Replaces the code of \p N with the best version, and returns the estimated speed-up.
Expected<double> NestOptimiser::transform(Nest &N, CostModel &Cost) {
  VarSet Live;
  for (auto [Original, Result] : N.Results)
    Live |= Result->Uses;
  simplify(N, {}, N.Code);
  removeDead(N.Code, Live);
  if (N.Code.empty())
    return createStringError("the nest does nothing");
  Planner Search(N, Cost);
  const For &Root = *N.Code.front().loop();
  double Before = Search.baselineCycles(Root);
  Plan Best = Search.plan(Root, {}, Allowed);
  double Gain = Before / (Best.Cycles + Cost.checkCycles());
  if (N.Vars.isExhausted() || !N.Exprs.isValid())
    return createStringError("the nest is too costly to analyse");
  if (!(Gain >= MinGain) || !(stepsIn(Best.Code) & Wanted))
    return createStringError("no legal transformation would pay");
  // An inner loop alone is less to copy, and needs fewer assumptions.
  if (none_of(Best.Code, [](const Statement &S) { return S.loop() && S.loop()->Steps; }))
    return createStringError("only the loops inside gain");
  N.Code = std::move(Best.Code);
  forEachLoop(N.Code, [&](const For &L) {
    for (const Alternatives &Condition : L.Assumes)
      N.Vars.assume(Condition);
  });
  return Gain;
}

void NestOptimiser::report(const Loop &Root, const Nest &N, double Gain) {
  const Instruction *At = Root.getLoopLatch()->getTerminator();
  Remarks(PassName, F, FAM)
      .done("Rewritten", At, formatv("rewrote the nest, to run about {0:f1} times as fast", Gain));
  for (const StepName &Name : StepNames)
    if (stepsIn(N.Code) & Name.Which)
      Remarks(Name.Pass, F, FAM).done("Transformed", At, Name.Done);
}

bool NestOptimiser::optimise(Loop &Root) {
  if (!all_of(Root.getLoopsInPreorder(), std::mem_fn(&Loop::isLoopSimplifyForm)))
    return false;
  if (formLCSSARecursively(Root, FAM.getResult<DominatorTreeAnalysis>(F),
                           &FAM.getResult<LoopAnalysis>(F),
                           &FAM.getResult<ScalarEvolutionAnalysis>(F)))
    Preserved.intersect(preservedCFG(true));
  Nest N(F.getContext(), F.getDataLayout());
  N.MaySpeculate =
      none_of(Sanitisers, [&](Attribute::AttrKind Kind) { return F.hasFnAttribute(Kind); });
  CostModel Cost(N, FAM.getResult<TargetIRAnalysis>(F));
  Error Unliftable = lift(Root, FAM, N);
  Expected<double> Gain = Unliftable ? std::move(Unliftable) : transform(N, Cost);
  if (!Gain) {
    Remarks(PassName, F, FAM)
        .missed("Kept", Root.getLoopLatch()->getTerminator(),
                "kept the nest: " + toString(Gain.takeError()));
    return false;
  }
  report(Root, N, *Gain);
  emitBeside(Root, N, Cost, FAM);
  Preserved = PreservedAnalyses::none();
  FAM.invalidate(F, Preserved);
  return true;
}

PreservedAnalyses NestOptimiser::run() {
  if (F.hasOptSize() || F.hasFnAttribute(Attribute::NoImplicitFloat) || F.isPresplitCoroutine() ||
      F.getDataLayout().getIndexSizeInBits(0) != 64 || F.getDataLayout().getAllocaAddrSpace())
    return PreservedAnalyses::all();
  if (FAM.getResult<LoopAnalysis>(F).empty())
    return PreservedAnalyses::all();
  Preserved = LoopSimplifyPass().run(F, FAM);
  FAM.invalidate(F, Preserved);
  // Loops are named by their headers, which outlive the analyses.
  SmallVector<BasicBlock *> Pending;
  for (Loop *L : FAM.getResult<LoopAnalysis>(F))
    Pending.push_back(L->getHeader());
  for (unsigned Done = 0; !Pending.empty() && Done < MaxNestsPerFunction;) {
    Loop &Root = *FAM.getResult<LoopAnalysis>(F).getLoopFor(Pending.pop_back_val());
    if (isCandidate(Root) && optimise(Root))
      ++Done;
    else
      for (Loop *Inner : reverse(Root))
        Pending.push_back(Inner->getHeader());
  }
  return Preserved;
}

} // namespace
} // namespace sysu::nest

namespace sysu {
using namespace nest;

#define NEST_PASS(ID, WANTED, HELPERS)                                                             \
  PreservedAnalyses run##ID(Function &F, FunctionAnalysisManager &FAM) {                           \
    return NestOptimiser(F, FAM, WANTED, HELPERS).run();                                           \
  }
NEST_PASS(Nest, AllSteps, 0)
NEST_PASS(NestDistribute, Distribute, 0)
NEST_PASS(NestFuse, Fuse, 0)
NEST_PASS(NestInterchange, Interchange, Distribute)
NEST_PASS(NestTile, Tile, Distribute)
NEST_PASS(NestJam, Jam, 0)
NEST_PASS(NestVectorise, Vectorise, 0)
NEST_PASS(NestSplit, Split, 0)
NEST_PASS(NestPromote, Promote, 0)

} // namespace sysu
