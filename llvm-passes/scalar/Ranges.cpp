// sysu-ranges: uses what the branches on the way to an instruction say of its operands.
//
//   br (%x > 0), %then, %else
//   then:  %h = sdiv %x, 2        =>    %h = udiv %x, 2
//          %c = icmp eq %x, 0           false
//
// The ranges come from LLVM's lazy value analysis; most of the rewrites are in RangeRules.h.

#include "Preserved.h"
#include "Remarks.h"
#include "scalar/Blocks.h"
#include "scalar/RangeRules.h"

#include "llvm/Analysis/LazyValueInfo.h"
#include "llvm/IR/Constants.h"

using namespace llvm;
using namespace sysu;

static Value *decideCompare(ICmpInst &I, LazyValueInfo &LVI) {
  if (I.getType()->isVectorTy())
    return nullptr;
  return LVI.getPredicateAt(I.getPredicate(), I.getOperand(0), I.getOperand(1), &I,
                            /*UseBlockValue=*/true);
}

static Value *rewrite(Instruction &I, LazyValueInfo &LVI) {
  auto RangeAt = [&](const Use &U) {
    // A range that is empty is that of code which cannot run.
    ConstantRange Range = LVI.getConstantRange(U, &I, /*UndefAllowed=*/false);
    return Range.isEmptySet() ? Range.inverse() : Range;
  };
  if (auto *Switch = dyn_cast<SwitchInst>(&I)) {
    ConstantRange Range = RangeAt(I.getOperandUse(0));
    auto IsOutside = [&](auto &Case) { return !Range.contains(Case.getCaseValue()->getValue()); };
    return removeCases(*Switch, IsOutside) ? &I : nullptr;
  }
  auto *Compare = dyn_cast<ICmpInst>(&I);
  return Compare ? decideCompare(*Compare, LVI) : applyRangeRules(I, RangeAt);
}

/// The analysis reads all the cases of a switch for each of its edges.
static bool hasHugeSwitch(const Function &F) {
  constexpr unsigned MaxSuccessors = 600;
  return any_of(F, [](const BasicBlock &BB) { return succ_size(&BB) > MaxSuccessors; });
}

namespace sysu {

PreservedAnalyses runRanges(Function &F, FunctionAnalysisManager &AM) {
  // It may also keep a range for each value in each block.
  constexpr size_t MaxBlocks = 4000;
  Remarks Report("sysu-ranges", F, AM);
  if (F.size() > MaxBlocks || hasHugeSwitch(F)) {
    Report.missed("TooLarge", &F.front().front(), "the function has too many paths");
    return PreservedAnalyses::all();
  }
  LazyValueInfo &LVI = AM.getResult<LazyValueAnalysis>(F);
  bool Changed = false, LostEdges = false;
  for (BasicBlock *BB : BlockOrder(F))
    for (Instruction &I : make_early_inc_range(*BB)) {
      Value *New = rewrite(I, LVI);
      if (!New)
        continue;
      Report.done("Range", &I, Twine("used the range of this ") + I.getOpcodeName());
      Changed = true;
      LostEdges |= I.isTerminator();
      if (New != &I) {
        I.replaceAllUsesWith(New);
        I.eraseFromParent();
      }
    }
  PreservedAnalyses Preserved = LostEdges ? PreservedAnalyses::none() : preservedCFG(Changed);
  Preserved.abandon<LazyValueAnalysis>();
  return Changed ? Preserved : PreservedAnalyses::all();
}

} // namespace sysu
