// sysu-exit-values: computes a loop's results by formula, which often leaves the loop with no use.
//
//   for (i = 0; i < n; ++i) s += i;    =>    for (i = 0; i < n; ++i) {}  s += n * (n - 1) / 2;
//
// Scalar evolution gives the formulas of sums. Repeated doubling and halving, which is how SysY
// spells a shift, are added here.

#include "loop/LoopFacts.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace sysu;

/// What a formula may cost if the loop stays, and if it can then be deleted.
constexpr unsigned CheapBudget = 4, DeadLoopBudget = 64;

namespace {

/// X = X op 2^Bits in each iteration.
struct Scaling {
  PHINode *Phi;
  Instruction::BinaryOps Opcode;
  unsigned Bits;
};

} // namespace

/// Matches \p V as the phi of a scaling or as its next value.
static std::optional<Scaling> matchScaling(Value *V, const Loop &L) {
  auto *Phi = dyn_cast<PHINode>(V);
  auto *Step =
      dyn_cast<BinaryOperator>(Phi && Phi->getParent() == L.getHeader() ? nextOf(*Phi, L) : V);
  const APInt *Amount;
  if (!Step || !Step->getType()->isIntegerTy() || !match(Step->getOperand(1), m_APInt(Amount)))
    return std::nullopt;
  Phi = dyn_cast<PHINode>(Step->getOperand(0));
  if (!Phi || Phi->getParent() != L.getHeader() || nextOf(*Phi, L) != Step ||
      (V != Phi && V != Step) || Amount->getBitWidth() > 64 || Amount->getBitWidth() < 8)
    return std::nullopt;
  if (Step->isShift() && Amount->ult(Amount->getBitWidth()))
    return Scaling{Phi, Step->getOpcode(), unsigned(Amount->getZExtValue())};
  if (!Amount->isPowerOf2() || Amount->isNegative())
    return std::nullopt;
  switch (Step->getOpcode()) {
  case Instruction::Mul:
    return Scaling{Phi, Instruction::Shl, Amount->logBase2()};
  case Instruction::UDiv:
    return Scaling{Phi, Instruction::LShr, Amount->logBase2()};
  case Instruction::SDiv:
    return Scaling{Phi, Instruction::SDiv, Amount->logBase2()};
  default:
    return std::nullopt;
  }
}

static Value *expandScaling(const Scaling &S, Value *Result, const SCEV *Backedges, Loop &L,
                            LoopContext &Ctx) {
  ScalarEvolution &SE = Ctx.SE;
  Type *Ty = S.Phi->getType(),
       *CountTy = SE.getWiderType(Backedges->getType(), Type::getInt64Ty(Ty->getContext()));
  unsigned Width = Ty->getIntegerBitWidth();
  const SCEV *Steps =
      SE.getUMinExpr(SE.getNoopOrZeroExtend(Backedges, CountTy), SE.getConstant(CountTy, Width));
  Steps = SE.getAddExpr(Steps, SE.getConstant(CountTy, Result != S.Phi));
  Value *Bits = Ctx.expand(SE.getMulExpr(Steps, SE.getConstant(CountTy, S.Bits)), L);

  IRBuilder<> Builder(L.getLoopPreheader()->getTerminator());
  Value *Start = Builder.CreateFreeze(startOf(*S.Phi, L)), *Zero = Constant::getNullValue(Ty);
  auto Shift = [&](Instruction::BinaryOps Opcode, Value *X) {
    Value *Beyond = Opcode == Instruction::AShr ? Builder.CreateAShr(X, Width - 1) : Zero;
    return Builder.CreateSelect(Builder.CreateICmpULT(Bits, ConstantInt::get(CountTy, Width)),
                                Builder.CreateBinOp(Opcode, X, Builder.CreateTrunc(Bits, Ty)),
                                Beyond);
  };
  if (S.Opcode != Instruction::SDiv)
    return Shift(S.Opcode, Start);
  Value *Magnitude = Shift(
      Instruction::LShr, Builder.CreateBinaryIntrinsic(Intrinsic::abs, Start, Builder.getFalse()));
  return Builder.CreateSelect(Builder.CreateIsNeg(Start), Builder.CreateNeg(Magnitude), Magnitude);
}

/// The value of \p V when \p L leaves from \p Exiting, computed before the loop; or null.
static Value *expandExitValue(Value *V, BasicBlock *Exiting, unsigned Budget, Loop &L,
                              LoopContext &Ctx) {
  ScalarEvolution &SE = Ctx.SE;
  const SCEV *Backedges = SE.getExitCount(&L, Exiting);
  if (std::optional<Scaling> S = matchScaling(V, L);
      S && Budget == DeadLoopBudget && Ctx.canExpand(Backedges, L))
    return expandScaling(*S, V, Backedges, L, Ctx);

  const SCEV *Formula = SE.getSCEVAtScope(V, L.getParentLoop());
  if (auto *Recurrence = dyn_cast<SCEVAddRecExpr>(Formula);
      Recurrence && Recurrence->getLoop() == &L && !isa<SCEVCouldNotCompute>(Backedges))
    Formula = Recurrence->evaluateAtIteration(Backedges, SE);
  if (!Ctx.canExpand(Formula, L) ||
      SCEVExpander(SE, "").isHighCostExpansion(Formula, &L, Budget, &Ctx.TTI,
                                               L.getLoopPreheader()->getTerminator()))
    return nullptr;
  return Ctx.expand(Formula, L);
}

static bool replaceExitValues(Loop &L, LoopContext &Ctx) {
  if (isCallBound(L, Ctx.DT))
    return false;
  SmallVector<BasicBlock *> Exits;
  L.getUniqueExitBlocks(Exits);
  SmallVector<Use *> Results;
  for (BasicBlock *Exit : Exits)
    for (PHINode &Phi : Exit->phis())
      for (Use &Result : Phi.incoming_values())
        if (!L.isLoopInvariant(Result))
          Results.push_back(&Result);
  auto HasFormula = [&](Use *Result) {
    return Ctx.mayHaveFormula(*Result, L) &&
           (matchScaling(*Result, L) ||
            Ctx.SE.hasComputableLoopEvolution(Ctx.SE.getSCEV(*Result), &L));
  };
  bool MayDie = Exits.size() == 1 && !hasSideEffects(L) && all_of(Results, HasFormula);

  SmallVector<WeakTrackingVH> Replaced;
  for (Use *Result : Results) {
    auto *Phi = cast<PHINode>(Result->getUser());
    BasicBlock *Exiting = Phi->getIncomingBlock(*Result);
    if (L.isLoopInvariant(*Result) || !Ctx.mayHaveFormula(*Result, L))
      continue;
    if (Value *Formula =
            expandExitValue(*Result, Exiting, MayDie ? DeadLoopBudget : CheapBudget, L, Ctx)) {
      Replaced.push_back(Result->get());
      Ctx.SE.forgetValue(Phi);
      Phi->setIncomingValueForBlock(Exiting, Formula);
    }
  }
  if (Replaced.empty())
    return false;
  Ctx.report(L, "ExitValues", "computed " + Twine(Replaced.size()) + " results by formula");
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Replaced);
  DeleteDeadPHIs(L.getHeader());
  return true;
}

namespace sysu {
PreservedAnalyses runExitValues(Function &F, FunctionAnalysisManager &AM) {
  return editLoops(F, AM, "sysu-exit-values", replaceExitValues);
}
} // namespace sysu
