// The rules of sysu-combine that make one comparison of two.
//
//   x >= '0' && x <= '9'    =>    (unsigned)(x - '0') < 10
//
// An `or` is handled as the negation of an `and` of negations. In the select forms of && and ||
// the second comparison may be poison when the first decides; a rule that brings in a value from
// the second alone needs to know that it is not.

#include "scalar/combine/Combiner.h"

#include "llvm/Analysis/CmpInstAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace sysu;

namespace {

struct Test {
  CmpInst::Predicate Pred;
  Value *L, *R;

  Test swapped() const { return {CmpInst::getSwappedPredicate(Pred), R, L}; }
};

/// Two tests that must both pass.
struct Conjunction {
  Test First, Second;
  bool Negated;
  bool ShortCircuits;
  /// Both comparisons go away with their and, which pays for one more instruction.
  bool FreesBoth;
  Combiner &B;

  Value *emit(CmpInst::Predicate Pred, Value *L, Value *R) const {
    return B.CreateICmp(Negated ? CmpInst::getInversePredicate(Pred) : Pred, L, R);
  }
  bool isSafeFromSecond(Value *V) const { return !ShortCircuits || isGuaranteedNotToBePoison(V); }
};

} // namespace

/// x <= y && x != y  =>  x < y
static Value *mergeSameOperands(const Conjunction &Both) {
  Test A = Both.First, C = Both.Second.L == A.L ? Both.Second : Both.Second.swapped();
  if (A.L != C.L || A.R != C.R || !predicatesFoldable(A.Pred, C.Pred))
    return nullptr;
  CmpInst::Predicate Pred;
  bool Signed = CmpInst::isSigned(A.Pred) || CmpInst::isSigned(C.Pred);
  if (getPredForICmpCode(getICmpCode(A.Pred) & getICmpCode(C.Pred), Signed, A.L->getType(), Pred))
    return nullptr;
  return Both.emit(Pred, A.L, A.R);
}

/// The value that \p T tests against a constant, and the range in which it passes.
static std::optional<std::pair<Value *, ConstantRange>> asRange(const Test &T) {
  const APInt *C, *Offset;
  Value *X;
  if (!match(T.R, m_APInt(C)))
    return std::nullopt;
  ConstantRange Range = ConstantRange::makeExactICmpRegion(T.Pred, *C);
  if (match(T.L, m_Add(m_Value(X), m_APInt(Offset))))
    return {{X, Range.subtract(*Offset)}};
  return {{T.L, Range}};
}

static Value *mergeRanges(const Conjunction &Both) {
  auto A = asRange(Both.First), C = asRange(Both.Second);
  if (!A || !C || A->first != C->first)
    return nullptr;
  Combiner &B = Both.B;
  Value *X = A->first;
  if (std::optional<ConstantRange> Range = A->second.exactIntersectWith(C->second)) {
    CmpInst::Predicate Pred;
    APInt Bound, Offset;
    Range->getEquivalentICmp(Pred, Bound, Offset);
    if (!Offset.isZero() && !Both.FreesBoth)
      return nullptr;
    return Both.emit(Pred, Offset.isZero() ? X : B.CreateAdd(X, B.constant(X, Offset)),
                     B.constant(X, Bound));
  }
  // Two values that differ in one bit, as 'e' and 'E' do.
  const APInt *P = A->second.getSingleMissingElement(), *Q = C->second.getSingleMissingElement();
  if (!P || !Q || !(*P ^ *Q).isPowerOf2() || !Both.FreesBoth)
    return nullptr;
  return Both.emit(ICmpInst::ICMP_NE, B.CreateAnd(X, ~(*P ^ *Q)), B.constant(X, *P & *Q));
}

/// x >= 0 && x < n  =>  (unsigned)x < n, where n is not negative.
static Value *mergeBoundsCheck(const Conjunction &Both) {
  for (auto [Lower, Upper] : {std::pair(Both.First, Both.Second), {Both.Second, Both.First}}) {
    bool TestsSign = (Lower.Pred == ICmpInst::ICMP_SGT && match(Lower.R, m_AllOnes())) ||
                     (Lower.Pred == ICmpInst::ICMP_SGE && match(Lower.R, m_Zero()));
    if (Upper.L != Lower.L)
      Upper = Upper.swapped();
    if (TestsSign && Upper.L == Lower.L &&
        (Upper.Pred == ICmpInst::ICMP_SLT || Upper.Pred == ICmpInst::ICMP_SLE) &&
        Both.isSafeFromSecond(Upper.R) && Both.B.isNonNegative(Upper.R))
      return Both.emit(ICmpInst::getUnsignedPredicate(Upper.Pred), Upper.L, Upper.R);
  }
  return nullptr;
}

/// \p T as `(X & Mask) == C`.
static std::optional<DecomposedBitTest> asBitTest(const Test &T) {
  Value *X;
  const APInt *Mask, *C;
  if (!match(T.L, m_And(m_Value(X), m_APInt(Mask))) || !match(T.R, m_APInt(C)) ||
      !C->isSubsetOf(*Mask))
    return std::nullopt;
  if (T.Pred == ICmpInst::ICMP_EQ)
    return {{X, T.Pred, *Mask, *C}};
  if (T.Pred == ICmpInst::ICMP_NE && Mask->isPowerOf2())
    return {{X, ICmpInst::ICMP_EQ, *Mask, *C ^ *Mask}};
  return std::nullopt;
}

static Value *mergeBitTests(const Conjunction &Both) {
  auto A = asBitTest(Both.First), C = asBitTest(Both.Second);
  if (!A || !C || A->X != C->X || !Both.FreesBoth || (A->C ^ C->C).intersects(A->Mask & C->Mask))
    return nullptr;
  return Both.emit(ICmpInst::ICMP_EQ, Both.B.CreateAnd(A->X, A->Mask | C->Mask),
                   Both.B.constant(A->X, A->C | C->C));
}

/// x == 0 && y == 0  =>  (x | y) == 0
static Value *mergeZeroTests(const Conjunction &Both) {
  const Test &A = Both.First, &C = Both.Second;
  if (A.Pred != ICmpInst::ICMP_EQ || C.Pred != A.Pred || A.R != C.R || !match(A.R, m_Zero()) ||
      !A.R->getType()->isIntOrIntVectorTy() || !Both.FreesBoth || !Both.isSafeFromSecond(C.L))
    return nullptr;
  return Both.emit(A.Pred, Both.B.CreateOr(A.L, C.L), A.R);
}

Value *sysu::mergeCompares(Instruction &I, Combiner &B) {
  Value *L, *R;
  if (!match(&I, m_LogicalOp(m_Value(L), m_Value(R))) || !isa<ICmpInst>(L) || !isa<ICmpInst>(R))
    return nullptr;
  bool IsOr = !match(&I, m_LogicalAnd());
  auto AsTest = [&](Value *V) -> Test {
    auto *Compare = cast<ICmpInst>(V);
    return {IsOr ? Compare->getInversePredicate() : Compare->getPredicate(), Compare->getOperand(0),
            Compare->getOperand(1)};
  };
  Conjunction Both{AsTest(L), AsTest(R), IsOr, isa<SelectInst>(I), L->hasOneUse() && R->hasOneUse(),
                   B};
  for (auto *Rule :
       {mergeSameOperands, mergeRanges, mergeBoundsCheck, mergeBitTests, mergeZeroTests})
    if (Value *New = Rule(Both))
      return New;
  return nullptr;
}
