// sysu-hints: turns __builtin_expect into weights on the branches that it speaks of.
//
//   %e = call @llvm.expect(%x, 0)
//   %c = icmp ne %e, 0               =>    %c = icmp ne %x, 0
//   br %c, %rare, %usual                   br %c, %rare, %usual, !prof {1, 2000}
//
// The call has to go early: no analysis sees through it.

#include "Preserved.h"
#include "Remarks.h"

#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"

using namespace llvm;
using namespace sysu;

/// Weights the branches that depend on \p V alone, given that it is mostly \p Expected.
static void weighUsers(Value &V, Constant &Expected, unsigned Depth) {
  constexpr uint32_t Likely = 2000, Unlikely = 1;
  for (User *U : V.users()) {
    auto *I = cast<Instruction>(U);
    auto *Known = dyn_cast<ConstantInt>(&Expected);
    if (Known && isa<BranchInst, SwitchInst>(I)) {
      auto *Switch = dyn_cast<SwitchInst>(I);
      SmallVector<uint32_t> Weights(I->getNumSuccessors(), Unlikely);
      Weights[Switch ? Switch->findCaseValue(Known)->getSuccessorIndex() : Known->isZero()] =
          Likely;
      I->setMetadata(LLVMContext::MD_prof, MDBuilder(I->getContext()).createBranchWeights(Weights));
    } else if (Depth && isa<CastInst, ICmpInst, BinaryOperator>(I)) {
      SmallVector<Constant *, 2> Operands;
      for (Value *Operand : I->operand_values())
        Operands.push_back(Operand == &V ? &Expected : dyn_cast<Constant>(Operand));
      if (is_contained(Operands, nullptr))
        continue;
      if (Constant *Result = ConstantFoldInstOperands(I, Operands, I->getDataLayout()))
        weighUsers(*I, *Result, Depth - 1);
    }
  }
}

/// Whether \p Hint expects its value at least nine times in ten.
static bool isConfident(const IntrinsicInst &Hint) {
  return Hint.arg_size() == 2 ||
         cast<ConstantFP>(Hint.getArgOperand(2))->getValueAPF().convertToDouble() >= 0.9;
}

namespace sysu {

PreservedAnalyses runHints(Function &F, FunctionAnalysisManager &AM) {
  constexpr unsigned MaxDepth = 4;
  Remarks Report("sysu-hints", F, AM);
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Hint = dyn_cast<IntrinsicInst>(&I);
    if (!Hint || (Hint->getIntrinsicID() != Intrinsic::expect &&
                  Hint->getIntrinsicID() != Intrinsic::expect_with_probability))
      continue;
    if (auto *Expected = dyn_cast<Constant>(Hint->getArgOperand(1)); Expected && isConfident(*Hint))
      weighUsers(*Hint, *Expected, MaxDepth);
    Report.done("Lowered", Hint, "turned an expectation into branch weights");
    Hint->replaceAllUsesWith(Hint->getArgOperand(0));
    Hint->eraseFromParent();
    Changed = true;
  }
  return preservedUnless(Changed);
}

} // namespace sysu
