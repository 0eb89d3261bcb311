// Turns a pair of accesses into a system of constraints.

#include "Dependence.h"

using namespace llvm;

namespace sysu::nest {

/// Marks the sink's copy of a counter.
constexpr Var Renamed = Var(1) << 31;

std::vector<Site> sitesOf(const For &Root) {
  std::vector<Site> Sites;
  Site Here{nullptr, {}, 0, 0, 0};
  auto Visit = [&](this const auto &Self, const For &L) -> void {
    Here.Loops.push_back(&L);
    ++Here.Run;
    for (const Statement &S : L.Body) {
      if ((Here.Statement = S.access())) {
        Sites.push_back(Here);
        ++Here.Position;
      } else {
        Self(*S.loop());
      }
      Here.Child += &L == &Root;
    }
    Here.Loops.pop_back();
    ++Here.Run;
    for (const For &Rest : L.Remainder)
      Self(Rest);
  };
  Visit(Root);
  return Sites;
}

static Constraints domainOf(const Site &S) {
  Constraints Domain = constraintsOf(S.Statement->Guard);
  for (const For *L : S.Loops)
    append_range(Domain, L->Bounds);
  return Domain;
}

/// Constraints that hold if the places overlap; \p AtSecond renames the second one's counters.
static Constraints overlapOf(const Nest &N, const Expr *First, const Expr *Second,
                             function_ref<Poly(const Poly &)> AtSecond) {
  Constraints Overlap;
  for (auto [Left, Right] : zip(First->Subscripts, Second->Subscripts)) {
    bool InBytes = Overlap.empty();
    Poly Gap = AtSecond(Right) - Left;
    Overlap.push_back((InBytes ? N.sizeOf(First->Ty) - 1 : 0) - Gap);
    Overlap.push_back((InBytes ? N.sizeOf(Second->Ty) - 1 : 0) + Gap);
  }
  return Overlap;
}

static bool isPlainlyFalse(const Constraints &System) {
  return any_of(System, [](const Poly &P) { return P.isConstant() && P.constant() < 0; });
}

bool mayOverlap(const Nest &N, const Expr *First, const Expr *Second) {
  return First->Detail == Second->Detail &&
         !isPlainlyFalse(overlapOf(N, First, Second, [](const Poly &P) { return P; }));
}

Conflict::Conflict(Nest &N, const Constraints &Outer, const Site &Source, const Site &Sink)
    : Source(Source), Sink(Sink), N(N) {
  Overlap = overlapOf(N, Source.Statement->Place, Sink.Statement->Place,
                      [&](const Poly &P) { return atSink(P); });
  if (isPlainlyFalse(Overlap))
    return;
  Domains = Outer + domainOf(Source);
  for (const Poly &P : domainOf(Sink))
    Domains.push_back(atSink(P));
}

unsigned Conflict::sharedDepth() const {
  return mismatch(Source.Loops, Sink.Loops).first - Source.Loops.begin();
}

Poly Conflict::atSink(const Poly &P) const {
  return P.rename([&](Var V) {
    bool IsOwn = any_of(Sink.Loops, [V](const For *L) { return L->Counter == V; });
    return IsOwn ? V | Renamed : V;
  });
}

Poly Conflict::distance(unsigned Level) const {
  Var Counter = Source.Loops[Level]->Counter;
  return Poly::of(Counter | Renamed) - Poly::of(Counter);
}

Constraints Conflict::sameIteration(unsigned From, unsigned To) const {
  Constraints Same;
  for (unsigned Level = From; Level < To; ++Level)
    append_values(Same, distance(Level), -distance(Level));
  return Same;
}

Constraints Conflict::carriedBy(unsigned Level) const {
  return sameIteration(0, Level) + Constraints{distance(Level) - 1};
}

bool Conflict::occurs(const Constraints &Order) const {
  // Most pairs are told apart by their subscripts alone, which is much the smaller system.
  if (isPlainlyFalse(Overlap) || (N.Vars.spend() && !maybeSatisfiable(Overlap + Order)))
    return false;
  return N.Vars.maybeSatisfiable(Overlap + Order + Domains);
}

Constraints Conflict::precondition(const Constraints &Order) const {
  return eliminate(Overlap + Order,
                   [&](Var V) { return V & Renamed || N.Vars[V].Role == Variable::Counter; });
}

bool anyConflict(Nest &N, const Constraints &Outer, const For &Root,
                 function_ref<bool(const Conflict &)> Holds) {
  std::vector<Site> Sites = sitesOf(Root);
  for (const Site &Source : Sites)
    for (const Site &Sink : Sites) {
      const Access &First = *Source.Statement, &Second = *Sink.Statement;
      if (First.Place->Detail != Second.Place->Detail || !(First.IsStore || Second.IsStore))
        continue;
      if (N.Vars.isExhausted() || Holds(Conflict(N, Outer, Source, Sink)))
        return true;
    }
  return false;
}

} // namespace sysu::nest
