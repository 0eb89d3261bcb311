// sysu-sccp and sysu-global-sccp: sparse conditional constant propagation.
//
//   loop:  %x = phi [1, %entry], [%y, %join]
//          br (%x == 1), %join, %other          =>    %x is 1, and %other never runs
//   join:  %y = phi [%x, %loop], [2, %other]
//
// Being optimistic, it finds what holds round a loop. Integers are followed as ranges, which also
// feed RangeRules.h. sysu-global-sccp follows arguments into functions and results out of them.

#include "Preserved.h"
#include "Remarks.h"
#include "analysis/Calls.h"
#include "scalar/Blocks.h"
#include "scalar/ConstantSolver.h"
#include "scalar/RangeRules.h"

#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace sysu;

static bool rewrite(Instruction &I, ConstantSolver &Solver, Remarks &Report) {
  auto *Call = dyn_cast<CallInst>(&I);
  if (I.use_empty() || (Call && Call->isMustTailCall()))
    return false;
  Value *New = Solver.constantOf(&I);
  if (New)
    Report.done("Constant", &I, Twine("found this ") + I.getOpcodeName() + " to be a constant");
  else if ((New = applyRangeRules(I, [&](const Use &U) { return Solver.rangeOf(U); })))
    Report.done("Range", &I, Twine("used the range of this ") + I.getOpcodeName());
  if (!New || New == &I)
    return New;
  Solver.inherit(*New, I);
  I.replaceAllUsesWith(New);
  if (isInstructionTriviallyDead(&I)) {
    Solver.forget(&I);
    I.eraseFromParent();
  }
  return true;
}

static bool rewriteValues(Function &F, ConstantSolver &Solver, Remarks &Report) {
  bool Changed = false;
  for (Argument &A : F.args())
    if (Constant *Only = A.use_empty() ? nullptr : Solver.constantOf(&A)) {
      Report.done("Constant", &F.front().front(), "found an argument to be a constant");
      bindArgument(A, *Only);
      Changed = true;
    }
  for (BasicBlock &BB : F)
    if (Solver.isExecutable(BB))
      for (Instruction &I : make_early_inc_range(BB))
        Changed |= rewrite(I, Solver, Report);
  return Changed;
}

static bool removeDeadEdges(Function &F, const ConstantSolver &Solver) {
  bool Changed = false;
  for (BasicBlock &BB : F)
    if (auto *Switch = dyn_cast<SwitchInst>(BB.getTerminator())) {
      ConstantRange Range = Solver.rangeOf(Switch->getCondition());
      Changed |= removeCases(
          *Switch, [&](auto &Case) { return !Range.contains(Case.getCaseValue()->getValue()); });
    }
  return Changed;
}

/// Erases values without the solver's knowledge, so it comes after every question to it.
static bool foldBranches(Function &F) {
  bool Changed = false;
  for (BasicBlock &BB : F)
    Changed |= ConstantFoldTerminator(&BB);
  if (Changed)
    EliminateUnreachableBlocks(F);
  return Changed;
}

namespace sysu {

PreservedAnalyses runSCCP(Function &F, FunctionAnalysisManager &AM) {
  ConstantSolver Solver;
  Solver.addRoot(F);
  Solver.solve();
  Remarks Report("sysu-sccp", F, AM);
  bool Changed = rewriteValues(F, Solver, Report);
  bool LostCases = removeDeadEdges(F, Solver);
  return foldBranches(F) || LostCases ? PreservedAnalyses::none() : preservedCFG(Changed);
}

PreservedAnalyses runGlobalSCCP(Module &M, ModuleAnalysisManager &AM) {
  ConstantSolver Solver;
  for (Function &F : M) {
    if (hasTrustedBody(F))
      Solver.trackResult(F);
    if (hasTrustedBody(F) && allCallsOf(F))
      Solver.trackArguments(F);
    else if (!F.isDeclaration())
      Solver.addRoot(F);
  }
  Solver.solve();

  auto &FAM = AM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  auto Solved = make_filter_range(M, [&](Function &F) {
    return !F.isDeclaration() && !F.hasOptNone() && Solver.isExecutable(F.getEntryBlock());
  });
  bool Changed = false;
  for (Function &F : Solved) {
    Remarks Report("sysu-global-sccp", F, FAM);
    Changed |= rewriteValues(F, Solver, Report);
    Changed |= removeDeadEdges(F, Solver);
  }
  for (Function &F : Solved)
    Changed |= foldBranches(F);
  return preservedUnless(Changed);
}

} // namespace sysu
