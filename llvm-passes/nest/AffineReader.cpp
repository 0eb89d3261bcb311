// Polynomials from scalar evolution; conditions and loop bounds from comparisons.

#include "AffineReader.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace sysu::nest {

constexpr unsigned MaxWidth = 64;
constexpr int64_t MaxSymbol = int64_t(1) << 31;
constexpr double MaxCounter = 0x1p40;
/// A loop that is worth optimising runs at least this often.
constexpr int64_t FewIterations = 3;

static bool isCountingType(Type *Ty, unsigned Narrowest = MinWidth) {
  return Ty->isIntegerTy() && Ty->getIntegerBitWidth() >= Narrowest &&
         Ty->getIntegerBitWidth() <= MaxWidth;
}

/// Ranges from scalar evolution are no use here: they do not hold for a frozen poison value.
Var AffineReader::addSymbol(Variable New, Type *Ty) {
  New.AssumedSmall = Ty->getIntegerBitWidth() > MinWidth;
  Var V = N.Vars.add(New);
  N.Vars.limit(V, MaxSymbol);
  return V;
}

std::optional<Poly> AffineReader::symbolFor(const SCEV *S) {
  if (Var Known = Symbols.lookup(S))
    return Poly::of(Known);
  auto CannotPrecedeNest = [&](const SCEV *Part) {
    if (auto *Division = dyn_cast<SCEVUDivExpr>(Part))
      return !isa<SCEVConstant>(Division->getRHS()) || Division->getRHS()->isZero();
    auto *Recurrence = dyn_cast<SCEVAddRecExpr>(Part);
    return Recurrence && !(Recurrence->isAffine() && Recurrence->getLoop()->contains(&Root));
  };
  if (isa<SCEVConstant>(S) || !SE.isLoopInvariant(S, &Root) ||
      SCEVExprContains(S, CannotPrecedeNest))
    return std::nullopt;
  return Poly::of(Symbols[S] = addSymbol({.Source = S}, S->getType()));
}

std::optional<Poly> AffineReader::symbolLoadedBy(LoadInst &Load, ArrayRef<Value *> Copies) {
  Var &Symbol = LoadedSymbols[{Load.getPointerOperand(), Load.getType()}];
  if (!Symbol)
    Symbol = addSymbol({.Load = &Load}, Load.getType());
  Poly Loaded = Poly::of(Symbol);
  for (Value *Copy : Copies) {
    std::optional<Poly> Copied = readFitting(SE.getSCEV(Copy), /*Signed=*/true);
    if (!Copied)
      return std::nullopt;
    append_values(Obligations, Loaded - *Copied, *Copied - Loaded);
  }
  return Loaded;
}

std::optional<Poly> AffineReader::floorOf(const Poly &Dividend, int64_t Divisor) {
  auto [Quotient, Remainder] = Dividend.divide(Divisor);
  if (Remainder.isConstant())
    return Quotient + divideFloorSigned(Remainder.constant(), Divisor);
  if (N.Vars.usesCounter(Remainder))
    return std::nullopt;
  Poly Floor = Poly::of(N.Vars.add({.Role = Variable::Symbol,
                                    .Magnitude = N.Vars.magnitude(Remainder),
                                    .Dividend = Remainder,
                                    .Divisor = Divisor}));
  N.Vars.know(Remainder - Floor * Divisor);
  N.Vars.know(Floor * Divisor + Divisor - 1 - Remainder);
  return Quotient + Floor;
}

/// No term may have two counters, and the symbols that multiply one must not be negative.
bool AffineReader::isLinearInCounters(const Poly &P) {
  auto IsCounter = [&](Var V) { return V && N.Vars[V].Role == Variable::Counter; };
  for (const Poly::Term &T : P.terms()) {
    auto Counters = count_if(T.Factors, IsCounter);
    if (Counters > 1)
      return false;
    for (Var V : T.Factors)
      if (Counters && V && !IsCounter(V) && !N.Vars.require({}, Poly::of(V)))
        return false;
  }
  return P.isValid();
}

std::optional<Poly> AffineReader::readFitting(const SCEV *S, bool Signed) {
  std::optional<Poly> Value = read(S);
  if (!Value || !isLinearInCounters(*Value))
    return std::nullopt;
  unsigned Width = std::min(S->getType()->getIntegerBitWidth(), 60U);
  int64_t Limit = int64_t(1) << (Width - Signed);
  bool Fits = N.Vars.magnitude(*Value) < double(Limit);
  if (!Fits || !Signed)
    Obligations.push_back(*Value + (Signed ? Limit : 0));
  if (!Fits)
    Obligations.push_back(Limit - 1 - *Value);
  return Value;
}

/// A bound such as `rows * columns` is a symbol of its own.
std::optional<Poly> AffineReader::readBound(const SCEV *S, bool Signed) {
  size_t Before = Obligations.size();
  std::optional<Poly> Value = readFitting(S, Signed);
  if (!Value || Value->degree() <= 1 || N.Vars.usesCounter(*Value))
    return Value;
  Obligations.resize(Before);
  Value = symbolFor(S);
  if (Value && !Signed)
    Obligations.push_back(*Value);
  return Value;
}

/// Where \p Bound is `1000 * scale`, assumes that the product is small, and not just the factor.
void AffineReader::narrowScaledSymbols(const Poly &Bound) {
  constexpr int64_t MaxTerm = 8 * MaxSymbol;
  for (const Poly::Term &T : Bound.terms()) {
    Var V = T.Factors[0];
    if (degree(T.Factors) != 1 || N.Vars[V].Role != Variable::Symbol || N.Vars[V].Divisor > 1)
      continue;
    int64_t Limit = std::abs(MaxTerm / T.Coefficient);
    if (Limit > 1 && double(Limit) < N.Vars[V].Magnitude) {
      N.Vars[V].AssumedSmall = true;
      N.Vars.limit(V, Limit);
    }
  }
}

std::optional<Poly> AffineReader::readRecurrence(const SCEVAddRecExpr &Recurrence) {
  const Loop *L = Recurrence.getLoop();
  if (!Recurrence.isAffine())
    return std::nullopt;
  std::optional<Poly> Completed;
  if (auto Found = Entered.find(L); Found != Entered.end()) {
    Completed = Poly::of(Found->second.first) - Found->second.second;
  } else {
    Type *Wide = Type::getInt64Ty(SE.getContext());
    Completed =
        symbolFor(SE.getAddRecExpr(SE.getZero(Wide), SE.getOne(Wide), L, SCEV::FlagAnyWrap));
    if (Completed)
      Obligations.push_back(*Completed);
  }
  std::optional<Poly> Start = read(Recurrence.getStart()), Step = read(Recurrence.getOperand(1));
  if (!Completed || !Start || !Step)
    return std::nullopt;
  return *Start + *Step * *Completed;
}

const SCEV *AffineReader::commonInput(Value *V) {
  auto *Phi = dyn_cast_or_null<PHINode>(V);
  if (!Phi || !Root.contains(Phi))
    return nullptr;
  auto Inputs = map_range(Phi->incoming_values(), [&](Value *In) { return SE.getSCEV(In); });
  return all_equal(Inputs) && SE.properlyDominates(*Inputs.begin(), Phi->getParent())
             ? *Inputs.begin()
             : nullptr;
}

/// A phi may be one iteration behind a counter. Scalar evolution sees that only if their first
/// values are extended in the same way.
std::optional<Poly> AffineReader::readLagging(const Value *V) {
  auto *Phi = dyn_cast<PHINode>(V);
  for (const auto &[L, Counting] : Entered) {
    if (!Phi || Phi->getParent() != L->getHeader())
      continue;
    auto *Next =
        dyn_cast<SCEVAddRecExpr>(SE.getSCEV(Phi->getIncomingValueForBlock(L->getLoopLatch())));
    std::optional<Poly> Ahead = Next && Next->getLoop() == L ? read(Next) : std::nullopt;
    if (!Ahead)
      return std::nullopt;
    const auto &[Counter, First] = Counting;
    Poly Behind = Ahead->substitute(Counter, Poly::of(Counter) - 1);
    if (read(SE.getSCEV(Phi->getIncomingValueForBlock(L->getLoopPreheader()))) ==
        Behind.substitute(Counter, First))
      return Behind;
  }
  return std::nullopt;
}

/// A loop whose body runs before its test ends at `max(start + 1, end)`, which is `end` if the loop
/// is long enough to matter.
std::optional<Poly> AffineReader::readLimit(const SCEVMinMaxExpr &Max) {
  if (Max.getNumOperands() != 2)
    return std::nullopt;
  bool Signed = isa<SCEVSMaxExpr>(Max);
  std::optional<Poly> Start = readBound(Max.getOperand(0), Signed);
  std::optional<Poly> End = readBound(Max.getOperand(1), Signed);
  if (!Start || !End)
    return std::nullopt;
  if (N.Vars.usesCounter(*End) && !Start->isConstant())
    std::swap(Start, End);
  bool IsLimit = Start->isConstant()
                     ? Start->constant() <= FewIterations && !N.Vars.usesCounter(*End)
                     : N.Vars.usesCounter(*Start);
  if (!IsLimit)
    return std::nullopt;
  Obligations.push_back(*End - *Start);
  return End;
}

/// Scalar evolution writes `zext(8 * x)` as `8 * zext(x as i29)`. Returns that width if \p Factor
/// is such a part of \p Product, since x does not wrap there on purpose.
static unsigned widthOfScaledFactor(const SCEV *Product, const SCEV *Factor) {
  auto *Scale =
      isa<SCEVMulExpr>(Product) ? dyn_cast<SCEVConstant>(Product->operands()[0]) : nullptr;
  if (!Scale || !isa<SCEVZeroExtendExpr>(Factor))
    return MinWidth;
  unsigned Width = Factor->operands()[0]->getType()->getIntegerBitWidth();
  return Width > MinWidth / 2 && Width + Scale->getAPInt().countr_zero() >= MinWidth ? Width
                                                                                     : MinWidth;
}

std::optional<Poly> AffineReader::readStructure(const SCEV *S) {
  switch (S->getSCEVType()) {
  case scConstant:
    return Poly(cast<SCEVConstant>(S)->getAPInt().getSExtValue());
  case scTruncate:
    return read(S->operands()[0]);
  case scSignExtend:
  case scZeroExtend:
    return readFitting(S->operands()[0], isa<SCEVSignExtendExpr>(S));
  case scAddRecExpr:
    return readRecurrence(*cast<SCEVAddRecExpr>(S));
  case scSMaxExpr:
  case scUMaxExpr:
    return readLimit(*cast<SCEVMinMaxExpr>(S));
  case scUnknown: {
    Value *V = cast<SCEVUnknown>(S)->getValue();
    if (const SCEV *Same = commonInput(V))
      return read(Same);
    std::optional<Poly> Lagging = readLagging(V);
    return Lagging ? Lagging : ReadUnknown(V);
  }
  case scAddExpr:
  case scMulExpr: {
    bool IsSum = isa<SCEVAddExpr>(S);
    Poly Result = IsSum ? 0 : 1;
    for (const SCEV *Operand : S->operands()) {
      SaveAndRestore Narrower(Narrowest, std::min(Narrowest, widthOfScaledFactor(S, Operand)));
      std::optional<Poly> Part = read(Operand);
      if (!Part)
        return std::nullopt;
      Result = IsSum ? Result + *Part : Result * *Part;
    }
    return Result;
  }
  default:
    return std::nullopt;
  }
}

std::optional<Poly> AffineReader::read(const SCEV *S) {
  constexpr unsigned MaxSize = 200;
  if (!isCountingType(S->getType(), Narrowest) || S->getExpressionSize() > MaxSize)
    return std::nullopt;
  size_t Before = Obligations.size();
  if (std::optional<Poly> Value = readStructure(S); Value && Value->isValid())
    return Value;
  Obligations.resize(Before);
  return symbolFor(S);
}

bool AffineReader::settleObligations(const Constraints &Domain) {
  return all_of(std::exchange(Obligations, {}),
                [&](const Poly &Obligation) { return N.Vars.require(Domain, Obligation); });
}

std::optional<Poly> AffineReader::readWrapped(const SCEV *S, const Constraints &Domain) {
  Obligations.clear();
  std::optional<Poly> Value = read(S);
  return Value && isLinearInCounters(*Value) && settleObligations(Domain) ? Value : std::nullopt;
}

std::optional<Poly> AffineReader::readSigned(const SCEV *S, const Constraints &Domain) {
  Obligations.clear();
  std::optional<Poly> Value = readFitting(S, /*Signed=*/true);
  return Value && settleObligations(Domain) ? Value : std::nullopt;
}

/// Pointers a little way past one base are ordered as their offsets are, if the base is in the
/// lowest quarter of memory. Integers stay as they are.
bool AffineReader::toOffsets(const SCEV *&Left, const SCEV *&Right) {
  if (!Left->getType()->isPointerTy())
    return true;
  const SCEV *Base = SE.getPointerBase(Left);
  if (Base != SE.getPointerBase(Right) || Base->getType()->getPointerAddressSpace())
    return false;
  Left = SE.removePointerBase(Left);
  Right = SE.removePointerBase(Right);
  const SCEV *Address = SE.getPtrToIntExpr(Base, Left->getType());
  if (isa<SCEVCouldNotCompute>(Address))
    return false;
  std::optional<Poly> Quarter =
      read(SE.getUDivExpr(Address, SE.getConstant(Left->getType(), uint64_t(1) << 62)));
  if (Quarter)
    Obligations.push_back(-*Quarter);
  return Quarter && readFitting(Left, /*Signed=*/false) && readFitting(Right, /*Signed=*/false);
}

const Expr *AffineReader::readComparison(const ICmpInst &Compare, const Constraints &Domain) {
  Obligations.clear();
  if (!SE.isSCEVable(Compare.getOperand(0)->getType()))
    return nullptr;
  const SCEV *First = SE.getSCEV(Compare.getOperand(0)),
             *Second = SE.getSCEV(Compare.getOperand(1));
  if (!toOffsets(First, Second))
    return nullptr;
  std::optional<Poly> Left = readBound(First, true), Right = readBound(Second, true);
  if (!Left || !Right || !N.Vars.isSmallAffine(*Right - *Left))
    return nullptr;
  CmpInst::Predicate Predicate = Compare.getPredicate();
  // An unsigned comparison with a limit that is not negative also asks for the other side's sign.
  if (Compare.isUnsigned() && !N.Vars.implies(Domain, *Right) && N.Vars.implies(Domain, *Left)) {
    std::swap(Left, Right);
    Predicate = CmpInst::getSwappedPredicate(Predicate);
  }
  bool TestsSign = Compare.isUnsigned() && N.Vars.isSmallAffine(*Left);
  if (Compare.isUnsigned())
    append_values(Obligations, *Right, TestsSign ? 0 : *Left);
  if (!settleObligations(Domain))
    return nullptr;

  bool Inverted =
      Predicate == CmpInst::ICMP_NE || ICmpInst::isGT(Predicate) || ICmpInst::isGE(Predicate);
  if (Inverted)
    Predicate = CmpInst::getInversePredicate(Predicate);
  Constraints Holds{*Right - *Left - ICmpInst::isLT(Predicate)};
  if (TestsSign || Compare.isEquality())
    Holds.push_back(Compare.isEquality() ? *Left - *Right : *Left);
  erase_if(Holds, [&](const Poly &Constraint) { return N.Vars.implies(Domain, Constraint); });
  const Expr *Condition = N.Exprs.testAll(Holds);
  return Inverted ? N.Exprs.negation(Condition) : Condition;
}

/// Any first value would be right. That of the program's own counter, negated if it counts down,
/// keeps subscripts as they were written.
Poly AffineReader::firstValueOfCounter(const Loop &L, const Constraints &Domain) {
  std::optional<Poly> Best;
  for (PHINode &Phi : L.getHeader()->phis()) {
    auto *Recurrence =
        isCountingType(Phi.getType()) ? dyn_cast<SCEVAddRecExpr>(SE.getSCEV(&Phi)) : nullptr;
    if (!Recurrence || Recurrence->getLoop() != &L || (Best && !Best->isConstant()))
      continue;
    const SCEV *Step = Recurrence->getOperand(1);
    if (!Step->isOne() && !Step->isAllOnesValue())
      continue;
    std::optional<Poly> Start = readWrapped(Recurrence->getStart(), Domain);
    if (Start && N.Vars.isSmallAffine(*Start))
      Best = Step->isOne() ? *Start : -*Start;
  }
  return Best.value_or(0);
}

/// Returns what is positive while `Left Predicate Right`; for `!=`, what is not zero.
std::optional<Poly> AffineReader::readSlack(CmpInst::Predicate Predicate, Value *Left,
                                            Value *Right) {
  const SCEV *Smaller = SE.getSCEV(Left), *Greater = SE.getSCEV(Right);
  if (Predicate == CmpInst::ICMP_NE) {
    const SCEV *Difference = SE.getMinusSCEV(Greater, Smaller);
    if (isa<SCEVCouldNotCompute>(Difference))
      return std::nullopt;
    size_t Before = Obligations.size();
    std::optional<Poly> Slack = readFitting(Difference, true);
    if (!Slack || Slack->degree() <= 1 || Left->getType()->isPointerTy())
      return Slack;
    Obligations.resize(Before);
    std::optional<Poly> Low = readBound(Smaller, true), High = readBound(Greater, true);
    return Low && High ? std::optional(*High - *Low) : std::nullopt;
  }
  if (Predicate == CmpInst::ICMP_EQ || !toOffsets(Smaller, Greater))
    return std::nullopt;
  if (ICmpInst::isGT(Predicate) || ICmpInst::isGE(Predicate))
    std::swap(Smaller, Greater);
  std::optional<Poly> Low = readBound(Smaller, CmpInst::isSigned(Predicate));
  std::optional<Poly> High = readBound(Greater, CmpInst::isSigned(Predicate));
  if (!Low || !High)
    return std::nullopt;
  return *High - *Low + CmpInst::isNonStrictPredicate(Predicate);
}

bool AffineReader::enterLoop(const Loop &L, CmpInst::Predicate Predicate, Value *Left, Value *Right,
                             const Constraints &Domain, For &Model) {
  Poly First = firstValueOfCounter(L, Domain);
  Model.Counter = N.Vars.add({Variable::Counter, MaxCounter});
  Poly Counter = Poly::of(Model.Counter);
  Entered[&L] = {Model.Counter, First};

  Obligations.clear();
  std::optional<Poly> Slack = readSlack(Predicate, Left, Right);
  if (!Slack)
    return false;
  narrowScaledSymbols(*Slack);
  narrowScaledSymbols(First);
  if (!N.Vars.isSmallAffine(*Slack))
    return false;
  bool MustHitZero = Predicate == CmpInst::ICMP_NE;
  if (MustHitZero && Slack->coefficient(Model.Counter) > 0)
    Slack = -*Slack;
  int64_t Step = -Slack->coefficient(Model.Counter);
  Poly Initial = Slack->substitute(Model.Counter, First);
  if (Step <= 0 || (MustHitZero && Initial.divide(Step).second != 0))
    return false;
  std::optional<Poly> Repeats = floorOf(Initial + Step - 1, Step);
  if (!Repeats)
    return false;
  N.Vars[Model.Counter].Magnitude = N.Vars.magnitude(First) + N.Vars.magnitude(*Repeats);
  if (N.Vars[Model.Counter].Magnitude > MaxCounter)
    return false;

  // The body runs once before the test. To assume outright that a rectangular loop is not empty
  // does away with the branch around it as well.
  bool Runs = !N.Vars.usesCounter(*Repeats) && N.Vars.require({}, *Repeats);
  if (!Runs && !N.Vars.require(Domain, *Repeats))
    return false;
  for (const Poly &NegatedMost : N.Vars.lowerBounds(Domain, -*Repeats))
    N.Vars.expect(-NegatedMost + 1 - FewIterations);
  Model.Bounds = {Counter - First, First + *Repeats - Counter};
  return settleObligations(Domain + Model.Bounds);
}

} // namespace sysu::nest
