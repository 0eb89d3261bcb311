// What several scalar passes ask about blocks and edges.

#include "scalar/Blocks.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;
using namespace sysu;

BlockOrder::BlockOrder(Function &F) : Blocks(post_order(&F)) {
  std::reverse(Blocks.begin(), Blocks.end());
  Position.reserve(Blocks.size());
  for (auto [Index, BB] : enumerate(Blocks))
    Position[BB] = Index;
}

SmallVector<BasicBlock *> BlockOrder::inDominatorOrder(const DominatorTree &DT) const {
  SmallVector<BasicBlock *> Order, Stack{Blocks.front()};
  while (!Stack.empty()) {
    Order.push_back(Stack.pop_back_val());
    size_t Older = Stack.size();
    for (DomTreeNode *Child : DT.getNode(Order.back())->children())
      Stack.push_back(Child->getBlock());
    sort(drop_begin(Stack, Older),
         [&](BasicBlock *A, BasicBlock *B) { return Position.lookup(A) > Position.lookup(B); });
  }
  return Order;
}

SmallPtrSet<const BasicBlock *, 16> sysu::loopHeaders(const Function &F) {
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> BackEdges;
  FindFunctionBackedges(F, BackEdges);
  return {from_range, make_second_range(BackEdges)};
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
