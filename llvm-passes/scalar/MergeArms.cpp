// sysu-merge-arms: does once what both arms of a branch do.
//
//   then:  %a = load %p   store 1, %q           %a = load %p
//   else:  %b = load %p   store 2, %q     =>    join:  store (phi [1], [2]), %q
//
// What the arms begin with moves above the branch, and a store that they end with below the join.
// What is left is often small enough for sysu-if-convert.

#include "Preserved.h"
#include "Remarks.h"
#include "scalar/Blocks.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace sysu;

/// The instructions at the start of \p Arm that could as well run before it.
static SmallVector<Instruction *> hoistable(BasicBlock &Arm) {
  constexpr unsigned MaxScanned = 12;
  SmallVector<Instruction *> Found;
  auto IsFromArm = [&](Value *V) {
    return isa<Instruction>(V) && cast<Instruction>(V)->getParent() == &Arm;
  };
  bool PassedEffect = false;
  for (auto [Count, I] : enumerate(drop_end(Arm))) {
    if (Count == MaxScanned)
      break;
    bool IsPure = !I.mayReadOrWriteMemory() && isSafeToSpeculativelyExecute(&I);
    bool IsPlainLoad = isa<LoadInst>(I) && !I.mayHaveSideEffects() && !I.isAtomic();
    if ((IsPure || (IsPlainLoad && !PassedEffect) || (isa<StoreInst>(I) && Count == 0)) &&
        none_of(I.operand_values(), IsFromArm))
      Found.push_back(&I);
    PassedEffect |= I.mayHaveSideEffects();
  }
  return Found;
}

static bool hoistOne(BranchInst &Branch, Remarks &Report) {
  SmallVector<Instruction *> Others = hoistable(*Branch.getSuccessor(1));
  if (Others.empty())
    return false;
  for (Instruction *I : hoistable(*Branch.getSuccessor(0)))
    for (Instruction *Twin : Others) {
      if (!I->isIdenticalToWhenDefined(Twin))
        continue;
      Report.done("Hoisted", I, Twine("hoisted a common ") + I->getOpcodeName());
      I->moveBefore(Branch.getIterator());
      I->andIRFlags(Twin);
      combineMetadataForCSE(I, Twin, /*DoesKMove=*/true);
      I->applyMergedLocation(I->getDebugLoc(), Twin->getDebugLoc());
      Twin->replaceAllUsesWith(I);
      Twin->eraseFromParent();
      return true;
    }
  return false;
}

/// The store that is the last thing to touch memory before \p BB jumps away.
static StoreInst *lastStore(BasicBlock &BB) {
  unsigned Budget = 4;
  if (!jumpTarget(BB))
    return nullptr;
  for (Instruction &I : drop_begin(reverse(BB))) {
    if (auto *Store = dyn_cast<StoreInst>(&I))
      return Store->isSimple() ? Store : nullptr;
    if (I.mayReadOrWriteMemory() || I.mayHaveSideEffects() || --Budget == 0)
      break;
  }
  return nullptr;
}

static bool sinkStore(BasicBlock &Join, Remarks &Report) {
  SmallVector<StoreInst *, 2> Stores(
      map_range(predecessors(&Join), [](BasicBlock *Pred) { return lastStore(*Pred); }));
  StoreInst *First = Stores[0], *Second = Stores[1];
  if (!First || !Second || First->getPointerOperand() != Second->getPointerOperand() ||
      !First->isSameOperationAs(Second))
    return false;
  Report.done("Sunk", First, "merged two stores");
  auto *Phi = PHINode::Create(First->getValueOperand()->getType(), 2, "stored", Join.begin());
  for (StoreInst *Store : Stores)
    Phi->addIncoming(Store->getValueOperand(), Store->getParent());
  First->moveBefore(Join, Join.getFirstInsertionPt());
  First->setOperand(0, Phi);
  combineMetadataForCSE(First, Second, /*DoesKMove=*/true);
  First->applyMergedLocation(First->getDebugLoc(), Second->getDebugLoc());
  Second->eraseFromParent();
  return true;
}

namespace sysu {

PreservedAnalyses runMergeArms(Function &F, FunctionAnalysisManager &AM) {
  Remarks Report("sysu-merge-arms", F, AM);
  BlockOrder Order(F);
  bool Changed = false;
  for (BasicBlock *BB : Order) {
    auto IsBefore = [&](BasicBlock *Pred) { return Order.isForwardEdge(Pred, BB); };
    if (BB->hasNPredecessors(2) && all_of(predecessors(BB), IsBefore))
      while (sinkStore(*BB, Report))
        Changed = true;
    BranchInst *Branch = twoWayBranch(*BB);
    if (Branch && all_of(successors(BB), [](BasicBlock *S) { return S->getSinglePredecessor(); }))
      while (hoistOne(*Branch, Report))
        Changed = true;
  }
  return preservedCFG(Changed);
}

} // namespace sysu
