// Every value that is understood is non-negative and far from overflow, or a constant, so signed
// and unsigned operations agree on it and flags do not matter. Truth values are the counts 0 and 1.

#include "Residues.h"
#include "Paths.h"

#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace sysu;

namespace {

constexpr unsigned MinWidth = 32, MaxWidth = 64;
constexpr int64_t MaxFactor = 16;
constexpr unsigned MaxValues = 256;

bool isArithmeticType(const Type *Ty) {
  return Ty->isIntegerTy() && Ty->getIntegerBitWidth() >= MinWidth &&
         Ty->getIntegerBitWidth() <= MaxWidth;
}

bool isSmall(int64_t Value, int64_t Limit) { return Value >= -Limit && Value <= Limit; }

/// The least value of \p N, which is at h = 1.
int64_t least(Count N) { return N.Halves + N.Offset; }

/// The M of `X >= M ? X - M : X`, in the forms that the combiners leave it.
Value *matchConditionalSubtraction(Instruction &I, Value *&X) {
  Value *M = nullptr, *Less = nullptr, *Condition = nullptr;
  auto SubtractsM = [&] {
    const APInt *Negated = nullptr;
    if (match(Less, m_Add(m_Specific(X), m_APInt(Negated))))
      M = ConstantInt::get(X->getType(), -*Negated);
    return Negated || match(Less, m_Sub(m_Specific(X), m_Value(M)));
  };
  bool WhenTrue = true;
  if (!match(&I, m_Select(m_Value(Condition), m_Value(Less), m_Value(X))))
    return nullptr;
  if (!SubtractsM()) {
    std::swap(Less, X);
    WhenTrue = false;
    if (!SubtractsM())
      return nullptr;
  }
  CmpPredicate Matched;
  Value *Bound = nullptr;
  if (!match(Condition, m_c_ICmp(Matched, m_Specific(X), m_Value(Bound))))
    return nullptr;
  CmpInst::Predicate Test = Matched;
  if (!WhenTrue)
    Test = CmpInst::getInversePredicate(Test);
  const APInt *BoundValue = nullptr, *MValue = nullptr;
  bool IsAboveLargest = ICmpInst::isGT(Test) && match(Bound, m_APInt(BoundValue)) &&
                        match(M, m_APInt(MValue)) && *BoundValue + 1 == *MValue;
  return IsAboveLargest || (ICmpInst::isGE(Test) && Bound == M) ? M : nullptr;
}

} // namespace

bool Count::isSmallerThan(Count Other) const {
  return Halves <= Other.Halves && least(*this) >= 0 && least(*this) < least(Other);
}

Residue Residue::operator+(Residue Other) const {
  return {A + Other.A, AH + Other.AH, R + Other.R, Span + Other.Span};
}

Residue Residue::operator*(int64_t Factor) const {
  return {A * Factor, AH * Factor, R * Factor, Span * Factor};
}

bool Residue::isCongruentTo(Residue Other) const {
  return A == Other.A && AH == Other.AH && R == Other.R;
}

std::optional<Residue> Residue::times(Count N) const {
  if (AH || R || !isReduced())
    return std::nullopt;
  return Residue{.A = A * N.Offset, .AH = A * N.Halves, .Span = 1};
}

BasicBlock *ResidueEvaluator::leave(BasicBlock &BB) {
  return decidedSuccessor(*BB.getTerminator(), [&](Value *Condition) -> Value * {
    std::optional<Count> N = count(Condition);
    if (N && !N->Halves)
      return ConstantInt::get(Condition->getType(), N->Offset, /*IsSigned=*/N->Offset < 0);
    // A switch on a count that is past all its cases takes the default, as its least value does.
    auto *Switch = dyn_cast<SwitchInst>(BB.getTerminator());
    bool IsPastCases = N && Switch && least(*N) >= 0 && all_of(Switch->cases(), [&](auto Case) {
                         return Case.getCaseValue()->getValue().slt(least(*N));
                       });
    return IsPastCases ? ConstantInt::get(Condition->getType(), least(*N)) : nullptr;
  });
}

bool ResidueEvaluator::enter(BasicBlock &To, BasicBlock &From) {
  SmallVector<Term> Incoming;
  for (PHINode &Phi : To.phis())
    Incoming.push_back(evaluate(Phi.getIncomingValueForBlock(&From)));
  for (auto [Phi, Value] : zip(To.phis(), Incoming))
    Known[&Phi] = Value;
  return Entered.insert(&To).second;
}

std::optional<Count> ResidueEvaluator::count(Value *V) {
  Term T = evaluate(V);
  return std::holds_alternative<Count>(T) ? std::optional(std::get<Count>(T)) : std::nullopt;
}

std::optional<Residue> ResidueEvaluator::residue(Value *V) {
  Term T = evaluate(V);
  if (auto *N = std::get_if<Count>(&T); N && !N->Halves && !N->Offset)
    return Residue();
  return std::holds_alternative<Residue>(T) ? std::optional(std::get<Residue>(T)) : std::nullopt;
}

ResidueEvaluator::Term ResidueEvaluator::evaluate(Value *V) {
  if (Known.size() > MaxValues ||
      (!V->getType()->isIntegerTy(1) && !isArithmeticType(V->getType())))
    return {};
  if (auto *C = dyn_cast<ConstantInt>(V))
    return Count{.Offset = C->getBitWidth() == 1 ? C->isOne() : C->getSExtValue()};
  auto [Entry, IsNew] = Known.try_emplace(V);
  auto *I = dyn_cast<Instruction>(V);
  Term T = IsNew && I ? compute(*I) : Entry->second;
  if (auto *X = std::get_if<Residue>(&T); X && X->Span) {
    if (X->Span > MaxFactor || X->A > MaxFactor || X->AH > MaxFactor || X->R > MaxFactor ||
        !isArithmeticType(V->getType()))
      return {};
    uint64_t Largest = maxIntN(V->getType()->getIntegerBitWidth());
    Mod.MaxResidue = std::min(Mod.MaxResidue, Largest / X->Span);
  }
  return Known[V] = T;
}

ResidueEvaluator::Term ResidueEvaluator::compute(Instruction &I) {
  if (isa<FreezeInst>(I))
    return evaluate(I.getOperand(0));
  if (auto *Compare = dyn_cast<ICmpInst>(&I))
    return compare(*Compare);
  if (auto *Select = dyn_cast<SelectInst>(&I))
    if (std::optional<Count> Truth = count(Select->getCondition()))
      return evaluate(Truth->Offset ? Select->getTrueValue() : Select->getFalseValue());
  if (!isa<BinaryOperator, CastInst, SelectInst>(I))
    return {};
  std::optional<Count> Left = count(I.getOperand(0));
  std::optional<Count> Right = isa<BinaryOperator>(I) ? count(I.getOperand(1)) : Count();
  return Left && Right ? computeCount(I, *Left, *Right) : computeResidue(I);
}

ResidueEvaluator::Term ResidueEvaluator::computeCount(Instruction &I, Count N, Count Operand) {
  auto InBounds = [](Count Result) -> Term {
    if (Result.Halves < 0 || Result.Halves > 2 || !isSmall(Result.Offset, Count::Margin))
      return {};
    return Result;
  };
  bool IsTruth = I.getType()->isIntegerTy(1), IsEven = N.Halves % 2 == 0;
  if (!isSmall(N.Offset, Count::Margin))
    return {};
  if (!IsTruth && isSmall(Operand.Offset, Count::Margin) && I.getOpcode() == Instruction::Add)
    return InBounds({N.Halves + Operand.Halves, N.Offset + Operand.Offset});
  if (!IsTruth && isSmall(Operand.Offset, Count::Margin) && I.getOpcode() == Instruction::Sub)
    return InBounds({N.Halves - Operand.Halves, N.Offset - Operand.Offset});
  if (N.Offset < 0 || Operand.Halves)
    return {};
  int64_t By = Operand.Offset;
  Count Half{N.Halves / 2, N.Offset / 2}, Parity{0, N.Offset % 2};
  switch (I.getOpcode()) {
  case Instruction::Trunc:
    return IsTruth && IsEven ? Parity : Term();
  case Instruction::ZExt:
    return N;
  case Instruction::SExt:
    return I.getOperand(0)->getType()->isIntegerTy(1) ? Count{0, -N.Offset} : N;
  case Instruction::Mul:
    return By == 1 || By == 2 ? InBounds({N.Halves * By, N.Offset * By}) : Term();
  case Instruction::Shl:
    return By == 1 ? InBounds({N.Halves * 2, N.Offset * 2}) : Term();
  case Instruction::SDiv:
  case Instruction::UDiv:
    return By == 2 && IsEven ? Half : Term();
  case Instruction::AShr:
  case Instruction::LShr:
    return By == 1 && IsEven ? Half : Term();
  case Instruction::SRem:
  case Instruction::URem:
    if (By == 2 && IsEven)
      return Parity;
    return !N.Halves && !N.Offset ? N : Term();
  case Instruction::And: // The combiners test `n % 2` with the sign bit in the mask.
    if (!N.Halves)
      return Count{0, N.Offset & By};
    return IsEven && (By & maxIntN(I.getType()->getIntegerBitWidth())) == 1 ? Parity : Term();
  case Instruction::Or:
    return IsTruth ? Count{0, N.Offset | By} : Term();
  case Instruction::Xor:
    return IsTruth ? Count{0, N.Offset ^ By} : Term();
  default:
    return {};
  }
}

ResidueEvaluator::Term ResidueEvaluator::computeResidue(Instruction &I) {
  Value *X = nullptr, *Y = nullptr;
  if (Value *M = matchConditionalSubtraction(I, X))
    return reduce(X, M, /*MaxSpan=*/2);
  if (match(&I, m_IRem(m_Value(X), m_Value(Y))))
    return reduce(X, Y, MaxFactor);
  if (isa<ZExtInst, SExtInst, TruncInst>(I))
    if (std::optional<Residue> Same = residue(I.getOperand(0)))
      return *Same;
  if (!match(&I, m_BinOp(m_Value(X), m_Value(Y))))
    return {};
  if (I.isCommutative() && count(X))
    std::swap(X, Y);
  std::optional<Residue> Left = residue(X), Right = residue(Y);
  if (Left && Right && I.getOpcode() == Instruction::Add)
    return *Left + *Right;
  std::optional<Count> By = count(Y);
  if (!Left || !By || By->Halves || By->Offset < 0 || By->Offset > MaxFactor)
    return {};
  if (I.getOpcode() == Instruction::Mul)
    return *Left * By->Offset;
  if (I.getOpcode() == Instruction::Shl)
    return *Left * (int64_t(1) << By->Offset);
  return {};
}

ResidueEvaluator::Term ResidueEvaluator::reduce(Value *X, Value *M, int64_t MaxSpan) {
  if (auto *C = dyn_cast<ConstantInt>(M))
    M = ConstantInt::getSigned(Type::getInt64Ty(M->getContext()), C->getSExtValue());
  else
    match(M, m_ZExtOrSExt(m_Value(M)));
  std::optional<Residue> Reduced = residue(X);
  if (!Reduced || Reduced->Span > MaxSpan || (Mod.M && Mod.M != M) ||
      !isArithmeticType(M->getType()))
    return {};
  Mod.M = M;
  Reduced->Span = std::min<int64_t>(Reduced->Span, 1);
  return *Reduced;
}

ResidueEvaluator::Term ResidueEvaluator::compare(ICmpInst &Compare) {
  std::optional<Count> Left = count(Compare.getOperand(0)), Right = count(Compare.getOperand(1));
  if (!Left || !Right || !isArithmeticType(Compare.getOperand(0)->getType()))
    return {};
  unsigned Width = Compare.getOperand(0)->getType()->getIntegerBitWidth();
  auto RangeOf = [&](Count N) {
    APInt Least(Width, least(N), /*isSigned=*/true);
    return N.Halves ? ConstantRange(Least, APInt::getSignedMinValue(Width)) : ConstantRange(Least);
  };
  if (RangeOf(*Left).icmp(Compare.getPredicate(), RangeOf(*Right)))
    return Count{0, 1};
  if (RangeOf(*Left).icmp(Compare.getInversePredicate(), RangeOf(*Right)))
    return Count{0, 0};
  return {};
}
