// sysu-pre: partial redundancy elimination. An expression that all paths but one have computed
// already moves into that one.
//
//   then:  %a = mul %x, %y            then:  %a = mul %x, %y
//   else:                       =>    else:  %b = mul %x, %y
//   join:  %c = mul %x, %y            join:  %c = phi [%a, %then], [%b, %else]
//
// No path grows longer, and the code no larger. Loads get the same treatment in sysu-gvn.

#include "Preserved.h"
#include "Remarks.h"
#include "scalar/Blocks.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace sysu;

static constexpr unsigned MaxPredecessors = 8, MaxUsersSearched = 32;

/// Comparisons, addresses and casts are cheaper to redo than to keep in a register.
static bool isWorthKeeping(const Instruction &I) {
  return isa<BinaryOperator>(I) && !I.getType()->isIntOrIntVectorTy(1) && !I.use_empty() &&
         none_of(I.operand_values(), [&](const Value *Operand) {
           const auto *Def = dyn_cast<Instruction>(Operand);
           return Def && Def->getParent() == I.getParent() && !isa<PHINode>(Def);
         });
}

static Value *operandFrom(Instruction &I, unsigned Index, BasicBlock *Pred) {
  return I.getOperand(Index)->DoPHITranslation(I.getParent(), Pred);
}

/// The instruction that has the value of \p I at the end of \p Pred.
static Instruction *findIn(BasicBlock *Pred, Instruction &I, const DominatorTree &DT) {
  Value *L = operandFrom(I, 0, Pred), *R = operandFrom(I, 1, Pred);
  Value *Variable = isa<Constant>(L) ? R : L;
  if (isa<Constant>(Variable))
    return nullptr;
  for (auto [Count, U] : enumerate(Variable->users())) {
    auto *Other = cast<Instruction>(U);
    if (Count == MaxUsersSearched)
      break;
    if (Other->getOpcode() == I.getOpcode() &&
        ((Other->getOperand(0) == L && Other->getOperand(1) == R) ||
         (I.isCommutative() && Other->getOperand(0) == R && Other->getOperand(1) == L)) &&
        DT.dominates(Other->getParent(), Pred))
      return Other;
  }
  return nullptr;
}

static bool eliminate(Instruction &I, ArrayRef<BasicBlock *> Preds, const DominatorTree &DT) {
  SmallVector<Instruction *> Inputs;
  for (BasicBlock *Pred : Preds)
    Inputs.push_back(findIn(Pred, I, DT));
  if (count(Inputs, nullptr) > 1)
    return false;
  if (auto *Missing = find(Inputs, nullptr); Missing != Inputs.end()) {
    BasicBlock *Pred = Preds[Missing - Inputs.begin()];
    if (!jumpTarget(*Pred) || (I.isIntDivRem() && !isReachedFromBlockStart(I)))
      return false;
    *Missing = I.clone();
    for (unsigned Index : {0, 1})
      (*Missing)->setOperand(Index, operandFrom(I, Index, Pred));
    (*Missing)->insertBefore(Pred->getTerminator()->getIterator());
  }
  auto *Phi = PHINode::Create(I.getType(), Preds.size(), "", I.getParent()->begin());
  for (auto [Input, Pred] : zip(Inputs, Preds)) {
    patchReplacementInstruction(&I, Input);
    Phi->addIncoming(Input, Pred);
  }
  Phi->takeName(&I);
  Phi->setDebugLoc(I.getDebugLoc());
  I.replaceAllUsesWith(Phi);
  return true;
}

namespace sysu {

PreservedAnalyses runPRE(Function &F, FunctionAnalysisManager &AM) {
  DominatorTree &DT = AM.getResult<DominatorTreeAnalysis>(F);
  Remarks Report("sysu-pre", F, AM);
  BlockOrder Order(F);
  bool Changed = false;
  for (BasicBlock *BB : Order) {
    SmallVector<BasicBlock *> Preds(predecessors(BB));
    // At a loop's header the result would be a second counter.
    auto IsBefore = [&](BasicBlock *Pred) { return Order.isForwardEdge(Pred, BB); };
    if (Preds.size() < 2 || Preds.size() > MaxPredecessors || !all_of(Preds, IsBefore))
      continue;
    for (Instruction &I : make_early_inc_range(*BB))
      if (isWorthKeeping(I) && eliminate(I, Preds, DT)) {
        Report.done("Moved", &I, Twine("removed a partly redundant ") + I.getOpcodeName());
        I.eraseFromParent();
        Changed = true;
      }
  }
  return preservedCFG(Changed);
}

} // namespace sysu
