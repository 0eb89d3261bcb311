// sysu-indvars: simplifies what is computed from a loop's counters, with what scalar evolution
// knows of their ranges.
//
//   for (i = 0, j = 0; i < n; ++i, ++j)        for (i = 0; i < n; ++i)
//     if (j >= 0) a[j / 2] = i % n;       =>     a[(unsigned)i / 2] = i;
//
// It also marks the arithmetic that cannot wrap. SysY's counters carry no such mark from the
// source, and widening needs it.

#include "loop/LoopFacts.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace sysu;

/// Proofs are dear, so only this many values of a loop are tried.
constexpr unsigned MaxDerivedValues = 64;

/// The counters of \p L, what is linear in them, and the direct users of those.
static SmallSetVector<Instruction *, 16> derivedValues(Loop &L, LoopContext &Ctx) {
  SmallSetVector<Instruction *, 16> Values(from_range, make_pointer_range(L.getHeader()->phis()));
  for (unsigned Next = 0; Next < Values.size() && Values.size() < MaxDerivedValues; ++Next)
    if (Ctx.getAffine(Values[Next], L))
      for (User *U : Values[Next]->users())
        if (auto *I = cast<Instruction>(U); L.contains(I) && I->getType()->isIntegerTy())
          Values.insert(I);
  return Values;
}

static bool markNoWrap(Instruction &I, ScalarEvolution &SE) {
  if (!is_contained({Instruction::Add, Instruction::Sub, Instruction::Mul}, I.getOpcode()) ||
      I.hasNoSignedWrap() ||
      I.getType()->getIntegerBitWidth() >= I.getDataLayout().getIndexSizeInBits(0))
    return false;
  if (!SE.willNotOverflow(cast<BinaryOperator>(I).getOpcode(), /*Signed=*/true,
                          SE.getSCEV(I.getOperand(0)), SE.getSCEV(I.getOperand(1)), &I))
    return false;
  I.setHasNoSignedWrap();
  return true;
}

static Value *simplifyDivision(BinaryOperator &I, ScalarEvolution &SE) {
  Value *Dividend = I.getOperand(0), *Divisor = I.getOperand(1);
  const SCEV *N = SE.getSCEV(Dividend), *D = SE.getSCEV(Divisor);
  bool IsSigned = I.getOpcode() == Instruction::SDiv || I.getOpcode() == Instruction::SRem;
  bool IsRemainder = I.getOpcode() == Instruction::SRem || I.getOpcode() == Instruction::URem;
  if (IsSigned && !SE.isKnownNonNegative(N))
    return nullptr;
  if (SE.isKnownPredicate(IsSigned ? ICmpInst::ICMP_SLT : ICmpInst::ICMP_ULT, N, D))
    return IsRemainder ? Dividend : Constant::getNullValue(I.getType());
  if (!IsSigned || !SE.isKnownNonNegative(D))
    return nullptr;
  return IRBuilder<>(&I).CreateBinOp(IsRemainder ? Instruction::URem : Instruction::UDiv, Dividend,
                                     Divisor, I.getName());
}

static Value *simplifyUser(Instruction &I, ScalarEvolution &SE) {
  if (I.isIntDivRem())
    return simplifyDivision(cast<BinaryOperator>(I), SE);
  if (auto *Compare = dyn_cast<ICmpInst>(&I))
    if (std::optional<bool> Known = SE.evaluatePredicate(
            Compare->getPredicate(), SE.getSCEV(I.getOperand(0)), SE.getSCEV(I.getOperand(1))))
      return ConstantInt::getBool(I.getContext(), *Known);
  return nullptr;
}

/// Replaces a counter with an earlier one that always has the same value.
static bool mergeEqualCounters(Loop &L, LoopContext &Ctx) {
  SmallDenseMap<const SCEV *, PHINode *> Counters;
  bool Changed = false;
  for (PHINode &Phi : L.getHeader()->phis()) {
    const SCEV *Recurrence = Phi.getType()->isIntegerTy() ? Ctx.getAffine(&Phi, L) : nullptr;
    auto *Step = dyn_cast<BinaryOperator>(nextOf(Phi, L));
    if (!Recurrence || !Step || Step->getOperand(0) != &Phi || Phi.use_empty())
      continue;
    PHINode *First = Counters.try_emplace(Recurrence, &Phi).first->second;
    auto *FirstStep = cast<BinaryOperator>(nextOf(*First, L));
    if (First == &Phi || startOf(*First, L) != startOf(Phi, L) ||
        !FirstStep->isSameOperationAs(Step) || FirstStep->getOperand(1) != Step->getOperand(1))
      continue;
    Ctx.SE.forgetValue(&Phi);
    FirstStep->andIRFlags(Step); // The survivor may be poison only where both were.
    Phi.replaceAllUsesWith(First);
    Changed = true;
  }
  return Changed;
}

static bool simplifyCounters(Loop &L, LoopContext &Ctx) {
  if (isCallBound(L, Ctx.DT))
    return DeleteDeadPHIs(L.getHeader());
  bool Changed = mergeEqualCounters(L, Ctx);
  // The test that ends the loop has both outcomes, or else full unrolling finds out.
  BranchInst *Backedge = exitingLatchBranch(L);
  Value *LastTest = Backedge && L.getExitingBlock() ? Backedge->getCondition() : nullptr;
  SmallVector<WeakTrackingVH> Dead;
  for (Instruction *I : derivedValues(L, Ctx)) {
    if (!I->isIntDivRem() && !Ctx.mayHaveFormula(I, L))
      continue;
    Changed |= markNoWrap(*I, Ctx.SE);
    if (Value *Simpler = I == LastTest ? nullptr : simplifyUser(*I, Ctx.SE)) {
      Ctx.SE.forgetValue(I);
      I->replaceAllUsesWith(Simpler);
      Dead.push_back(I);
      Changed = true;
    }
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Dead);
  if (Changed)
    Ctx.report(L, "Simplified", "simplified arithmetic on the loop's counters");
  return DeleteDeadPHIs(L.getHeader()) || Changed;
}

namespace sysu {
PreservedAnalyses runInductionVariables(Function &F, FunctionAnalysisManager &AM) {
  return editLoops(F, AM, "sysu-indvars", simplifyCounters);
}
} // namespace sysu
