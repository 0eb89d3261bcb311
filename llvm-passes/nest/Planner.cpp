// The search. It is greedy, and bounded by the nest's depth and by the solver's budget.

#include "Planner.h"

#include "Dependence.h"

using namespace llvm;

namespace sysu::nest {

/// A candidate is more code, so it must be this much faster than the best so far.
constexpr double Margin = 1.15;
/// The most operations that copies or registers may multiply a loop's body to.
constexpr unsigned MaxGrownSize = 320;
constexpr unsigned MaxBoundaries = 3;
/// The iterations over which the ends of split ranges, strips and wavefronts are paid for.
constexpr unsigned MinSplitLength = 64;

void Planner::vectoriseLikeLLVM(For &L, const Constraints &Outer) {
  for (Statement &S : L.Body)
    if (S.loop())
      vectoriseLikeLLVM(*S.loop(), Outer + L.Bounds);
  auto IsEasy = [&](const Carried &C) {
    return !C.Next->uses(C.Current->Uses) || asReduction(N, L, C);
  };
  unsigned Lanes = Cost.lanesPerRegister(L);
  std::vector<Alternatives> Assumes;
  if (L.height() > 1 || !all_of(L.Carries, IsEasy) || !allowsLanes(N, Outer, L, Lanes, Assumes))
    return;
  // LLVM checks a distance at run time only if no place is both loaded and stored.
  bool Updates = anyConflict(N, Outer, L, [](const Conflict &C) {
    return C.Source.Statement != C.Sink.Statement &&
           C.Source.Statement->Place == C.Sink.Statement->Place;
  });
  Plan Scalar = priced({L});
  L.Lanes = Lanes;
  if ((Updates && !Assumes.empty()) || Scalar.Cycles < Cost.cycles({L}))
    L.Lanes = 1;
}

double Planner::baselineCycles(For L) {
  Cost.sampleSymbols(L);
  vectoriseLikeLLVM(L, {});
  return Cost.cycles({L});
}

Plan Planner::priced(Block Code) {
  double Cycles = Cost.cycles(Code);
  return {std::move(Code), Cycles};
}

void Planner::consider(Plan &Best, Plan Candidate) {
  if (Candidate.Cycles * Margin < Best.Cycles)
    Best = std::move(Candidate);
}

Block Planner::tidied(Block Code, const Constraints &Outer) {
  simplify(N, Outer, Code);
  removeDead(Code, resultsOf(Code));
  return Code;
}

Plan Planner::planEach(const Block &Code, const Constraints &Outer, unsigned Allowed) {
  Block Planned;
  for (const Statement &S : Code)
    append_range(Planned, S.loop() ? plan(*S.loop(), Outer, Allowed).Code : Block{S});
  return priced(Planned);
}

Plan Planner::planBody(For L, const Constraints &Outer, unsigned Allowed) {
  Cost.enter(L);
  L.Body = planEach(L.Body, Outer + L.Bounds, Allowed).Code;
  for (For &Rest : L.Remainder)
    Rest.Body = planEach(Rest.Body, Outer + L.Bounds, Allowed).Code;
  return priced({L});
}

/// Leaves runs in which \p L never has \p Trips iterations to the original code.
bool Planner::assumeLong(For &Marked, const For &L, const Constraints &Outer, unsigned Trips) {
  for (const Poly &Span : L.spans())
    for (const Poly &NegatedMost : N.Vars.lowerBounds(Outer, -Span)) {
      Poly Enough = -NegatedMost + 1 - Trips;
      if (!N.Vars.isPlausible(Enough))
        return false;
      Marked.Assumes.push_back({Enough});
    }
  return true;
}

/// \p Code is an innermost loop between loads and stores. Returns whether it can be vectorised.
bool Planner::tryInnerLanes(Plan &Best, Block Code, const Constraints &Outer) {
  For &L = *find_if(Code, [](const Statement &S) { return S.loop(); })->loop();
  if (!vectorise(N, Outer, L, Cost.lanesPerRegister(L)))
    return false;
  // The parts of a split range are as long as they happen to be.
  if (L.Steps & Split || assumeLong(L, L, Outer, 2 * L.Lanes))
    consider(Best, priced(Code));
  return true;
}

void Planner::trySplitting(Plan &Best, const For &L, const Constraints &Outer, unsigned Allowed) {
  Constraints Boundaries = boundariesOf(N, Outer, L);
  For Whole = L;
  if (Boundaries.empty() || Boundaries.size() > MaxBoundaries ||
      sizeOf(L) * (Boundaries.size() + 1) > MaxGrownSize ||
      !assumeLong(Whole, L, Outer, MinSplitLength))
    return;
  Block Parts{Whole};
  for (const Poly &Boundary : Boundaries)
    Parts = splitRange(N, Outer, Parts, Boundary);
  if (Parts.size() > 1)
    consider(Best, planEach(tidied(Parts, Outer), Outer, Allowed & ~Split));
}

Plan Planner::planInnermost(const For &L, const Constraints &Outer, unsigned Allowed) {
  Plan Best = priced({L});
  if (L.IsShort)
    return Best;
  Block Promoted = promote(N, Outer, L);
  consider(Best, priced(Promoted));
  bool IsParallel = tryInnerLanes(Best, Promoted, Outer);
  if (For Eager = L; speculateLoads(N, Outer, Eager))
    IsParallel |= tryInnerLanes(Best, promote(N, Outer, Eager), Outer);
  if (std::optional<Block> Carrying = IsParallel ? std::nullopt : carryStores(N, Outer, L))
    tryInnerLanes(Best, *Carrying, Outer);
  if (Allowed & Split)
    trySplitting(Best, L, Outer, Allowed);
  if (Allowed & Distribute && !IsParallel)
    if (Block Parts = distribute(N, Outer, L); Parts.size() > 1)
      consider(Best, planEach(Parts, Outer, Allowed & ~Distribute & ~Split));
  return Best;
}

void Planner::tryLanes(Plan &Best, const For &L, const Constraints &Outer) {
  unsigned PerRegister = Cost.lanesPerRegister(L);
  for (unsigned Registers : {1, 2, 4}) {
    For Wide = L;
    if (PerRegister == 1 || sizeOf(L) * Registers > MaxGrownSize ||
        !vectorise(N, Outer, Wide, PerRegister * Registers))
      return;
    if (assumeLong(Wide, L, Outer, Cost.masksRemainder(L) ? Wide.Lanes / 2 : Wide.Lanes))
      consider(Best, priced({Wide}));
  }
}

void Planner::tryJam(Plan &Best, const For &L, const Constraints &Outer, unsigned Allowed) {
  constexpr unsigned Few = 4, Many = 8, MaxLag = 2;
  auto Improves = [&](unsigned Copies, unsigned Lag) {
    For Jammed = L;
    if (sizeOf(L) * Copies > MaxGrownSize || !assumeLong(Jammed, L, Outer, Copies) ||
        !jam(N, Outer, Jammed, Copies, Lag))
      return false;
    for (const Statement &S : L.Body)
      if (S.loop() && Lag && !assumeLong(Jammed, *S.loop(), Outer + L.Bounds, MinSplitLength))
        return false;
    double Before = Best.Cycles;
    for (const Statement &S : tidied({Jammed}, Outer))
      consider(Best,
               planBody(*S.loop(), Outer, Allowed & (L.height() > 2 ? Vectorise : Distribute)));
    return Best.Cycles < Before;
  };
  // A lag is needed where a dependence runs against the inner loop.
  bool Wavefront =
      L.height() == 2 && anyConflict(N, Outer, L, [](const Conflict &C) {
        return C.sharedDepth() == 2 && C.occurs(C.carriedBy(0) + Constraints{-C.distance(1) - 1});
      });
  for (unsigned Lag = Wavefront; Lag <= (Wavefront ? MaxLag : 0); ++Lag)
    if (Improves(Few, Lag)) {
      Improves(Many, Lag);
      return;
    }
}

void Planner::tryTriangle(Plan &Best, const For &L, const Constraints &Outer) {
  constexpr unsigned Copies = 8, Registers = 2;
  for (bool InLanes : {false, true}) {
    unsigned Width = InLanes ? Cost.lanesPerRegister(L) * Registers : Copies;
    std::optional<For> Strips = tileTriangle(N, Outer, L, Width);
    if (!Strips || sizeOf(L) > MaxGrownSize / Registers ||
        !assumeLong(*Strips, L, Outer, MinSplitLength))
      return;
    Block Code = tidied({*Strips}, Outer);
    For *Tiled = Code.empty() ? nullptr : Code.front().loop();
    if (!Tiled || Tiled->Body.empty())
      return;
    For &Head = *Tiled->Body.front().loop();
    if (InLanes ? vectorise(N, Outer + Tiled->Bounds, Head, Width)
                : jam(N, Outer + Tiled->Bounds, Head, Width))
      consider(Best, priced(Code));
  }
}

/// Distributes from the inside outwards.
Block Planner::perfectNests(For L, const Constraints &Outer) {
  if (L.height() == 1)
    return {L};
  for (const Statement &S : std::exchange(L.Body, {}))
    append_range(L.Body, S.loop() ? perfectNests(*S.loop(), Outer + L.Bounds) : Block{S});
  return distribute(N, Outer, L);
}

std::optional<Plan> Planner::planProduct(const For &L, const Constraints &Outer) {
  constexpr unsigned MinSide = 12;
  TileShape Shape = Cost.tileShape(L);
  std::optional<For> Tiled =
      sizeOf(L) * Shape.Rows <= MaxGrownSize ? tileProduct(N, Outer, L, Shape) : std::nullopt;
  if (!Tiled)
    return std::nullopt;
  Constraints Around = Outer;
  for (const For *Side : bandOf(L)) {
    if (!assumeLong(*Tiled, *Side, Around, MinSide))
      return std::nullopt;
    append_range(Around, Side->Bounds);
  }
  return priced({*Tiled});
}

Plan Planner::planBand(const For &L, const Constraints &Outer, unsigned Allowed) {
  if (std::optional<Plan> Product = Allowed & Tile ? planProduct(L, Outer) : std::nullopt) {
    // Nothing else comes near a product that has become this much faster.
    constexpr double Decisive = 16;
    if (Product->Cycles * Decisive < Cost.cycles({L}))
      return *Product;
    Plan Best = planBand(L, Outer, Allowed & ~Tile);
    consider(Best, *Product);
    return Best;
  }
  Plan Best = planWithoutReordering(L, Outer, Allowed);
  for (unsigned Level = 1; Allowed & Interchange && Level < bandOf(L).size(); ++Level)
    if (std::optional<For> Swapped = interchange(N, Outer, L, Level))
      for (const Statement &S : tidied({*Swapped}, Outer))
        consider(Best, planWithoutReordering(*S.loop(), Outer, Allowed));
  return Best;
}

/// Plans the perfect nests into which \p L can be taken apart.
void Planner::tryReordering(Plan &Best, const For &L, const Constraints &Outer, unsigned Allowed) {
  For Expanded = L;
  bool Carries = false;
  forEachLoop(L.Body, [&](const For &Inner) { Carries |= !Inner.Carries.empty(); });
  if (Carries)
    promoteInside(N, Outer, Expanded);
  Block Code = tidied({Expanded}, Outer);
  if (Code.empty())
    return;
  expandAccumulators(N, Outer, *Code.front().loop());
  Block Parts = perfectNests(*tidied(Code, Outer).front().loop(), Outer);
  if (Parts.size() == 1 && bandOf(*Parts.front().loop()).size() <= bandOf(L).size())
    return;
  Block Planned;
  for (const Statement &Part : Parts) {
    const For &Band = *Part.loop();
    append_range(Planned, Band.height() == 1 ? plan(Band, Outer, Allowed).Code
                                             : planBand(Band, Outer, Allowed & ~Distribute).Code);
  }
  consider(Best, priced(Planned));
}

Plan Planner::planWithoutReordering(const For &L, const Constraints &Outer, unsigned Allowed) {
  Plan Best = planBody(L, Outer, Allowed);
  For Promoted = L;
  promoteInside(N, Outer, Promoted);
  for (const Statement &S : tidied({Promoted}, Outer)) {
    if (Allowed & Vectorise)
      tryLanes(Best, *S.loop(), Outer);
    if (Allowed & Jam && L.height() <= 3)
      tryJam(Best, *S.loop(), Outer, Allowed);
    if (Allowed & Tile && L.height() == 2)
      tryTriangle(Best, *S.loop(), Outer);
  }
  return Best;
}

Plan Planner::plan(const For &L, const Constraints &Outer, unsigned Allowed) {
  if (N.Vars.isExhausted())
    return priced({L});
  if (L.height() == 1)
    return planInnermost(L, Outer, Allowed);
  Plan Best = planBand(L, Outer, Allowed);
  if (Allowed & Distribute)
    tryReordering(Best, L, Outer, Allowed & ~Fuse);
  if (For Fused = L; Allowed & Fuse && fuseChildren(N, Outer, Fused))
    consider(Best, planEach(tidied({Fused}, Outer), Outer, Allowed & ~Distribute));
  return Best;
}

} // namespace sysu::nest
