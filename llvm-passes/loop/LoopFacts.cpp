// Questions about a loop that several passes ask.

#include "loop/LoopFacts.h"

#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/IVDescriptors.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

unsigned sysu::codeSize(const BasicBlock &BB, const TargetTransformInfo &TTI) {
  return count_if(BB, [&](const Instruction &I) {
    return TTI.getInstructionCost(&I, TargetTransformInfo::TCK_CodeSize) != 0;
  });
}

unsigned sysu::codeSize(const Loop &L, const TargetTransformInfo &TTI) {
  unsigned Size = 0;
  for (BasicBlock *BB : L.blocks())
    Size += codeSize(*BB, TTI);
  return Size;
}

bool sysu::canCopy(const BasicBlock &BB) {
  return !BB.hasAddressTaken() && none_of(BB, [](const Instruction &I) {
    auto *Call = dyn_cast<CallBase>(&I);
    return I.getType()->isTokenTy() || isa<IndirectBrInst, CallBrInst>(I) ||
           (Call && (Call->cannotDuplicate() || Call->isConvergent()));
  });
}

bool sysu::canCopy(const Loop &L) {
  return all_of(L.blocks(), [](BasicBlock *BB) { return canCopy(*BB); });
}

bool sysu::mayGrow(const Loop &L) {
  return !L.getHeader()->getParent()->hasOptSize() && !hasDisableAllTransformsHint(&L) &&
         canCopy(L);
}

void sysu::markAsFallback(Loop &L) {
  for (Loop *Each : L.getLoopsInPreorder())
    addStringMetadataToLoop(Each, "llvm.loop.disable_nonforced", 1);
}

bool sysu::hasSideEffects(const Loop &L) {
  return any_of(L.blocks(), [](BasicBlock *BB) {
    return any_of(*BB, [](Instruction &I) {
      return I.mayHaveSideEffects() && !isa<AssumeInst, NoAliasScopeDeclInst>(I);
    });
  });
}

static bool isRealCall(const Instruction &I) { return isa<CallBase>(I) && !isa<IntrinsicInst>(I); }

bool sysu::makesCalls(const Loop &L) {
  return any_of(L.blocks(), [](BasicBlock *BB) { return any_of(*BB, isRealCall); });
}

bool sysu::isCallBound(const Loop &L, const DominatorTree &DT) {
  constexpr unsigned MaxRareCalls = 2;
  unsigned Rare = 0;
  auto IsCallWithEffects = [](const Instruction &I) {
    return isRealCall(I) && I.mayHaveSideEffects();
  };
  BasicBlock *Latch = L.getLoopLatch();
  return any_of(L.blocks(), [&](const BasicBlock *BB) {
    return any_of(*BB, IsCallWithEffects) &&
           ((Latch && DT.dominates(BB, Latch)) || ++Rare > MaxRareCalls);
  });
}

bool sysu::hasIrreducibleFlow(Loop &L, LoopInfo &LI) {
  LoopBlocksRPO Order(&L);
  Order.perform(&LI);
  return containsIrreducibleCFG<const BasicBlock *>(Order, LI);
}

bool sysu::mustEnd(Loop &L, LoopContext &Ctx) {
  if (L.getHeader()->getParent()->mustProgress())
    return true;
  if (hasIrreducibleFlow(L, Ctx.LI))
    return false;
  return all_of(L.getLoopsInPreorder(), [&](Loop *Each) {
    return isMustProgress(Each) ||
           !isa<SCEVCouldNotCompute>(Ctx.SE.getConstantMaxBackedgeTakenCount(Each));
  });
}

SmallSetVector<Value *, 8> sysu::inputsOf(const Loop &L) {
  SmallSetVector<Value *, 8> Inputs;
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB)
      for (Value *Operand : I.operands())
        if (isa<Argument, Instruction>(Operand) && L.isLoopInvariant(Operand))
          Inputs.insert(Operand);
  return Inputs;
}

Value *sysu::startOf(const PHINode &Phi, const Loop &L) {
  return Phi.getIncomingValueForBlock(L.getLoopPredecessor());
}

Value *sysu::nextOf(const PHINode &Phi, const Loop &L) {
  return Phi.getIncomingValueForBlock(L.getLoopLatch());
}

bool sysu::feedsItself(Instruction &I, const Loop &L) {
  constexpr unsigned MaxVisited = 128;
  SmallSetVector<Instruction *, 16> Reached;
  Reached.insert(&I);
  for (unsigned Next = 0; Next < std::min<size_t>(Reached.size(), MaxVisited); ++Next)
    for (User *U : Reached[Next]->users()) {
      if (U == &I)
        return true;
      if (L.contains(cast<Instruction>(U)))
        Reached.insert(cast<Instruction>(U));
    }
  return false;
}

bool sysu::hasIrregularState(Loop &L, LoopContext &Ctx) {
  return any_of(L.getHeader()->phis(), [&](PHINode &Phi) {
    RecurrenceDescriptor Found;
    return !Ctx.getAffine(&Phi, L) &&
           (!RecurrenceDescriptor::isReductionPHI(&Phi, &L, Found, nullptr, &Ctx.AC, &Ctx.DT,
                                                  &Ctx.SE) ||
            Found.hasExactFPMath() || Found.hasUsesOutsideReductionChain());
  });
}

BranchInst *sysu::exitingLatchBranch(const Loop &L) {
  BasicBlock *Latch = L.getLoopLatch();
  return L.isLoopExiting(Latch) ? dyn_cast<BranchInst>(Latch->getTerminator()) : nullptr;
}
