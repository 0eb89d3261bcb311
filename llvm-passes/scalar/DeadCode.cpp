// sysu-dce and sysu-adce: every instruction is dead until an effect is shown to need it.
//
//   loop:  %n = phi [0, %entry], [%m, %loop]      =>    (nothing)
//          %m = add %n, 1
//
// sysu-dce takes every branch as needed. sysu-adce needs a branch only if something live is control
// dependent on it, and turns the others into jumps. Both keep every loop: it might not end.

#include "Preserved.h"
#include "Remarks.h"
#include "scalar/Blocks.h"

#include "llvm/Analysis/IteratedDominanceFrontier.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace sysu;

namespace {

class Liveness {
public:
  /// With \p PDT, branches are dead until shown to be needed.
  Liveness(Function &F, const TargetLibraryInfo &TLI, PostDominatorTree *PDT);
  bool isLive(const Instruction &I) const { return Live.contains(&I); }

private:
  void mark(Instruction *I);
  void markBlock(BasicBlock *BB);
  void markOperands();
  void markLoopsAndExits(Function &F);
  void markControllingBranches();

  PostDominatorTree *PDT;
  DenseSet<const Instruction *> Live;
  SmallVector<Instruction *> Work;
  SmallPtrSet<BasicBlock *, 16> LiveBlocks, NewLiveBlocks;
};

} // namespace

Liveness::Liveness(Function &F, const TargetLibraryInfo &TLI, PostDominatorTree *PDT) : PDT(PDT) {
  for (Instruction &I : instructions(F))
    if (!(PDT && isa<BranchInst, SwitchInst>(I)) && !wouldInstructionBeTriviallyDead(&I, &TLI))
      mark(&I);
  if (PDT)
    markLoopsAndExits(F);
  for (markOperands(); !NewLiveBlocks.empty(); markOperands())
    markControllingBranches();
}

void Liveness::mark(Instruction *I) {
  if (Live.insert(I).second)
    Work.push_back(I);
}

void Liveness::markBlock(BasicBlock *BB) {
  if (PDT && LiveBlocks.insert(BB).second)
    NewLiveBlocks.insert(BB);
}

void Liveness::markOperands() {
  while (!Work.empty()) {
    Instruction *I = Work.pop_back_val();
    markBlock(I->getParent());
    for (Value *Operand : I->operand_values())
      if (auto *Def = dyn_cast<Instruction>(Operand))
        mark(Def);
    if (auto *Phi = dyn_cast<PHINode>(I); Phi && PDT)
      for (BasicBlock *Pred : Phi->blocks())
        mark(Pred->getTerminator());
  }
}

void Liveness::markLoopsAndExits(Function &F) {
  BlockOrder Order(F);
  for (BasicBlock *BB : Order)
    if (any_of(successors(BB), [&](BasicBlock *Succ) { return Order.isBackEdge(BB, Succ); }))
      mark(BB->getTerminator());
  // These branches have no block at which their paths meet again.
  for (DomTreeNode *Node : PDT->getRootNode()->children())
    mark(Node->getBlock()->getTerminator());
}

void Liveness::markControllingBranches() {
  ReverseIDFCalculator Frontier(*PDT);
  Frontier.setDefiningBlocks(NewLiveBlocks);
  SmallVector<BasicBlock *> Controllers;
  Frontier.calculate(Controllers);
  NewLiveBlocks.clear();
  for (BasicBlock *BB : Controllers)
    mark(BB->getTerminator());
}

static bool eraseDeadInstructions(Function &F, const Liveness &Needs, Remarks &Report) {
  SmallVector<Instruction *> Dead;
  for (Instruction &I : instructions(F))
    if (!I.isTerminator() && !Needs.isLive(I))
      Dead.push_back(&I);
  if (Dead.empty())
    return false;
  Report.done("Removed", Dead.front(), "removed " + Twine(Dead.size()) + " dead instructions");
  for (Instruction *I : reverse(Dead)) {
    salvageDebugInfo(*I);
    I->dropAllReferences();
  }
  for (Instruction *I : Dead)
    I->eraseFromParent();
  return true;
}

/// No live instruction and no loop lies between a dead branch and the block where its paths meet,
/// so any one of the paths will do.
static bool replaceDeadBranches(Function &F, const Liveness &Needs, Remarks &Report) {
  bool Changed = false;
  for (BasicBlock &BB : F) {
    Instruction *Branch = BB.getTerminator();
    if (Needs.isLive(*Branch) || (isa<BranchInst>(Branch) && Branch->getNumSuccessors() == 1))
      continue;
    Report.done("RemovedBranch", Branch, "removed a branch that decides nothing");
    for (BasicBlock *Succ : drop_begin(successors(&BB)))
      Succ->removePredecessor(&BB, /*KeepOneInputPHIs=*/true);
    ReplaceInstWithInst(Branch, BranchInst::Create(Branch->getSuccessor(0)));
    Changed = true;
  }
  return Changed;
}

namespace sysu {

PreservedAnalyses runDCE(Function &F, FunctionAnalysisManager &AM) {
  Remarks Report("sysu-dce", F, AM);
  Liveness Needs(F, AM.getResult<TargetLibraryAnalysis>(F), nullptr);
  return preservedCFG(eraseDeadInstructions(F, Needs, Report));
}

PreservedAnalyses runADCE(Function &F, FunctionAnalysisManager &AM) {
  bool Pruned = EliminateUnreachableBlocks(F);
  if (Pruned)
    AM.invalidate(F, PreservedAnalyses::none());
  Remarks Report("sysu-adce", F, AM);
  Liveness Needs(F, AM.getResult<TargetLibraryAnalysis>(F),
                 &AM.getResult<PostDominatorTreeAnalysis>(F));
  if (!replaceDeadBranches(F, Needs, Report) && !Pruned)
    return preservedCFG(eraseDeadInstructions(F, Needs, Report));
  eraseDeadInstructions(F, Needs, Report);
  EliminateUnreachableBlocks(F);
  return PreservedAnalyses::none();
}

} // namespace sysu
