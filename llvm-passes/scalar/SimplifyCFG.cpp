// sysu-simplify-cfg: removes the blocks and edges that say nothing.
//
//   a:  br true, %b, %c           a:  ...
//   b:  ...  br %d         =>         br %e
//   d:  br %e
//
// It decides branches, deletes unreachable blocks, joins straight lines and jumps past empty
// blocks. It moves no instruction across a branch (see sysu-if-convert), and leaves a loop its one
// way in and its one way back.

#include "Preserved.h"
#include "Remarks.h"
#include "scalar/Blocks.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace sysu;

static bool isDeadEnd(const BasicBlock *BB) { return isa<UnreachableInst>(BB->getFirstNonPHIIt()); }

/// Erases the instructions that can only run on into an `unreachable`.
static bool trimBeforeUnreachable(BasicBlock &BB) {
  bool Changed = false;
  while (Instruction *Last = BB.getTerminator()->getPrevNode()) {
    if (Last->isEHPad() || Last->isVolatile() || !Last->use_empty() ||
        !isGuaranteedToTransferExecutionToSuccessor(Last))
      break;
    Last->eraseFromParent();
    Changed = true;
  }
  return Changed;
}

/// The way that \p Branch must go, because the other is undefined or the branch before it says so.
static std::optional<bool> knownDirection(BranchInst &Branch) {
  if (isa<UndefValue>(Branch.getCondition()) || isDeadEnd(Branch.getSuccessor(1)))
    return true;
  if (isDeadEnd(Branch.getSuccessor(0)))
    return false;
  return isImpliedByDomCondition(Branch.getCondition(), &Branch, Branch.getDataLayout());
}

static bool decideBranch(BranchInst &Branch) {
  std::optional<bool> Direction = knownDirection(Branch);
  if (!Direction)
    return false;
  Value *Condition = Branch.getCondition();
  Branch.setCondition(ConstantInt::getBool(Branch.getContext(), *Direction));
  RecursivelyDeleteTriviallyDeadInstructions(Condition);
  return true;
}

static bool simplifyTerminator(BasicBlock &BB) {
  Instruction *End = BB.getTerminator();
  bool Changed = false;
  if (auto *Branch = dyn_cast<BranchInst>(End); Branch && Branch->isConditional())
    Changed = decideBranch(*Branch);
  else if (auto *Switch = dyn_cast<SwitchInst>(End))
    Changed = removeCases(*Switch, [](auto &Case) { return isDeadEnd(Case.getCaseSuccessor()); });
  else if (isa<UnreachableInst>(End))
    Changed = trimBeforeUnreachable(BB);
  return ConstantFoldTerminator(&BB, /*DeleteDeadConditions=*/true) || Changed;
}

/// Whether the predecessors of \p Empty, which holds only phis, can go straight to \p Succ.
static bool canBypass(BasicBlock &Empty, BasicBlock &Succ) {
  for (PHINode &Phi : Empty.phis())
    for (Use &U : Phi.uses())
      if (auto *User = dyn_cast<PHINode>(U.getUser()); !User || User->getIncomingBlock(U) != &Empty)
        return false;
  bool HasLoopHints = Empty.getTerminator()->hasMetadata(LLVMContext::MD_loop);
  for (BasicBlock *Pred : predecessors(&Empty)) {
    Instruction *End = Pred->getTerminator();
    if (!isa<BranchInst, SwitchInst, InvokeInst>(End) ||
        (HasLoopHints && End->hasMetadata(LLVMContext::MD_loop)))
      return false;
    // Two edges from one block must bring the same value.
    for (PHINode &Phi : Succ.phis()) {
      int Direct = Phi.getBasicBlockIndex(Pred);
      if (Direct < 0)
        break;
      if (Phi.getIncomingValue(Direct) !=
          Phi.getIncomingValueForBlock(&Empty)->DoPHITranslation(&Empty, Pred))
        return false;
    }
  }
  return true;
}

static void bypass(BasicBlock &Empty, BasicBlock &Succ) {
  SmallVector<BasicBlock *> Preds(predecessors(&Empty));
  for (PHINode &Phi : Succ.phis()) {
    int Index = Phi.getBasicBlockIndex(&Empty);
    Value *Old = Phi.getIncomingValue(Index);
    Phi.setIncomingBlock(Index, Preds.front());
    Phi.setIncomingValue(Index, Old->DoPHITranslation(&Empty, Preds.front()));
    for (BasicBlock *Pred : drop_begin(Preds))
      Phi.addIncoming(Old->DoPHITranslation(&Empty, Pred), Pred);
  }
  if (MDNode *Hints = Empty.getTerminator()->getMetadata(LLVMContext::MD_loop))
    for (BasicBlock *Pred : Preds)
      Pred->getTerminator()->setMetadata(LLVMContext::MD_loop, Hints);
  Empty.getTerminator()->dropDbgRecords();
  Empty.getTerminator()->eraseFromParent();
  Empty.replaceAllUsesWith(&Succ);
  Empty.eraseFromParent();
}

/// Goes from the exit backwards, so that the joins of an `else if` chain each move two edges.
static bool bypassEmptyBlocks(Function &F) {
  BlockOrder Order(F);
  bool Changed = false;
  for (BasicBlock *BB : reverse(Order)) {
    auto *Jump = dyn_cast<BranchInst>(BB->getFirstNonPHIIt());
    if (!Jump || Jump->isConditional() || BB->isEntryBlock() || BB->hasAddressTaken())
      continue;
    BasicBlock *Succ = Jump->getSuccessor(0);
    bool ShapesLoop =
        Order.isLoopHeader(BB) || (Order.isLoopHeader(Succ) && BB->hasNPredecessorsOrMore(2));
    if (ShapesLoop || !canBypass(*BB, *Succ))
      continue;
    bypass(*BB, *Succ);
    Changed = true;
  }
  return Changed;
}

static bool continuesPredecessor(BasicBlock &BB) {
  BasicBlock *Pred = BB.getSinglePredecessor();
  return Pred && jumpTarget(*Pred) && !BB.hasAddressTaken();
}

/// Joins each line from its top, so that an instruction moves once.
static bool joinStraightLines(Function &F) {
  bool Changed = false;
  for (BasicBlock &BB : F) {
    if (!jumpTarget(BB) || continuesPredecessor(BB))
      continue;
    while (jumpTarget(BB) && continuesPredecessor(*jumpTarget(BB)) &&
           MergeBlockIntoPredecessor(jumpTarget(BB)))
      Changed = true;
  }
  return Changed;
}

static bool simplifyOnce(Function &F) {
  bool Changed = false;
  for (BasicBlock &BB : F)
    Changed |= simplifyTerminator(BB);
  if (Changed)
    EliminateUnreachableBlocks(F);
  Changed |= joinStraightLines(F);
  Changed |= bypassEmptyBlocks(F);
  return Changed;
}

namespace sysu {

PreservedAnalyses runSimplifyCFG(Function &F, FunctionAnalysisManager &AM) {
  constexpr unsigned MaxRounds = 8;
  size_t Before = F.size();
  bool Changed = removeUnreachableBlocks(F);
  for (unsigned Round = 0; Round < MaxRounds && simplifyOnce(F); ++Round)
    Changed = true;
  if (size_t After = F.size(); After < Before)
    Remarks("sysu-simplify-cfg", F, AM)
        .done("Removed", &F.front().front(), "removed " + Twine(Before - After) + " blocks");
  return settled(preservedUnless(Changed));
}

} // namespace sysu
