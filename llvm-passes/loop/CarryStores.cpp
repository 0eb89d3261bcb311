// sysu-loop-carry: hands what one iteration stores to the next in a register.
//
//   do a[i] = a[i - 1] + b[i]; while (...);    =>    t = a[i - 1]; do a[i] = t += b[i]; while
//   (...);
//
// Such a loop runs at the speed of its recurrence, so the carried value is also added last.

#include "loop/LoopFacts.h"
#include "loop/LoopMemory.h"

#include "llvm/Analysis/MustExecute.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace sysu;

constexpr unsigned MaxStores = 8;

/// Whether \p Load reads what \p Store wrote one iteration before, and no later store of it.
static bool readsPreviousStore(LoadInst &Load, StoreInst &Store, Loop &L, LoopContext &Ctx) {
  if (!Load.isSimple() || !Store.isSimple() || Load.getType() != getLoadStoreType(&Store) ||
      Load.getType()->isScalableTy() || !Ctx.DT.dominates(Store.getParent(), L.getLoopLatch()))
    return false;
  const SCEVAddRecExpr *From = Ctx.getAffine(Load.getPointerOperand(), L);
  auto *Stride = From ? dyn_cast<SCEVConstant>(From->getOperand(1)) : nullptr;
  return Stride && Stride->getAPInt().abs().uge(Ctx.DL.getTypeStoreSize(Load.getType())) &&
         From->getPostIncExpr(Ctx.SE) == Ctx.SE.getSCEV(Store.getPointerOperand()) &&
         Ctx.canExpand(From->getStart(), L);
}

/// ((t + a) + b) + c  =>  ((c + a) + b) + t
static void addLast(PHINode &Carried) {
  SmallVector<Instruction *> Sums;
  for (Instruction *I = &Carried;
       I->hasOneUse() && I->user_back()->getOpcode() == Instruction::Add &&
       I->user_back()->getParent() == Carried.getParent();
       I = Sums.back())
    Sums.push_back(I->user_back());
  if (Sums.size() < 2)
    return;
  Instruction *Last = Sums.back();
  Use &LastTerm = Last->getOperandUse(Last->getOperand(0) == Sums.end()[-2]);
  Carried.use_begin()->swap(LastTerm);
  for (Instruction *Sum : Sums) {
    Sum->dropPoisonGeneratingFlags();
    if (Sum != Last) {
      replaceDbgUsesWithUndef(Sum);
      Sum->moveBefore(Last->getIterator());
    }
  }
}

static void carry(LoadInst &Load, StoreInst &Store, Loop &L, LoopContext &Ctx) {
  Value *First = Ctx.expand(Ctx.getAffine(Load.getPointerOperand(), L)->getStart(), L);
  IRBuilder<> Builder(L.getLoopPreheader()->getTerminator());
  Value *Initial = Builder.CreateAlignedLoad(Load.getType(), First, Load.getAlign());
  auto *Carried = PHINode::Create(Load.getType(), 2, "carried", L.getHeader()->begin());
  Carried->addIncoming(Initial, L.getLoopPreheader());
  Carried->addIncoming(Store.getValueOperand(), L.getLoopLatch());
  Load.replaceAllUsesWith(Carried);
  Load.eraseFromParent();
  addLast(*Carried);
}

static bool carryStores(Loop &L, LoopContext &Ctx) {
  if (!L.isInnermost())
    return false;
  LoopMemory Memory(L, Ctx.AA);
  if (Memory.writers().size() > MaxStores)
    return false;
  SimpleLoopSafetyInfo Safety;
  Safety.computeLoopSafetyInfo(&L);
  bool Changed = false;
  for (Instruction *Writer : Memory.writers())
    for (BasicBlock *BB : L.blocks())
      for (Instruction &I : make_early_inc_range(*BB)) {
        auto *Load = dyn_cast<LoadInst>(&I);
        auto *Store = dyn_cast<StoreInst>(Writer);
        if (!Load || !Store || !readsPreviousStore(*Load, *Store, L, Ctx) ||
            !Safety.isGuaranteedToExecute(I, &Ctx.DT, &L) ||
            Memory.mayClobber(I, [&](const Instruction *Other) { return Other == Store; }))
          continue;
        Ctx.report(L, "Carried", "passed a stored value to the next iteration in a register");
        carry(*Load, *Store, L, Ctx);
        Ctx.SE.forgetLoop(&L);
        Changed = true;
      }
  return Changed;
}

namespace sysu {
PreservedAnalyses runCarryStores(Function &F, FunctionAnalysisManager &AM) {
  return editLoops(F, AM, "sysu-loop-carry", carryStores);
}
} // namespace sysu
