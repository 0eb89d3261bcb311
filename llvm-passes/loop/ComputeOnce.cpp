// sysu-compute-once: does not repeat an inner loop whose inputs are the same in each iteration of a
// loop around it.
//
//   for (...)                       for (done = false; ...) {
//     t += dot(x, y, n);      =>      if (!done) d = dot(x, y, n), done = true;
//                                     t += d;
//                                   }
//
// The work stays where it was and runs when first reached, so it need not be safe to speculate, nor
// sure to end. An inner loop may store, if nothing else changes what it reads or writes.

#include "loop/Accumulator.h"
#include "loop/LoopCopy.h"
#include "loop/LoopFacts.h"
#include "loop/LoopMemory.h"

#include "llvm/Analysis/LoopIterator.h"

#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;
using namespace sysu;

constexpr unsigned MaxOuterBlocks = 512;

/// The value that \p Saved had when \p From last ran since \p Entry did, or else \p Initial, as
/// seen at the end of \p At.
static Value *recall(Value *Saved, BasicBlock *From, Value *Initial, BasicBlock *Entry,
                     BasicBlock *At) {
  SSAUpdater Updater;
  Updater.Initialize(Saved->getType(), "once");
  Updater.AddAvailableValue(Entry, Initial);
  Updater.AddAvailableValue(From, Saved);
  return Updater.GetValueAtEndOfBlock(At);
}

/// \p Test branches straight to \p Join if true. Makes it do so once \p Join has been reached.
static void skipWhenDone(BasicBlock *Test, BasicBlock *Join, BasicBlock *Entry) {
  LLVMContext &Context = Test->getContext();
  for (PHINode &Result : Join->phis())
    Result.setIncomingValueForBlock(
        Test, recall(&Result, Join, PoisonValue::get(Result.getType()), Entry, Test));
  cast<BranchInst>(Test->getTerminator())
      ->setCondition(
          recall(ConstantInt::getTrue(Context), Join, ConstantInt::getFalse(Context), Entry, Test));
}

/// The stores with which every iteration of \p Outer begins, always the same ones and with the same
/// values. What follows them finds the same memory each time.
static SmallPtrSet<const Instruction *, 8> findSteadyStores(Loop &Outer, LoopInfo &LI) {
  SmallPtrSet<const Instruction *, 8> Stores;
  SmallPtrSet<BasicBlock *, 16> LeadsSteadily;
  LoopBlocksRPO Order(&Outer);
  Order.perform(&LI);
  for (BasicBlock *BB : Order) {
    if (BB != Outer.getHeader() &&
        !all_of(predecessors(BB), [&](BasicBlock *From) { return LeadsSteadily.contains(From); }))
      continue;
    for (Instruction &I : *BB)
      if (auto *Store = dyn_cast<StoreInst>(&I);
          Store && Store->isSimple() && Outer.hasLoopInvariantOperands(Store))
        Stores.insert(Store);
    if (isa<BranchInst, SwitchInst>(BB->getTerminator()) &&
        Outer.hasLoopInvariantOperands(BB->getTerminator()))
      LeadsSteadily.insert(BB);
  }
  return Stores;
}

static bool isPlainWork(const Instruction &I) {
  if (auto *Store = dyn_cast<StoreInst>(&I))
    return Store->isSimple();
  if (auto *Call = dyn_cast<CallBase>(&I))
    return isa<CallInst>(Call) && !Call->isConvergent() && !Call->hasOperandBundles() &&
           !Call->isMustTailCall() && !Call->isInlineAsm() && !Call->getType()->isTokenTy() &&
           Call->onlyReadsMemory();
  return !I.mayHaveSideEffects() && !I.isAtomic() && !isa<AllocaInst>(I);
}

static bool findsSameMemory(Loop &L, Loop &Outer, LoopContext &Ctx) {
  LoopMemory Memory(Outer, Ctx.AA);
  auto Steady = findSteadyStores(Outer, Ctx.LI);
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB)
      if (isa<StoreInst>(I)
              ? Memory.mayWrite(Memory.footprint(I), [&](auto *Other) { return L.contains(Other); })
              : Memory.mayClobber(I, [&](auto *Other) { return Steady.contains(Other); }))
        return false;
  return true;
}

/// Whether \p L starts alike each time in \p Outer, but for the first values of \p Sums.
static bool hasSameInputs(Loop &L, Loop &Outer, ArrayRef<Accumulator> Sums) {
  return all_of(inputsOf(L), [&](Value *Input) {
    return Outer.isLoopInvariant(Input) || all_of(Input->users(), [&](User *U) {
             return !L.contains(cast<Instruction>(U)) ||
                    any_of(Sums, [&](const Accumulator &Sum) { return Sum.Phi == U; });
           });
  });
}

static LoopRewrite planInnerLoop(Loop &L, LoopContext &Ctx) {
  BasicBlock *Exit = L.getUniqueExitBlock();
  if (L.isOutermost() || !Exit || Exit->isEHPad() || hasDisableAllTransformsHint(&L))
    return nullptr;
  SmallVector<Accumulator, 1> Sums;
  for (PHINode &Phi : L.getHeader()->phis())
    if (auto Sum = Accumulator::match(Phi, L);
        Sum && !isa<Constant>(startOf(Phi, L)) && Sum->leavesCleanly(*Exit))
      Sums.push_back(*Sum);
  auto RepeatsIn = [&](Loop *Outer) {
    auto IsSameResult = [&](Value *V) {
      return !L.isLoopInvariant(V) || Outer->isLoopInvariant(V);
    };
    return Outer && Outer->getLoopPreheader() && Outer->getNumBlocks() <= MaxOuterBlocks &&
           Outer->contains(Exit) && hasSameInputs(L, *Outer, Sums) &&
           all_of(Exit->phis(),
                  [&](PHINode &Phi) { return all_of(Phi.operands(), IsSameResult); }) &&
           all_of(L.blocks(), [](BasicBlock *BB) { return all_of(*BB, isPlainWork); }) &&
           findsSameMemory(L, *Outer, Ctx);
  };
  Loop *Outer = &L;
  while (RepeatsIn(Outer->getParentLoop()))
    Outer = Outer->getParentLoop();
  if (Outer == &L)
    return nullptr;
  Ctx.report(L, "LoopOnce", "an inner loop with unchanging inputs runs only once");
  return [&L, Sums, Exit, Entry = Outer->getLoopPreheader()] {
    for (const Accumulator &Sum : Sums)
      Sum.restartFromZero(L, *Exit);
    BasicBlock *Test = L.getLoopPreheader();
    bypass(L, ConstantInt::getFalse(Exit->getContext()),
           [](PHINode &Result, BasicBlock *) { return PoisonValue::get(Result.getType()); });
    skipWhenDone(Test, Exit, Entry);
  };
}

namespace sysu {
PreservedAnalyses runComputeOnce(Function &F, FunctionAnalysisManager &AM) {
  if (F.isPresplitCoroutine() || F.callsFunctionThatReturnsTwice())
    return PreservedAnalyses::all();
  return reshapeLoops(F, AM, "sysu-compute-once", planInnerLoop);
}
} // namespace sysu
