// sysu-licm: takes out of a loop what need not be in it.
//
//   do a[i] = x * y; while (...);    =>    t = x * y; do a[i] = t; while (...);
//
// An instruction whose operands and memory do not change is hoisted if it cannot trap, or if the
// first iteration is sure to reach it. One that is used only after the loop is sunk.

#include "loop/LoopMemory.h"
#include "loop/MemoryPromotion.h"

#include "llvm/Analysis/LoopIterator.h"
#include "llvm/Analysis/MustExecute.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace sysu;

/// Whether \p I only computes a value, from its operands and perhaps from memory.
static bool isMovable(const Instruction &I) {
  if (I.mayHaveSideEffects() || I.isTerminator() || I.isEHPad() || isa<PHINode, AllocaInst>(I) ||
      I.getType()->isTokenTy() || I.getType()->isVoidTy())
    return false;
  // A coroutine may resume on another thread, where a call that names the thread differs.
  auto *Call = dyn_cast<CallBase>(&I);
  return !Call || !(Call->isConvergent() || Call->hasOperandBundles() ||
                    I.getFunction()->isPresplitCoroutine());
}

static unsigned hoist(Loop &L, LoopContext &Ctx, LoopMemory &Memory) {
  ICFLoopSafetyInfo Safety;
  Safety.computeLoopSafetyInfo(&L);
  LoopBlocksRPO Order(&L);
  Order.perform(&Ctx.LI);
  Instruction *Destination = L.getLoopPreheader()->getTerminator();
  unsigned Hoisted = 0;
  for (BasicBlock *BB : Order) {
    if (Ctx.LI.getLoopFor(BB) != &L)
      continue;
    for (Instruction &I : make_early_inc_range(*BB)) {
      if (!L.hasLoopInvariantOperands(&I) || !isMovable(I) || Memory.mayClobber(I))
        continue;
      bool CannotTrap = isSafeToSpeculativelyExecute(&I, Destination, &Ctx.AC, &Ctx.DT, &Ctx.TLI);
      bool NeedsProof = !CannotTrap || isa<CallBase, LoadInst>(I);
      bool IsReached = NeedsProof && Safety.isGuaranteedToExecute(I, &Ctx.DT, &L);
      if (!CannotTrap && !IsReached)
        continue;
      // Its users stay where they were, so a poison result is harmless; a promise is not.
      if (!IsReached)
        I.dropUBImplyingAttrsAndMetadata();
      Safety.removeInstruction(&I);
      if (I.mayReadFromMemory())
        Memory.forget(&I);
      I.moveBefore(Destination->getIterator());
      I.updateLocationAfterHoist();
      ++Hoisted;
    }
  }
  return Hoisted;
}

/// Replaces \p Result, an exit phi of nothing but \p I, with a copy of \p I.
static void recomputeAtExit(Instruction &I, PHINode &Result, const Loop &L) {
  BasicBlock *Exit = Result.getParent();
  Instruction *Copy = I.clone();
  Copy->insertInto(Exit, Exit->getFirstInsertionPt());
  for (Use &Operand : Copy->operands()) {
    if (L.isLoopInvariant(Operand))
      continue;
    auto *Phi = PHINode::Create(Operand->getType(), 1, Operand->getName(), Exit->begin());
    for (BasicBlock *From : Result.blocks())
      Phi->addIncoming(Operand, From);
    Operand = Phi;
  }
  Copy->takeName(&Result);
  Result.replaceAllUsesWith(Copy);
  Result.eraseFromParent();
}

static unsigned sink(Loop &L, LoopContext &Ctx) {
  auto IsExitPhi = [&](User *U) {
    auto *Phi = dyn_cast<PHINode>(U);
    return Phi && !L.contains(Phi) && all_equal(Phi->incoming_values()) &&
           !Phi->getParent()->isEHPad() &&
           all_of(Phi->blocks(), [&](BasicBlock *From) { return L.contains(From); });
  };
  unsigned Sunk = 0;
  for (BasicBlock *BB : reverse(L.blocks())) {
    if (Ctx.LI.getLoopFor(BB) != &L)
      continue;
    for (Instruction &I : make_early_inc_range(reverse(*BB))) {
      if (!I.hasOneUser() || !IsExitPhi(I.user_back()) || !isMovable(I) || I.mayReadFromMemory())
        continue;
      recomputeAtExit(I, *cast<PHINode>(I.user_back()), L);
      salvageDebugInfo(I);
      I.eraseFromParent();
      ++Sunk;
    }
  }
  return Sunk;
}

static bool moveInvariants(Loop &L, LoopContext &Ctx) {
  LoopMemory Memory(L, Ctx.AA);
  unsigned Hoisted = hoist(L, Ctx, Memory), Sunk = sink(L, Ctx);
  if (Hoisted || Sunk)
    Ctx.report(L, "Moved",
               "hoisted " + Twine(Hoisted) + " and sank " + Twine(Sunk) + " instructions");
  return promoteMemory(L, Ctx, Memory) || Hoisted || Sunk;
}

namespace sysu {
PreservedAnalyses runInvariantMotion(Function &F, FunctionAnalysisManager &AM) {
  return editLoops(F, AM, "sysu-licm", moveInvariants);
}
} // namespace sysu
