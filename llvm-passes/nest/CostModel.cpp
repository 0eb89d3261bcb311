// An iteration takes as long as issuing its instructions and fetching its cache lines, or as long
// as its longest recurrence, whichever is more.

#include "CostModel.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Constants.h"

#include <cmath>

using namespace llvm;

namespace sysu::nest {

// In cycles. The target's own tables say how much dearer than the cheapest an operation is.
constexpr double ScalarOperation = 0.25, VectorOperation = 0.35, Load = 0.5, Store = 1;
constexpr double Branch = 0.5, UnpredictableBranch = 2, LoopEntry = 4, StoreToLoad = 4;
constexpr double Gathered = 2, Division = 6, DivisionLatency = 12;
constexpr double StreamedLine = 1.5, StridedLine = 4;
/// The prefetcher follows this many streams. This few iterations overlap, and stay in the cache.
constexpr unsigned MaxStreams = 12, ShortLoop = 24;
/// What a symbol is taken to be if it lengthens a loop; if it shortens one; and if it is the width
/// of a window, such as the range of k in `a[i + k]`.
constexpr double LargeSymbol = 500, SmallSymbol = 100, WindowSymbol = 7;

CostModel::CostModel(Nest &N, const TargetTransformInfo &TTI)
    : N(N), TTI(TTI), Registers(TTI.getNumberOfRegisters(TTI.getRegisterClassForType(true))),
      LineBytes(TTI.getCacheLineSize() ? TTI.getCacheLineSize() : 64),
      CacheBytes(TTI.getCacheSize(TargetTransformInfo::CacheLevel::L1D).value_or(32 << 10)) {
  TypeSize Bits = TTI.getRegisterBitWidth(TargetTransformInfo::RGK_FixedWidthVector);
  RegisterBytes = Registers ? Bits.getFixedValue() / 8 : 0;
}

unsigned sizeOf(const For &Root) {
  unsigned Size = 0;
  forEachExpr(Root, [&](const Expr *E) { Size += !E->Operands.empty(); });
  return Size;
}

/// A symbol in a bound such as `1000 * scale` counts thousands, and is itself small.
static double typicalValue(const Poly::Term &T) {
  constexpr double MaxElement = 8;
  double Scale = std::abs(double(T.Coefficient));
  return std::ceil((T.Coefficient > 0 ? LargeSymbol : SmallSymbol) /
                   (Scale > MaxElement ? Scale : 1));
}

double CostModel::valueOf(const Poly &P) {
  double Sum = 0;
  for (const Poly::Term &T : P.terms()) {
    double Product = double(T.Coefficient);
    for (Var V : ArrayRef(T.Factors).take_front(degree(T.Factors))) {
      const Variable &Known = N.Vars[V];
      if (Known.Divisor > 1)
        Product *= valueOf(Known.Dividend) / double(Known.Divisor);
      else
        Product *= Sample.try_emplace(V, typicalValue(T)).first->second;
    }
    Sum += Product;
  }
  return Sum;
}

void CostModel::sampleSymbols(const For &Root) {
  forEachLoop(Root, [&](const For &L) {
    bool SlidesWithOuterLoop = false;
    forEachExpr(L, [&](const Expr *E) {
      Poly Stride = E->Polynomial.stride(L.Counter);
      SlidesWithOuterLoop |=
          E->Form == Expr::Place && Stride != 0 && E->Polynomial.usesAny([&](Var V) {
            return V < L.Counter && N.Vars[V].Role == Variable::Counter &&
                   E->Polynomial.stride(V) == Stride;
          });
    });
    for (const Poly &Span : SlidesWithOuterLoop ? L.spans() : Constraints())
      for (const Poly::Term &T : Span.terms())
        if (degree(T.Factors) && !N.Vars.usesCounter(Span))
          Sample.try_emplace(T.Factors[0],
                             std::ceil(WindowSymbol / std::abs(double(T.Coefficient))));
    enter(L);
  });
}

double CostModel::enter(const For &L) {
  double First = -HUGE_VAL, Last = HUGE_VAL;
  for (const Poly &Bound : reverse(L.Bounds)) {
    auto Scale = double(Bound.coefficient(L.Counter));
    double Rest = valueOf(Bound.substitute(L.Counter, 0));
    if (Scale > 0)
      First = std::max(First, std::ceil(-Rest / Scale));
    else if (Scale < 0)
      Last = std::min(Last, std::floor(Rest / -Scale));
  }
  // A loop that is empty at the sample, such as one part of a split range, has its turn elsewhere.
  double Trips = Last - First + 1;
  if (Trips < 1)
    Trips = SmallSymbol / 2;
  for (const Poly &Span : L.spans())
    if (Span.isConstant())
      Trips = std::min(Trips, double(Span.constant() + 1));
  Sample[L.Counter] = First + std::floor(Trips / 2 / L.Stride) * L.Stride;
  return Trips;
}

unsigned CostModel::lanesPerRegister(const For &L) const {
  VarSet Varying = varyingWith(L);
  int64_t Widest = 1;
  forEachExpr(L, [&](const Expr *E) {
    if (E->uses(Varying) && !E->Ty->isPointerTy())
      Widest = std::max(Widest, N.sizeOf(E->Ty));
  });
  return std::max<int64_t>(RegisterBytes / bit_ceil(uint64_t(Widest)), 1);
}

bool CostModel::hasMaskedAccess(Type *Ty) const {
  auto *Vector = FixedVectorType::get(Ty, std::max<unsigned>(RegisterBytes / N.sizeOf(Ty), 2));
  return TTI.isLegalMaskedLoad(Vector, Align(N.sizeOf(Ty)), 0) &&
         TTI.isLegalMaskedStore(Vector, Align(N.sizeOf(Ty)), 0);
}

bool CostModel::masksRemainder(const For &L) const {
  VarSet Varying = varyingWith(L);
  bool Masks =
      all_of(L.Carries, [&](const Carried &C) { return asReduction(N, L, C).has_value(); });
  forEachExpr(L, [&](const Expr *E) {
    if (E->Form == Expr::Place && E->uses(Varying))
      Masks &= hasMaskedAccess(E->Ty);
  });
  return Masks;
}

/// Half of the registers hold sums, and a panel fills the first-level cache.
TileShape CostModel::tileShape(const For &L) const {
  constexpr unsigned Rows = 4, MaxDepth = 256;
  unsigned PerRow = std::clamp(Registers / 2 / Rows, 1U, 4U);
  unsigned RowBytes = std::max(PerRow * RegisterBytes, 1U);
  return {Rows, lanesPerRegister(L) * PerRow, std::min(CacheBytes / RowBytes, MaxDepth)};
}

double CostModel::registersFor(Type *Ty, unsigned Lanes) const {
  return Lanes == 1 ? 1 : double(divideCeil(Lanes * N.sizeOf(Ty), std::max(RegisterBytes, 1U)));
}

/// What the target's tables say of \p E, or else one for each register.
static double targetCost(const TargetTransformInfo &TTI, const Expr *E, unsigned Lanes,
                         TargetTransformInfo::TargetCostKind Kind, double Otherwise) {
  auto Widened = [&](const Expr *Part) {
    return Lanes > 1 ? FixedVectorType::get(Part->Ty, Lanes) : Part->Ty;
  };
  InstructionCost Cost = InstructionCost::getInvalid();
  if (Instruction::isBinaryOp(E->Opcode)) {
    Value *Right = E->Operands[1]->Leaf;
    Cost = TTI.getArithmeticInstrCost(E->Opcode, Widened(E), Kind, {},
                                      Right ? TargetTransformInfo::getOperandInfo(Right)
                                            : TargetTransformInfo::OperandValueInfo());
  } else if (Instruction::isCast(E->Opcode)) {
    Cost = TTI.getCastInstrCost(E->Opcode, Widened(E), Widened(E->Operands[0]),
                                TargetTransformInfo::CastContextHint::None, Kind);
  } else if (E->is(Instruction::Call)) {
    SmallVector<Type *> Arguments;
    for (const Expr *Operand : E->Operands)
      Arguments.push_back(Operand->Ty == E->Ty ? Widened(Operand) : Operand->Ty);
    Cost = TTI.getIntrinsicInstrCost({E->Detail, Widened(E), Arguments}, Kind);
  }
  return Cost.isValid() ? double(Cost.getValue()) : Otherwise;
}

double CostModel::operationCycles(const Expr *E, unsigned Lanes) const {
  if (E->mayTrap())
    return Division * Lanes;
  if (E->Form == Expr::Temporary || E->Form == Expr::Place || E->is(Instruction::Freeze))
    return 0;
  double Cost =
      targetCost(TTI, E, Lanes, TargetTransformInfo::TCK_RecipThroughput,
                 registersFor(E->Operands.empty() ? E->Ty : E->Operands.back()->Ty, Lanes));
  bool HasOwnUnit =
      E->is(Instruction::FDiv) || (E->is(Instruction::Call) && E->Detail == Intrinsic::sqrt);
  return Cost * (HasOwnUnit                                ? 1
                 : Lanes > 1 || E->Ty->isFloatingPointTy() ? VectorOperation
                                                           : ScalarOperation);
}

double CostModel::accessCycles(const Expr *Place, const Expr *Guard, bool IsStore,
                               const Vectors &V) const {
  double Each = IsStore ? Store : Load, Cycles = 0;
  bool IsMasked = V.lanesOf(Guard) > 1;
  for (const Expr *Condition : conjuncts(Guard))
    if (V.lanesOf(Condition) == 1 && !is_contained(V.Known, Condition))
      Cycles = std::max(Cycles, Condition->Form == Expr::Test ? Branch : UnpredictableBranch);
  if (V.Lanes == 1 || (V.lanesOf(Place) == 1 && !IsStore))
    return Cycles + Each + IsMasked * UnpredictableBranch;
  if (IsMasked && !hasMaskedAccess(Place->Ty))
    return Cycles + V.Lanes * (Each + UnpredictableBranch + 1);
  int Direction = directionOf(N, Place, V.Counter, V.Varying);
  if (!Direction)
    return Cycles + V.Lanes * Gathered;
  return Cycles + registersFor(Place->Ty, V.Lanes) * (Each + (Direction < 0) * VectorOperation);
}

double CostModel::cacheCycles(ArrayRef<const Expr *> Places, const For &L, double Trips,
                              const Vectors &V) {
  ExprList Streams;
  double Cycles = 0;
  for (const Expr *Place : Places) {
    auto SharesLine = [&](const Expr *Other) {
      Poly Gap = Other->Polynomial - Place->Polynomial;
      return Other->Operands == Place->Operands && Gap.isConstant() &&
             std::abs(Gap.constant()) < LineBytes;
    };
    if (!Place->uses(L.Counter) || Place->Operands[0]->Form == Expr::Buffer ||
        any_of(Streams, SharesLine))
      continue;
    Streams.push_back(Place);
    auto Moves = [&](Var Counter) {
      return Place->Operands[0]->uses(Counter)
                 ? HUGE_VAL
                 : std::abs(valueOf(Place->Polynomial.stride(Counter)));
    };
    double Step = Moves(L.Counter) * L.Stride * (V.Counter == L.Counter ? V.Lanes : 1);
    double Spread = V.lanesOf(Place) > 1 ? std::min<double>(Moves(V.Counter), LineBytes) : 0;
    double Lines = std::max(std::ceil(Spread * V.Lanes / LineBytes), 1.0);
    if (Spread >= LineBytes && V.Counter != L.Counter)
      Cycles += Lines * std::min(Step / LineBytes, 1.0) * StridedLine;
    else if (Step <= Lines * LineBytes)
      Cycles += Step / LineBytes * StreamedLine;
    else
      Cycles += Lines * (Trips <= ShortLoop ? StreamedLine : StridedLine);
  }
  return Streams.size() > MaxStreams ? Cycles * 1.5 : Cycles;
}

/// The longest chain of operations from the temporary \p From to \p To.
double CostModel::latency(const Expr *From, const Expr *To) const {
  DenseMap<const Expr *, double> Known{{From, 0}};
  auto Reach = [&](this const auto &Self, const Expr *E) -> double {
    if (auto Found = Known.find(E); Found != Known.end())
      return Found->second;
    double Longest = 0;
    for (const Expr *Operand : E->Operands)
      if (Operand->uses(From->Uses))
        Longest = std::max(Longest, Self(Operand));
    double Own =
        E->mayTrap() ? DivisionLatency : targetCost(TTI, E, 1, TargetTransformInfo::TCK_Latency, 1);
    return Known[E] = Longest + Own;
  };
  return To->uses(From->Uses) ? Reach(To) : 0;
}

double CostModel::scanCycles(const For &L) const {
  constexpr double Shift = 1, Round = 2.5, Check = 5;
  double Cycles = 0;
  for (const Carried &C : L.Carries) {
    bool IsDelay = !C.Next->uses(C.Current->Uses);
    if (!asReduction(N, L, C))
      Cycles +=
          registersFor(C.Next->Ty, L.Lanes) * (IsDelay ? Shift : Round * Log2_32(L.Lanes) + Check);
  }
  return Cycles;
}

double CostModel::recurrenceCycles(const For &L) const {
  double Longest = 0;
  for (const Carried &C : L.Carries)
    Longest = std::max(Longest, latency(C.Current, C.Next));
  for (const Statement &Writer : L.Lanes == 1 ? ArrayRef(L.Body) : ArrayRef<Statement>()) {
    const Access *Written = Writer.access();
    if (!Written || !Written->IsStore)
      continue;
    Poly Previous = Written->Place->Polynomial.substitute(L.Counter, Poly::of(L.Counter) - 1);
    for (const Statement &Reader : L.Body)
      if (const Access *Read = Reader.access();
          Read && !Read->IsStore && Read->Place->Operands == Written->Place->Operands &&
          !Read->Place->Operands[0]->uses(L.Counter) && Read->Place->Polynomial == Previous &&
          Written->Value->uses(Read->Value->Uses))
        Longest = std::max(Longest, latency(Read->Value, Written->Value) + StoreToLoad);
  }
  return Longest;
}

double CostModel::iterationCycles(const For &L, double Trips, Vectors V) {
  V.Known = conjuncts(L.Hint);
  VarSet Changing = L.definitions();
  SmallSetVector<const Expr *, 32> Computed;
  auto Note = [&](const Expr *E) {
    if (E->uses(Changing))
      Computed.insert(E);
  };
  forEachOwnExpr(L, Note);
  double Issue = Branch, Inside = 0, Live = 0;
  ExprList Places;
  for (size_t Index = 0; Index < Computed.size(); ++Index) {
    const Expr *E = Computed[Index];
    for_each(E->Operands, Note);
    if (E->Form == Expr::Place)
      Places.push_back(E);
    Issue += E->Form == Expr::Read ? accessCycles(E->Operands[0], E->Operands[1], false, V)
                                   : operationCycles(E, V.lanesOf(E));
  }
  for (const Statement &S : L.Body) {
    if (const Access *A = S.access())
      Issue += accessCycles(A->Place, A->Guard, A->IsStore, V);
    else
      Inside += loopCycles(*S.loop(), V);
  }
  for (const Carried &C : L.Carries)
    Live += C.Current->Ty->isIntegerTy(1) ? 0 : registersFor(C.Current->Ty, V.lanesOf(C.Current));
  Issue += std::max(Live - std::max(Registers, 16U) * 0.75, 0.0) * (Load + Store);
  Issue += cacheCycles(Places, L, Trips, V);
  return Inside + std::max(Issue, Trips > ShortLoop / 2.0 ? recurrenceCycles(L) : 0);
}

double CostModel::loopCycles(const For &L, const Vectors &Around) {
  double Trips = enter(L);
  if (L.Lanes == 1 && L.Remainder.empty())
    return LoopEntry + std::ceil(Trips / L.Stride) * iterationCycles(L, Trips, Around);
  double Group = L.Lanes * L.Stride, Groups = std::floor(Trips / Group),
         Left = Trips - Groups * Group;
  if (L.Lanes == 1)
    return LoopEntry + Groups * iterationCycles(L, Trips, Around) +
           Left * iterationCycles(L.Remainder.front(), Trips, Around);
  double Vector = iterationCycles(L, Trips, {L.Counter, L.Lanes, varyingWith(L)}) + scanCycles(L);
  double Remainder = !Left ? 0 : masksRemainder(L) ? Vector : Left * iterationCycles(L, Trips, {});
  return 2 * LoopEntry + Groups * Vector + Remainder;
}

double CostModel::cycles(const Block &Code) {
  double Sum = 0;
  for (const Statement &S : Code)
    Sum += S.loop() ? loopCycles(*S.loop(), {}) : Store;
  return Sum;
}

double CostModel::checkCycles() {
  auto Rows = [&](unsigned Index) {
    const Extent &Entries = N.Arrays[Index].Entries;
    return Entries.Starts.empty()
               ? 1
               : std::max(-valueOf(Entries.NegatedEnds[0][0] + Entries.Starts[0][0]), 1.0);
  };
  double Cycles = 2 * LoopEntry;
  for (auto [First, Second] : N.AssumedApart)
    Cycles += LoopEntry + Rows(First) * Rows(Second) * VectorOperation;
  return Cycles;
}

} // namespace sysu::nest
