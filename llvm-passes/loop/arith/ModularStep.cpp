// sysu-modular-step: shortens a remainder that each iteration must wait for.
//
//   x = (x + t) % m;    =>    x += t;
//                             if (|x| >= 2 * m) x %= m;
//                             else x = x >= m ? x - m : x <= -m ? x + m : x;
//
// A sum of two residues never needs the division, so the one branch is predicted, and the chain
// from one iteration to the next is an addition, a comparison and one or two conditional moves.

#include "loop/LoopFacts.h"

#include "llvm/Analysis/DomTreeUpdater.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace sysu;

/// Under a modulus this large, a term of unknown size is taken to be a residue too.
constexpr uint64_t LargeModulus = 1 << 20;
constexpr unsigned MaxDepth = 4;

/// Whether \p V is, on some path, a remainder by \p Modulus.
static bool isResidue(Value *V, Value *Modulus, unsigned Depth = 0) {
  if (match(V, m_IRem(m_Value(), m_Specific(Modulus))))
    return true;
  return Depth < MaxDepth && isa<PHINode, SelectInst, CastInst>(V) &&
         cast<User>(V)->getNumOperands() <= 4 &&
         any_of(
             cast<User>(V)->operands(),
             [&](Value *Operand) { return isResidue(Operand, Modulus, Depth + 1); });
}

static bool isLikelySmall(Value *Term, Value *Modulus, ScalarEvolution &SE) {
  if (isResidue(Term, Modulus))
    return true;
  auto *Fixed = dyn_cast<ConstantInt>(Modulus);
  if (!Fixed)
    return match(Term, m_One());
  if (SE.getUnsignedRangeMax(SE.getSCEV(Term)).ule(Fixed->getValue()))
    return true;
  return Fixed->getValue().uge(LargeModulus) && !isa<Constant>(Term) &&
         !match(Term, m_CombineOr(m_Mul(m_Value(), m_Value()), m_Shl(m_Value(), m_Value())));
}

static bool addsToResidue(Instruction &I, const Loop &L, ScalarEvolution &SE) {
  Value *Left, *Right, *Modulus;
  if (!I.getType()->isIntegerTy() || !match(&I, m_IRem(m_Value(Left), m_Value(Modulus))) ||
      !L.isLoopInvariant(Modulus) || match(Modulus, m_Power2()))
    return false;
  if (match(Left, m_Shl(m_Value(Right), m_One())))
    return isResidue(Right, Modulus);
  if (!match(I.getOperand(0), m_Add(m_Value(Left), m_Value(Right))))
    return false;
  return (isResidue(Left, Modulus) && isLikelySmall(Right, Modulus, SE)) ||
         (isResidue(Right, Modulus) && isLikelySmall(Left, Modulus, SE));
}

/// The remainder of a \p Dividend that is less than twice \p Modulus in magnitude.
static Value *emitNearRemainder(Value *Dividend, Value *Modulus, bool Signed,
                                IRBuilder<> &Builder) {
  Value *Lower = Builder.CreateSub(Dividend, Modulus);
  if (!Signed)
    return Builder.CreateBinaryIntrinsic(Intrinsic::umin, Dividend, Lower);
  Value *Raised = Builder.CreateSelect(Builder.CreateICmpSGT(Dividend, Builder.CreateNeg(Modulus)),
                                       Dividend, Builder.CreateAdd(Dividend, Modulus));
  return Builder.CreateSelect(Builder.CreateICmpSLT(Dividend, Modulus), Raised, Lower);
}

static void subtractFirst(Instruction &Remainder, Loop &L, LoopContext &Ctx) {
  Type *Ty = Remainder.getType();
  Value *Modulus = Remainder.getOperand(1);
  IRBuilder<> Builder(L.getLoopPreheader()->getTerminator());
  Value *Limit = Builder.CreateSelect(Builder.CreateIsNeg(Modulus), Constant::getNullValue(Ty),
                                      Builder.CreateShl(Modulus, 1));

  Builder.SetInsertPoint(&Remainder);
  Value *Dividend = Builder.CreateFreeze(Remainder.getOperand(0));
  bool Signed = Remainder.getOpcode() == Instruction::SRem;
  Value *Quick = emitNearRemainder(Dividend, Modulus, Signed, Builder);
  Value *Magnitude =
      Signed ? Builder.CreateBinaryIntrinsic(Intrinsic::abs, Dividend, Builder.getFalse())
             : Dividend;
  BasicBlock *Test = Remainder.getParent();
  DomTreeUpdater Updater(Ctx.DT, DomTreeUpdater::UpdateStrategy::Eager);
  Instruction *Slow = SplitBlockAndInsertIfThen(
      Builder.CreateICmpUGE(Magnitude, Limit), &Remainder, /*Unreachable=*/false,
      MDBuilder(Ty->getContext()).createUnlikelyBranchWeights(), &Updater, &Ctx.LI);
  PHINode *Result = PHINode::Create(Ty, 2, "residue", Remainder.getIterator());
  Remainder.replaceAllUsesWith(Result);
  Remainder.moveBefore(Slow->getIterator());
  Remainder.setOperand(0, Dividend);
  Result->addIncoming(Quick, Test);
  Result->addIncoming(&Remainder, Remainder.getParent());
}

static bool shortenSteps(Loop &L, LoopContext &Ctx) {
  if (L.getHeader()->getParent()->hasOptSize())
    return false;
  SmallVector<Instruction *> Remainders;
  for (BasicBlock *BB : L.blocks())
    if (Ctx.LI.getLoopFor(BB) == &L)
      for (Instruction &I : *BB)
        if (addsToResidue(I, L, Ctx.SE) && feedsItself(I, L))
          Remainders.push_back(&I);
  for (Instruction *Remainder : Remainders) {
    Ctx.report(L, "Subtraction", "a remainder is usually one conditional subtraction");
    subtractFirst(*Remainder, L, Ctx);
  }
  return !Remainders.empty();
}

namespace sysu {
PreservedAnalyses runModularStep(Function &F, FunctionAnalysisManager &AM) {
  return editLoops(F, AM, "sysu-modular-step", shortenSteps);
}
} // namespace sysu
