// Recognises a phi that stands for a load.

#include "Reload.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace sysu::nest {

/// Whether the array that \p Load reads may change between \p From and the end of \p To, which
/// \p From dominates.
static bool mayChange(LoadInst &Load, Instruction &From, BasicBlock *To, AAResults &AA) {
  constexpr size_t MaxBlocks = 24;
  AAMDNodes TypeOnly;
  TypeOnly.TBAA = Load.getAAMetadata().TBAA;
  auto Whole =
      MemoryLocation::getBeforeOrAfter(getUnderlyingObject(Load.getPointerOperand()), TypeOnly);
  SmallSetVector<BasicBlock *, 8> Between;
  Between.insert(To);
  for (size_t Next = 0; Next < Between.size(); ++Next) {
    BasicBlock *BB = Between[Next];
    bool IsFirst = BB == From.getParent();
    for (Instruction &I : make_range(IsFirst ? From.getIterator() : BB->begin(), BB->end()))
      if (I.mayWriteToMemory() && isModSet(AA.getModRefInfo(&I, Whole)))
        return true;
    if (!IsFirst)
      Between.insert_range(predecessors(BB));
    if (Between.size() > MaxBlocks)
      return true;
  }
  return false;
}

static Reload followChain(PHINode &Phi, const Loop &L, ScalarEvolution &SE, AAResults &AA,
                          unsigned Budget) {
  auto *First = dyn_cast<LoadInst>(Phi.getIncomingValueForBlock(L.getLoopPreheader()));
  auto *Next = dyn_cast<Instruction>(Phi.getIncomingValueForBlock(L.getLoopLatch()));
  if (!Budget || !First || !First->isSimple() || !Next || !L.contains(Next))
    return {};
  Reload Ahead;
  if (auto *Load = dyn_cast<LoadInst>(Next); Load && Load->isSimple())
    Ahead = {SE.getSCEV(Load->getPointerOperand()), Load, Load->getAlign()};
  else if (isa<PHINode>(Next) && Next->getParent() == L.getHeader())
    Ahead = followChain(*cast<PHINode>(Next), L, SE, AA, Budget - 1);
  if (!Ahead.Address)
    return {};

  const SCEV *Address = Ahead.Address, *Start = Address;
  auto *Moving = dyn_cast<SCEVAddRecExpr>(Address);
  if (Moving && Moving->getLoop() == &L && Moving->isAffine()) {
    Address = SE.getMinusSCEV(Moving, Moving->getOperand(1));
    Start = SE.getMinusSCEV(Moving->getStart(), Moving->getOperand(1));
  } else if (!SE.isLoopInvariant(Address, &L)) {
    return {};
  }
  if (Start != SE.getSCEV(First->getPointerOperand()) ||
      mayChange(*First, *First, L.getLoopPreheader(), AA) ||
      mayChange(*Ahead.First, *Next, L.getLoopLatch(), AA))
    return {};
  return {Address, First, std::min(First->getAlign(), Ahead.Alignment)};
}

Reload asReload(PHINode &Phi, const Loop &L, ScalarEvolution &SE, AAResults &AA) {
  constexpr unsigned MaxChain = 16;
  return followChain(Phi, L, SE, AA, MaxChain);
}

} // namespace sysu::nest
