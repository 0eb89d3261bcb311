// sysu-sink: moves an instruction into the one arm of a branch that needs it.
//
//   %q = sdiv %x, %y                   br %c, %then, %else
//   br %c, %then, %else        =>      then:  %q = sdiv %x, %y
//   then:  use %q                             use %q
//
// An arm with no other way in runs no more often than its branch, so nothing moves into a loop.

#include "Preserved.h"
#include "Remarks.h"
#include "scalar/Blocks.h"

#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace sysu;

static constexpr unsigned MaxUses = 16, MaxSuccessors = 16, MaxMoves = 4;

static bool canMove(const Instruction &I, bool MemoryChanges) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return !isa<PHINode, AllocaInst>(I) && !I.isEHPad() && !I.mayHaveSideEffects() && !I.isAtomic() &&
         !(MemoryChanges && I.mayReadFromMemory()) && !I.getType()->isTokenTy() &&
         !(Call && (Call->isConvergent() || !isa<IntrinsicInst>(Call)));
}

static BasicBlock *onlyArmThatUses(Instruction &I, const DominatorTree &DT) {
  if (I.use_empty() || I.hasNUsesOrMore(MaxUses))
    return nullptr;
  for (BasicBlock *Arm : successors(I.getParent())) {
    auto IsInArm = [&](Use &U) {
      auto *User = cast<Instruction>(U.getUser());
      auto *Phi = dyn_cast<PHINode>(User);
      return DT.dominates(Arm, Phi ? Phi->getIncomingBlock(U) : User->getParent());
    };
    if (Arm->getSinglePredecessor() && all_of(I.uses(), IsInArm))
      return Arm;
  }
  return nullptr;
}

namespace sysu {

PreservedAnalyses runSink(Function &F, FunctionAnalysisManager &AM) {
  const DominatorTree &DT = AM.getResult<DominatorTreeAnalysis>(F);
  Remarks Report("sysu-sink", F, AM);
  DenseMap<Instruction *, unsigned> Moves;
  for (BasicBlock *BB : BlockOrder(F)) {
    if (!isa<BranchInst, SwitchInst>(BB->getTerminator()) || succ_size(BB) < 2 ||
        succ_size(BB) > MaxSuccessors)
      continue;
    bool MemoryChanges = false;
    for (Instruction &I : make_early_inc_range(drop_begin(reverse(*BB)))) {
      MemoryChanges |= I.mayWriteToMemory();
      BasicBlock *Arm = canMove(I, MemoryChanges) ? onlyArmThatUses(I, DT) : nullptr;
      if (!Arm || ++Moves[&I] > MaxMoves)
        continue;
      Report.done("Sunk", &I, Twine("moved this ") + I.getOpcodeName() + " to where it is used");
      salvageDebugInfo(I);
      I.moveBefore(*Arm, Arm->getFirstInsertionPt());
    }
  }
  return preservedCFG(!Moves.empty());
}

} // namespace sysu
