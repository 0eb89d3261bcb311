// What several scalar passes ask about blocks and edges.

#include "scalar/Blocks.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;
using namespace sysu;

BlockOrder::BlockOrder(Function &F) : Places(F.getMaxBlockNumber()) {
  SmallVector<std::pair<BasicBlock *, succ_range>, 32> Path;
  auto Enter = [&](BasicBlock *BB) {
    Place &P = Places[BB->getNumber()];
    if (!std::exchange(P.IsSeen, true))
      Path.emplace_back(BB, successors(BB));
    else if (P.Rank == 0)
      P.IsHeader = true;
  };
  for (Enter(&F.getEntryBlock()); !Path.empty();) {
    auto &[BB, Successors] = Path.back();
    if (Successors.empty()) {
      Blocks.push_back(BB);
      Places[BB->getNumber()].Rank = Blocks.size();
      Path.pop_back();
    } else {
      Enter(*std::exchange(Successors, drop_begin(Successors)).begin());
    }
  }
  std::reverse(Blocks.begin(), Blocks.end());
}

SmallVector<BasicBlock *> BlockOrder::inDominatorOrder(const DominatorTree &DT) const {
  SmallVector<BasicBlock *> Order, Stack{Blocks.front()};
  while (!Stack.empty()) {
    Order.push_back(Stack.pop_back_val());
    size_t Older = Stack.size();
    for (DomTreeNode *Child : DT.getNode(Order.back())->children())
      Stack.push_back(Child->getBlock());
    sort(drop_begin(Stack, Older),
         [&](BasicBlock *A, BasicBlock *B) { return placeOf(A).Rank < placeOf(B).Rank; });
  }
  return Order;
}

BranchInst *sysu::twoWayBranch(BasicBlock &BB) {
  auto *Branch = dyn_cast<BranchInst>(BB.getTerminator());
  return Branch && Branch->isConditional() && Branch->getSuccessor(0) != Branch->getSuccessor(1)
             ? Branch
             : nullptr;
}

BasicBlock *sysu::jumpTarget(BasicBlock &BB) {
  auto *Branch = dyn_cast<BranchInst>(BB.getTerminator());
  return Branch && Branch->isUnconditional() ? Branch->getSuccessor(0) : nullptr;
}

std::optional<Fact> sysu::factOnEdge(BasicBlock &From, BasicBlock &To) {
  constexpr unsigned MaxSearchedCases = 256;
  if (BranchInst *Branch = twoWayBranch(From))
    return Fact(Branch->getCondition(),
                ConstantInt::getBool(To.getContext(), Branch->getSuccessor(0) == &To));
  if (auto *Switch = dyn_cast<SwitchInst>(From.getTerminator());
      Switch && Switch->getNumCases() <= MaxSearchedCases)
    if (ConstantInt *Label = Switch->findCaseDest(&To))
      return Fact(Switch->getCondition(), Label);
  return std::nullopt;
}

bool sysu::isReachedFromBlockStart(const Instruction &I) {
  constexpr unsigned MaxScanned = 64;
  return isGuaranteedToTransferExecutionToSuccessor(I.getParent()->begin(), I.getIterator(),
                                                    MaxScanned);
}

bool sysu::removeCases(SwitchInst &Switch,
                       function_ref<bool(const SwitchInst::CaseHandle &)> IsDead) {
  SwitchInstProfUpdateWrapper Weighted(Switch);
  unsigned Before = Switch.getNumCases();
  for (auto Case = Switch.case_begin(); Case != Switch.case_end();) {
    if (!IsDead(*Case)) {
      ++Case;
      continue;
    }
    Case->getCaseSuccessor()->removePredecessor(Switch.getParent(), /*KeepOneInputPHIs=*/true);
    Case = Weighted.removeCase(Case);
  }
  return Switch.getNumCases() != Before;
}
