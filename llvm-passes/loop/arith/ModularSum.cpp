// sysu-modular-sum: takes the remainder of a sum once instead of in each iteration.
//
//   for (...) s = (s + t) % m;    =>    for (...) wide += t, most = max(most, (unsigned)t);
//                                       if (most is small enough) s = (s + wide) % m;
//                                       else the original loop;
//
// The two agree if 0 <= s < m at the start and no term is negative or makes `s + t` overflow. Where
// that cannot be known beforehand, the loop must have no side effects, so that it can run again.
// The new loop is a plain reduction: it vectorises, or has a closed form.

#include "loop/Accumulator.h"
#include "loop/LoopCopy.h"
#include "loop/LoopFacts.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace sysu;

namespace {

/// The wide sum has room for this many terms of 32 bits; fewer than the least do not pay.
constexpr uint64_t MinBackedges = 7, MaxBackedges = (uint64_t(1) << 32) - 3;
constexpr unsigned MaxSize = 300, MaxSpeculatedSize = 80;

class ModularSum {
public:
  static std::optional<ModularSum> match(PHINode &Phi, Loop &L);

  bool plan(LoopContext &Ctx);
  void rewrite();

private:
  ModularSum(Accumulator Sum, BinaryOperator *Remainder, Loop &L)
      : Sum(std::move(Sum)), Remainder(Remainder), L(L) {}

  bool choosesResult(Value *V, SmallPtrSetImpl<Value *> &Choices) const;
  bool isSigned() const { return Remainder->getOpcode() == Instruction::SRem; }
  Value *modulus() const { return Remainder->getOperand(1); }
  APInt largestDividend() const;
  const SCEV *boundOnTerms(LoopContext &Ctx) const;
  Value *emitTerm(Value *Choice, const LoopCopy &Fast) const;
  Value *emitAccumulation(Value *Term, Intrinsic::ID Combine, const LoopCopy &Fast) const;
  Value *emitResult(Value *Term, const LoopCopy &Fast, IRBuilder<> &After) const;

  Accumulator Sum;
  BinaryOperator *Remainder;
  Loop &L;
  Value *Precondition = nullptr;
  /// The largest term allowed, if that is still to be checked after the loop.
  Value *TermLimit = nullptr;
};

} // namespace

static bool isRemainder(const Instruction &I) {
  return I.getOpcode() == Instruction::SRem || I.getOpcode() == Instruction::URem;
}

/// Matches the old sum, widened. LLVM keeps an `int` sum in 64 bits and extends it in place.
static auto oldSum(PHINode *Phi) {
  auto Half = m_SpecificInt(32);
  return m_CombineOr(m_ZExtOrSExtOrSelf(m_Specific(Phi)),
                     m_CombineOr(m_AShr(m_OneUse(m_Shl(m_Specific(Phi), Half)), Half),
                                 m_And(m_Specific(Phi), m_SpecificInt(UINT32_MAX))));
}

/// Whether \p V is the old sum or the new remainder, or a choice between them.
bool ModularSum::choosesResult(Value *V, SmallPtrSetImpl<Value *> &Choices) const {
  if (V == Sum.Phi)
    return true;
  // A choice that is reached twice would make the terms a graph, not a tree.
  if (!Choices.insert(V).second)
    return !isa<PHINode, SelectInst>(V);
  if (V == Remainder)
    return true;
  auto *I = cast<Instruction>(V);
  if (isa<TruncInst>(I) ? I->getOperand(0) != Remainder : !isa<PHINode, SelectInst>(I))
    return false;
  return all_of(drop_begin(I->operands(), isa<SelectInst>(I)),
                [&](Value *Operand) { return choosesResult(Operand, Choices); });
}

std::optional<ModularSum> ModularSum::match(PHINode &Phi, Loop &L) {
  std::optional<Accumulator> Sum = Accumulator::match(Phi, L, [&](const Instruction &I) {
    return isRemainder(I) || isa<TruncInst>(I) || PatternMatch::match(&I, oldSum(&Phi)) ||
           (I.getOpcode() == Instruction::Shl && I.hasOneUse() &&
            PatternMatch::match(I.user_back(), oldSum(&Phi)));
  });
  auto Reduces = [](Instruction *I) { return isRemainder(*I); };
  if (!Sum || count_if(Sum->Chain, Reduces) != 1)
    return std::nullopt;
  ModularSum Found(*Sum, cast<BinaryOperator>(*find_if(Sum->Chain, Reduces)), L);
  unsigned Bits = Found.Remainder->getType()->getIntegerBitWidth();
  Value *Next = nextOf(Phi, L);
  SmallPtrSet<Value *, 8> Choices;
  if ((Bits != 32 && Bits != 64) || Bits < Phi.getType()->getIntegerBitWidth() ||
      !L.isLoopInvariant(Found.modulus()) || !Found.choosesResult(Next, Choices) ||
      !Choices.contains(Found.Remainder))
    return std::nullopt;
  for (Instruction *I : Sum->Chain) {
    bool IsResult = Choices.contains(I);
    if (isa<TruncInst>(I) && !IsResult)
      return std::nullopt;
    for (User *U : I->users())
      if (L.contains(cast<Instruction>(U)) ? IsResult && U != &Phi && !Choices.contains(U)
                                           : I != Next)
        return std::nullopt;
  }
  return Found;
}

APInt ModularSum::largestDividend() const {
  unsigned Bits = Remainder->getType()->getIntegerBitWidth();
  // Terms of 64 bits may be the dividends of signed remainders, whichever kind this one is.
  return isSigned() || Bits == 64 ? APInt::getSignedMaxValue(Bits) : APInt::getMaxValue(Bits);
}

/// A bound on the terms that can be tested before the loop and is likely to pass, or null.
const SCEV *ModularSum::boundOnTerms(LoopContext &Ctx) const {
  ScalarEvolution &SE = Ctx.SE;
  if (Remainder->getType() != Sum.Phi->getType() ||
      any_of(drop_begin(Sum.Chain), [&](Instruction *I) { return isa<PHINode, SelectInst>(I); }))
    return nullptr;
  const SCEV *Term = SE.getMinusSCEV(SE.getSCEV(Remainder->getOperand(0)), SE.getSCEV(Sum.Phi));
  if (Ctx.canExpand(Term, L))
    return Term;
  APInt Most = SE.getUnsignedRangeMax(Term);
  auto *Modulus = dyn_cast<ConstantInt>(modulus());
  return Modulus && Most.ule(largestDividend() - Modulus->getValue()) ? SE.getConstant(Most)
                                                                      : nullptr;
}

bool ModularSum::plan(LoopContext &Ctx) {
  const SCEV *Backedges = Ctx.SE.getBackedgeTakenCount(&L), *Bound = boundOnTerms(Ctx);
  if (!Ctx.canExpand(Backedges, L) || Backedges->getType()->getIntegerBitWidth() > 64) {
    Ctx.reportMissed(L, "UnknownCount", "a modular sum stays: the number of terms is unknown");
    return false;
  }
  if (!Bound && (hasSideEffects(L) || makesCalls(L) || codeSize(L, Ctx.TTI) > MaxSpeculatedSize)) {
    Ctx.reportMissed(L, "CannotRepeat", "a modular sum stays: the loop cannot cheaply run twice");
    return false;
  }
  IRBuilder<> Builder(L.getLoopPreheader()->getTerminator());
  auto Wide = [&](Value *V) { return Builder.CreateZExt(V, Builder.getInt64Ty()); };
  auto Within = [&](Value *V, uint64_t Least, uint64_t Most) {
    return Builder.CreateICmpULE(Builder.CreateSub(Wide(V), Builder.getInt64(Least)),
                                 Builder.getInt64(Most - Least));
  };
  unsigned SumBits = std::min(Sum.Phi->getType()->getIntegerBitWidth(), 32U);
  SmallVector<Value *> Conditions = {
      Within(Ctx.expand(Backedges, L), MinBackedges, MaxBackedges),
      Within(modulus(), 1, maxIntN(SumBits)),
      Builder.CreateICmpULT(Wide(startOf(*Sum.Phi, L)), Wide(modulus()))};
  Value *Limit = Builder.CreateSub(Builder.getInt(largestDividend() + 1), modulus());
  if (Bound)
    Conditions.push_back(Builder.CreateICmpULE(Ctx.expand(Bound, L), Limit));
  else
    TermLimit = Limit;
  for (Value *&Condition : Conditions)
    Condition = Builder.CreateFreeze(Condition);
  Precondition = Builder.CreateAnd(Conditions);
  return true;
}

/// What an iteration adds when it ends with \p Choice, in terms of the old sum being zero.
Value *ModularSum::emitTerm(Value *Choice, const LoopCopy &Fast) const {
  Type *Ty = Remainder->getType();
  if (Choice == Sum.Phi)
    return Constant::getNullValue(Ty);
  if (!isa<PHINode, SelectInst>(Choice)) {
    // A term's own 64-bit remainder would stop vectorisation, and the last one does its work.
    Value *Dividend = Remainder->getOperand(0), *Unreduced;

    bool IsReduced =
        TermLimit && Ty->isIntegerTy(64) &&
        PatternMatch::match(
            Dividend, m_c_Add(oldSum(Sum.Phi), m_IRem(m_Value(Unreduced), m_Specific(modulus()))));
    return Fast[IsReduced ? Unreduced : Dividend];
  }
  auto *Original = cast<Instruction>(Choice);
  Instruction *Term = Fast[Original]->clone();
  Term->mutateType(Ty);
  Term->insertBefore(Fast[Original]->getIterator());
  for (Use &Operand : drop_begin(Original->operands(), isa<SelectInst>(Original)))
    Term->setOperand(Operand.getOperandNo(), emitTerm(Operand, Fast));
  return Term;
}

/// Folds \p Term over the iterations with \p Combine, or with addition if that is no intrinsic.
Value *ModularSum::emitAccumulation(Value *Term, Intrinsic::ID Combine,
                                    const LoopCopy &Fast) const {
  BasicBlock *Header = Fast[L.getHeader()], *Latch = Fast[L.getLoopLatch()];
  auto *Phi = PHINode::Create(Term->getType(), 2, Combine ? "most" : "wide", Header->begin());
  IRBuilder<> Builder(Latch->getTerminator());
  Value *Next =
      Combine ? Builder.CreateBinaryIntrinsic(Combine, Phi, Term) : Builder.CreateAdd(Phi, Term);
  for (BasicBlock *From : predecessors(Header))
    Phi->addIncoming(From == Latch ? Next : Constant::getNullValue(Phi->getType()), From);
  return Next;
}

Value *ModularSum::emitResult(Value *Term, const LoopCopy &Fast, IRBuilder<> &After) const {
  IRBuilder<> Inside(Fast[L.getLoopLatch()]->getTerminator());
  Type *WideTy = After.getInt64Ty();

  Value *Modulus = After.CreateZExt(modulus(), WideTy);
  if (!isa<ConstantInt>(Modulus)) // It may be poison if the loop never divides by it.

    Modulus = After.CreateBinaryIntrinsic(Intrinsic::umax, After.CreateFreeze(Modulus),
                                          After.getInt64(1));
  Value *Total = After.CreateZExt(startOf(*Sum.Phi, L), WideTy);
  auto Add = [&](Value *Part) { return emitAccumulation(Part, Intrinsic::not_intrinsic, Fast); };
  if (Term->getType() == WideTy) {
    Value *High = After.CreateURem(Add(Inside.CreateLShr(Term, 32)), Modulus);
    Total = After.CreateURem(After.CreateAdd(Total, After.CreateShl(High, 32)), Modulus);
    Term = Inside.CreateTrunc(Term, After.getInt32Ty());
  }
  Total = After.CreateAdd(Total, Add(Inside.CreateZExt(Term, WideTy)));
  return After.CreateTrunc(After.CreateURem(Total, Modulus), Sum.Phi->getType());
}

void ModularSum::rewrite() {
  BasicBlock *Exit = L.getExitBlock();
  LoopCopy Fast = LoopCopy::version(L, Precondition);
  BasicBlock *Latch = Fast[L.getLoopLatch()];
  auto *Done =
      BasicBlock::Create(Exit->getContext(), "reduce", Exit->getParent(), L.getLoopPreheader());
  Latch->getTerminator()->replaceSuccessorWith(Exit, Done);
  Exit->replacePhiUsesWith(Latch, Done);

  IRBuilder<> After(Done);
  After.SetCurrentDebugLocation(Remainder->getDebugLoc());
  Value *Next = nextOf(*Sum.Phi, L), *Term = emitTerm(Next, Fast);
  Value *Result = emitResult(Term, Fast, After);
  for (PHINode &Phi : Exit->phis())
    if (Phi.getIncomingValueForBlock(L.getLoopLatch()) == Next)
      Phi.setIncomingValueForBlock(Done, Result);
  Value *IsRight = After.getTrue();
  if (TermLimit)
    IsRight = After.CreateFreeze(
        After.CreateICmpULE(emitAccumulation(Term, Intrinsic::umax, Fast), TermLimit));
  After.CreateCondBr(IsRight, Exit, L.getLoopPreheader());

  for (Instruction *Step : Sum.Chain) {
    Fast[Step]->dropPoisonGeneratingFlags();
    replaceDbgUsesWithUndef(Fast[Step]);
  }
  PHINode *Old = Fast[Sum.Phi];
  Old->replaceAllUsesWith(Constant::getNullValue(Old->getType()));
  Old->eraseFromParent();
  markAsFallback(L);
}

static LoopRewrite planModularSum(Loop &L, LoopContext &Ctx) {
  if (!L.isInnermost() || !exitingLatchBranch(L) || !L.getExitingBlock())
    return nullptr;
  for (PHINode &Phi : L.getHeader()->phis()) {
    std::optional<ModularSum> Sum = ModularSum::match(Phi, L);
    if (!Sum || !mayGrow(L) || codeSize(L, Ctx.TTI) > MaxSize || !Sum->plan(Ctx))
      continue;
    Ctx.report(L, "ReducedOnce", "moved a sum's remainder after the loop");
    return [Sum = std::move(*Sum)]() mutable { Sum.rewrite(); };
  }
  return nullptr;
}

namespace sysu {
PreservedAnalyses runModularSum(Function &F, FunctionAnalysisManager &AM) {
  constexpr unsigned SumsPerLoop = 2;
  return reshapeLoops(F, AM, "sysu-modular-sum", planModularSum, SumsPerLoop);
}
} // namespace sysu
