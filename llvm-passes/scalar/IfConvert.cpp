// sysu-if-convert: does a little work on both paths, to be rid of a branch.
//
//   br %c, %then, %join
//   then:  %y = add %x, 1              =>    %y = add %x, 1
//   join:  phi [%y, %then], [%x, ..]         select %c, %y, %x
//
// The two branches of `a && b` likewise become one. Only what cannot trap is speculated. It may
// give poison on the path that did not have it, but a select does not pass that on.

#include "Preserved.h"
#include "Remarks.h"
#include "scalar/Blocks.h"

#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace sysu;

static constexpr int MaxArmsCost = 4, MaxSecondTestCost = 2;
static constexpr unsigned MaxSelects = 3, MaxSpeculated = 12;

/// What it costs to run \p BB whether or not it is wanted; invalid if that is not safe.
static InstructionCost speculationCost(BasicBlock &BB, const TargetTransformInfo &TTI) {
  InstructionCost Cost = 0;
  unsigned Count = 0;
  for (Instruction &I : drop_end(BB)) {
    if (++Count > MaxSpeculated || !isSafeToSpeculativelyExecute(&I) || I.isIntDivRem())
      return InstructionCost::getInvalid();
    Cost += TTI.getInstructionCost(&I, TargetTransformInfo::TCK_SizeAndLatency);
  }
  return Cost;
}

/// A branch that the processor will predict is cheaper than any select.
static bool isPredictable(const BranchInst &Branch) {
  uint64_t Taken = 0, NotTaken = 0;
  return extractBranchWeights(Branch, Taken, NotTaken) &&
         std::max(Taken, NotTaken) > 99 * std::min(Taken, NotTaken);
}

/// Whether \p BB is entered only from the branch above it, and can be folded into that.
static bool isArm(BasicBlock &BB) {
  return BB.getSinglePredecessor() && !BB.hasAddressTaken() &&
         !BB.getTerminator()->hasMetadata(LLVMContext::MD_loop);
}

static bool convertToSelects(BranchInst &Branch, const TargetTransformInfo &TTI) {
  // On each side, the block from which the join is entered: an arm, or the head itself.
  BasicBlock *Head = Branch.getParent(), *From[2], *To[2];
  for (unsigned Side : {0, 1}) {
    BasicBlock *Succ = Branch.getSuccessor(Side);
    bool HasArm = isArm(*Succ) && jumpTarget(*Succ);
    From[Side] = HasArm ? Succ : Head;
    To[Side] = HasArm ? jumpTarget(*Succ) : Succ;
  }
  BasicBlock *Join = To[0];
  if (Join != To[1] || Branch.hasMetadata(LLVMContext::MD_loop))
    return false;
  auto Arms = make_filter_range(From, [&](BasicBlock *BB) { return BB != Head; });
  InstructionCost Cost = 0;
  for (BasicBlock *Arm : Arms)
    Cost += speculationCost(*Arm, TTI);
  auto Differs = [&](PHINode &Phi) {
    return Phi.getIncomingValueForBlock(From[0]) != Phi.getIncomingValueForBlock(From[1]);
  };
  if (!Cost.isValid() || Cost > MaxArmsCost || count_if(Join->phis(), Differs) > MaxSelects)
    return false;

  for (BasicBlock *Arm : Arms)
    hoistAllInstructionsInto(Head, &Branch, Arm);
  IRBuilder<> B(&Branch);
  for (PHINode &Phi : Join->phis()) {
    Value *Chosen = Phi.getIncomingValueForBlock(From[0]);
    if (Differs(Phi))
      Chosen = B.CreateSelect(Branch.getCondition(), Chosen, Phi.getIncomingValueForBlock(From[1]),
                              Phi.getName(), &Branch);
    if (int Index = Phi.getBasicBlockIndex(Head); Index >= 0)
      Phi.setIncomingValue(Index, Chosen);
    else
      Phi.addIncoming(Chosen, Head);
  }
  ReplaceInstWithInst(&Branch, BranchInst::Create(Join));
  for (BasicBlock *Arm : Arms)
    DeleteDeadBlock(Arm);
  // The whole may now be the arm of an outer branch, if it is one block.
  if (hasNItemsOrLess(*Join, MaxSpeculated))
    MergeBlockIntoPredecessor(Join);
  return true;
}

/// head: br a, second, common;  second: br b, other, common  =>  head: br (a && b), other, common
static bool mergeTests(BranchInst &Branch, unsigned Side, const TargetTransformInfo &TTI,
                       const BlockOrder &Order) {
  BasicBlock *Head = Branch.getParent(), *Second = Branch.getSuccessor(Side);
  BasicBlock *Common = Branch.getSuccessor(1 - Side);
  BranchInst *Inner = twoWayBranch(*Second);
  if (!Inner || !isArm(*Second) || isPredictable(*Inner) ||
      !is_contained(successors(Inner), Common))
    return false;
  // A latch keeps a test of its own, from which the loop's trip count can be read.
  BasicBlock *Other = Inner->getSuccessor(Inner->getSuccessor(0) == Common);
  InstructionCost Cost = speculationCost(*Second, TTI);
  auto Agrees = [&](PHINode &Phi) {
    return Phi.getIncomingValueForBlock(Head) == Phi.getIncomingValueForBlock(Second);
  };
  if (Order.isLoopHeader(Other) || !Cost.isValid() || Cost > MaxSecondTestCost ||
      !all_of(Common->phis(), Agrees))
    return false;

  hoistAllInstructionsInto(Head, &Branch, Second);
  IRBuilder<> B(&Branch);
  Value *Test = Inner->getCondition();
  if (Inner->getSuccessor(Side) != Other)
    Test = B.CreateNot(Test);
  Branch.setCondition(B.CreateLogicalOp(Side == 0 ? Instruction::And : Instruction::Or,
                                        Branch.getCondition(), Test));
  Branch.setSuccessor(Side, Other);
  Branch.setMetadata(LLVMContext::MD_prof, nullptr);
  for (PHINode &Phi : Other->phis())
    Phi.addIncoming(Phi.getIncomingValueForBlock(Second), Head);
  DeleteDeadBlock(Second, nullptr, /*KeepOneInputPHIs=*/true);
  return true;
}

namespace sysu {

PreservedAnalyses runIfConvert(Function &F, FunctionAnalysisManager &AM) {
  const TargetTransformInfo &TTI = AM.getResult<TargetIRAnalysis>(F);
  Remarks Report("sysu-if-convert", F, AM);
  BlockOrder Order(F);
  bool Changed = false;
  // Inner branches come first, and the blocks that go have all had their turn.
  for (BasicBlock *BB : reverse(Order))
    while (BranchInst *Branch = twoWayBranch(*BB)) {
      if (isPredictable(*Branch) ||
          !(convertToSelects(*Branch, TTI) || mergeTests(*Branch, 0, TTI, Order) ||
            mergeTests(*Branch, 1, TTI, Order)))
        break;
      Report.done("Converted", BB->getTerminator(), "replaced a branch with a select");
      Changed = true;
    }
  return preservedUnless(Changed);
}

} // namespace sysu
