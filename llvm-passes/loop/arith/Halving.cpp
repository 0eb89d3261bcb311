// sysu-halving: takes a run of halvings in one shift.
//
//   while (n != 1) {                       while (n != 1) {
//     if (n % 2 == 0) n /= 2;        =>      if (n > 0 && n % 2 == 0) k = ctz(n) - 1, n >>= k, c +=
//     k; else ...;                              the same body;
//     ++c;                                 }
//   }
//
// One iteration is traced on the assumption that n is a positive multiple of four. If that decides
// every branch, and all it does is halve n and step counters, such iterations can be skipped.

#include "loop/LoopFacts.h"

#include "llvm/Analysis/DomTreeUpdater.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace sysu;

namespace {

constexpr unsigned MaxTracedInstructions = 64;

/// The iteration in which Number is a positive multiple of four.
class Trace {
public:
  Trace(PHINode &Number, const Loop &L) : Number(Number), L(L) {}

  /// Follows the iteration to the backedge; fails at an open branch or a side effect.
  bool run();

  /// What \p V is known to equal on this path.
  Value *resolve(Value *V) const { return Known.lookup_or(V, V); }
  bool isHalf(Value *V) const;

  /// What this path adds to \p Phi, or null if it does more than that.
  Value *stepOf(PHINode &Phi) const;

private:
  bool isEven(Value *V) const { return resolve(V) == &Number || isHalf(V); }
  Value *evaluate(Instruction &I) const;

  PHINode &Number;
  const Loop &L;
  SmallDenseMap<Value *, Value *> Known;
};

} // namespace

bool Trace::isHalf(Value *V) const {
  Value *Whole;
  return match(resolve(V), m_CombineOr(m_IDiv(m_Value(Whole), m_SpecificInt(2)),
                                       m_Shr(m_Value(Whole), m_One()))) &&
         resolve(Whole) == &Number;
}

Value *Trace::evaluate(Instruction &I) const {
  Value *X;
  const APInt *C;
  CmpPredicate Predicate;
  bool TakesLowBit = match(&I, m_IRem(m_Value(X), m_SpecificInt(2))) ||
                     (match(&I, m_Trunc(m_Value(X))) && I.getType()->isIntegerTy(1)) ||
                     (match(&I, m_And(m_Value(X), m_APInt(C))) && C->shl(1) == 2);
  if (TakesLowBit && isEven(X))
    return Constant::getNullValue(I.getType());
  if (match(&I, m_ICmp(Predicate, m_Value(X), m_APInt(C))) && isEven(X)) {
    if (ICmpInst::isEquality(Predicate) && (*C)[0])
      return ConstantInt::getBool(I.getType(), Predicate == ICmpInst::ICMP_NE);
    unsigned Bits = C->getBitWidth();
    ConstantRange Range(APInt(Bits, X == &Number ? 4 : 2), APInt::getSignMask(Bits));
    for (bool Outcome : {true, false})
      if (Range.icmp(Outcome ? ICmpInst::Predicate(Predicate)
                             : ICmpInst::getInversePredicate(Predicate),
                     *C))
        return ConstantInt::getBool(I.getType(), Outcome);
  }
  SmallVector<Value *> Operands;
  for (Value *Operand : I.operands())
    Operands.push_back(resolve(Operand));
  return simplifyInstructionWithOperands(&I, Operands,
                                         SimplifyQuery(I.getDataLayout()).getWithoutUndef());
}

bool Trace::run() {
  unsigned Budget = MaxTracedInstructions;
  BasicBlock *BB = L.getHeader(), *From = nullptr;
  do {
    for (Instruction &I : *BB) {
      if (Budget-- == 0 || I.mayHaveSideEffects())
        return false;
      if (auto *Phi = dyn_cast<PHINode>(&I)) {
        if (From)
          Known.insert({Phi, resolve(Phi->getIncomingValueForBlock(From))});
      } else if (Value *Simpler = I.isTerminator() ? nullptr : evaluate(I)) {
        Known.insert({&I, resolve(Simpler)});
      }
    }
    auto *Branch = dyn_cast<BranchInst>(BB->getTerminator());
    auto *Outcome = Branch && Branch->isConditional()
                        ? dyn_cast<ConstantInt>(resolve(Branch->getCondition()))
                        : nullptr;
    if (!Branch || (Branch->isConditional() && !Outcome))
      return false;
    From = std::exchange(BB, Branch->getSuccessor(Outcome && Outcome->isZero()));
  } while (L.contains(BB) && BB != L.getHeader());
  return BB == L.getHeader() && isHalf(nextOf(Number, L));
}

Value *Trace::stepOf(PHINode &Phi) const {
  Value *Next = resolve(nextOf(Phi, L)), *Left, *Right;
  if (Next == &Phi)
    return Constant::getNullValue(Phi.getType());
  if (!Phi.getType()->isIntegerTy() || !match(Next, m_Add(m_Value(Left), m_Value(Right))))
    return nullptr;
  if (resolve(Right) == &Phi)
    std::swap(Left, Right);
  return resolve(Left) == &Phi && L.isLoopInvariant(resolve(Right)) ? resolve(Right) : nullptr;
}

using Steps = SmallVector<std::pair<PHINode *, Value *>>;

static void skipHalvings(PHINode &Number, const Steps &Counters, LoopContext &Ctx) {
  BasicBlock *Header = Number.getParent();
  Instruction *Body = &*Header->getFirstInsertionPt();
  IRBuilder<> Builder(Body);
  Type *Ty = Number.getType();
  Value *N = Builder.CreateFreeze(&Number);
  Value *IsOdd = Builder.CreateAnd(N, APInt::getSignMask(Ty->getIntegerBitWidth()) + 1);
  DomTreeUpdater Updater(Ctx.DT, DomTreeUpdater::UpdateStrategy::Eager);
  Instruction *Skip = SplitBlockAndInsertIfThen(Builder.CreateIsNull(IsOdd), Body, false, nullptr,
                                                &Updater, &Ctx.LI);
  auto Update = [&](PHINode &Phi, Value *Later) {
    PHINode *Merged = PHINode::Create(Phi.getType(), 2, Phi.getName(), Body->getParent()->begin());
    Phi.replaceUsesWithIf(Merged, [&](Use &U) {
      BasicBlock *BB = cast<Instruction>(U.getUser())->getParent();
      return BB != Skip->getParent() && (BB != Header || isa<PHINode>(U.getUser()));
    });
    Merged->addIncoming(&Phi, Header);
    Merged->addIncoming(Later, Skip->getParent());
  };

  // Zero counts as having one trailing zero, so that nothing is skipped for it.
  Builder.SetInsertPoint(Skip);
  Value *Zeros =
      Builder.CreateBinaryIntrinsic(Intrinsic::cttz, Builder.CreateLShr(N, 1), Builder.getFalse());
  Value *Count = Builder.CreateAnd(Zeros, Ty->getIntegerBitWidth() - 1);
  Update(Number, Builder.CreateLShr(N, Count));
  for (auto [Phi, Step] : Counters)
    Update(*Phi, Builder.CreateAdd(Phi, Builder.CreateMul(Step, Builder.CreateZExtOrTrunc(
                                                                    Count, Phi->getType()))));
}

static bool accelerate(Loop &L, LoopContext &Ctx) {
  constexpr unsigned MaxPhis = 6;
  auto Phis = L.getHeader()->phis();
  if (!L.isInnermost() || range_size(Phis) > MaxPhis || !mayGrow(L))
    return false;
  for (PHINode &Number : Phis) {
    Trace Even(Number, L);
    if ((!Number.getType()->isIntegerTy(32) && !Number.getType()->isIntegerTy(64)) || !Even.run())
      continue;
    // Where every iteration halves, skipping some would only add a branch that is hard to predict.
    if (Even.resolve(nextOf(Number, L)) == nextOf(Number, L))
      continue;
    Steps Counters;
    for (PHINode &Phi : Phis)
      if (Value *Step = &Phi == &Number ? nullptr : Even.stepOf(Phi);
          !Step || !match(Step, m_Zero()))
        Counters.emplace_back(&Phi, Step);
    llvm::erase(Counters, std::pair<PHINode *, Value *>(&Number, nullptr));
    if (is_contained(make_second_range(Counters), nullptr))
      continue;
    Ctx.report(L, "Halving", "a run of halvings is one shift");
    skipHalvings(Number, Counters, Ctx);
    return true;
  }
  return false;
}

namespace sysu {
PreservedAnalyses runHalving(Function &F, FunctionAnalysisManager &AM) {
  return editLoops(F, AM, "sysu-halving", accelerate);
}
} // namespace sysu
