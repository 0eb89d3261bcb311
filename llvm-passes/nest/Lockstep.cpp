// Runs neighbouring iterations of a loop side by side, through all the loops inside it: in the
// lanes of vectors, or as copies of the body (unroll-and-jam). Each iteration keeps its own
// accumulators and adds to them in the old order, so floating point is unchanged.

#include "Dependence.h"
#include "Transforms.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace sysu::nest {

static bool innerBoundsAreShared(const For &Root) {
  bool Shared = true;
  forEachLoop(Root.Body, [&](const For &L) {
    Shared &= none_of(L.Bounds, [&](const Poly &P) { return P.uses(Root.Counter); });
  });
  return Shared;
}

/// The ways in which the sink, from a later one of \p Width iterations, would run before the
/// source.
static std::vector<Constraints> reversals(const Conflict &C, unsigned Width, unsigned Lag,
                                          bool SinkIsFirst) {
  Constraints Together{C.distance(0) - 1, Width - 1 - C.distance(0)};
  std::vector<Constraints> Orders;
  for (unsigned Level = 1; Level < C.sharedDepth(); ++Level)
    Orders.push_back(Together + C.sameIteration(1, Level) +
                     Constraints{-C.distance(Level) - C.distance(0) * Lag - 1});
  if (SinkIsFirst)
    Orders.push_back(Together + C.sameIteration(1, C.sharedDepth()));
  return Orders;
}

bool allowsLanes(Nest &N, const Constraints &Outer, const For &L, unsigned Lanes,
                 std::vector<Alternatives> &Assumes) {
  // In `a[i] = f(a[i - d])` all is well unless d is small and positive, and that can be checked.
  auto IsAssumedAway = [&](const Conflict &C, const Constraints &Order) {
    Alternatives Avoids;
    for (const Poly &Needed : C.precondition(Order))
      if (N.Vars.isPlausible(negate(Needed)))
        Avoids.push_back(negate(Needed));
    if (!is_contained(Assumes, Avoids))
      Assumes.push_back(Avoids);
    return !Avoids.empty();
  };
  return !anyConflict(N, Outer, L, [&](const Conflict &C) {
    return any_of(reversals(C, Lanes, 0, C.Sink.Position < C.Source.Position),
                  [&](const Constraints &Order) {
                    return C.occurs(Order) && !(L.height() == 1 && IsAssumedAway(C, Order));
                  });
  });
}

bool vectorise(Nest &N, const Constraints &Outer, For &L, unsigned Lanes) {
  std::vector<Alternatives> Assumes = L.Assumes;
  if (Lanes < 2 || !innerBoundsAreShared(L) || !orderRecurrences(N, L) ||
      !allowsLanes(N, Outer, L, Lanes, Assumes))
    return false;
  L.Lanes = Lanes;
  L.Assumes = Assumes;
  L.Steps |= Vectorise;
  return true;
}

/// Returns \p L as it is \p Offset iterations on, with temporaries of its own, and carrying on from
/// \p Previous.
static For laterIteration(Nest &N, For L, unsigned Offset, const For &Previous) {
  Rewriter Advance(N.Exprs, L.Counter, Poly::of(L.Counter) + Offset);
  auto Renew = [&](const Expr *Old) { Advance.replace(Old, N.newTemporary(Old->Ty)); };
  forEachLoop(L, [&](const For &Inner) {
    for (const Statement &S : Inner.Body)
      if (S.access() && !S.access()->IsStore)
        Renew(S.access()->Value);
    for (const Carried &C : Inner.Carries) {
      Renew(C.Current);
      Renew(C.Final);
    }
  });
  for (const Carried &C : L.Carries)
    Advance.replace(C.Current, Previous.Carries[&C - L.Carries.data()].Next);
  rewrite(L, Advance);
  return L;
}

/// Makes \p Inner, from the iteration \p Offset after \p Outer's, run \p Lag iterations late.
static void delay(Nest &N, For &Inner, Var Outer, unsigned Offset, unsigned Lag) {
  Poly Late = Poly::of(Inner.Counter) - Lag;
  Rewriter Delay(N.Exprs, Inner.Counter, Late);
  rewrite(Inner, Delay);
  for (Poly &Bound : Inner.Bounds)
    Bound = Bound.substitute(Outer, Poly::of(Outer) + Offset).substitute(Inner.Counter, Late);
}

/// Gives \p L the wider range \p Bounds, in the rest of which it does nothing.
static void widenRange(Nest &N, For &L, const Constraints &Bounds) {
  const Expr *Active = N.Exprs.testAll(std::exchange(L.Bounds, Bounds));
  Rewriter OnlyIfActive = Rewriter::onlyIf(N.Exprs, Active);
  for (Statement &S : L.Body) {
    rewrite(S, OnlyIfActive);
    S.access()->Guard = N.Exprs.all({Active, S.access()->Guard});
  }
  for (Carried &C : L.Carries)
    C.Next = N.Exprs.select(Active, OnlyIfActive(C.Next), C.Current);
}

static Block mergeBodies(Nest &N, const Constraints &Outer, ArrayRef<For *> Copies);

/// Makes one loop of several. If their ranges differ it covers them all, and is then split so that
/// only its short ends have to ask which copies are active.
static Block share(Nest &N, const Constraints &Outer, ArrayRef<For *> Loops) {
  Constraints Union = Loops.front()->Bounds, Common = Loops.back()->Bounds;
  for (auto [Loose, Tight] : zip(Union, Common))
    if (Loose.constant() < Tight.constant())
      std::swap(Loose, Tight);
  if (Union != Common)
    for (For *L : Loops)
      widenRange(N, *L, Union);
  For Shared = *Loops.front();
  Shared.Hint = N.Exprs.any(map_to_vector(Loops, [](const For *L) { return L->Hint; }));
  Shared.Body = mergeBodies(N, Outer + Union, Loops);
  for (const For *L : drop_begin(Loops))
    append_range(Shared.Carries, L->Carries);

  Block Parts{Shared};
  size_t Middle = 0;
  for (const Poly &Bound : Union == Common ? Constraints() : Common) {
    Block Halves = splitRange(N, Outer, {Parts[Middle]}, Bound);
    if (Halves.size() < 2)
      continue;
    bool IsLower = Bound.coefficient(Shared.Counter) > 0;
    Halves[!IsLower].loop()->IsShort = true;
    Parts[Middle] = Halves[1];
    Parts.insert(Parts.begin() + Middle, Halves[0]);
    Middle += IsLower;
  }
  return Parts;
}

/// Each run of accesses appears once for every copy in turn; each loop appears once for all.
static Block mergeBodies(Nest &N, const Constraints &Outer, ArrayRef<For *> Copies) {
  const Block &Shape = Copies.front()->Body;
  Block Joint;
  for (size_t Start = 0, End = 0; Start <= Shape.size(); Start = ++End) {
    while (End < Shape.size() && Shape[End].access())
      ++End;
    for (const For *Copy : Copies)
      append_range(Joint, ArrayRef(Copy->Body).slice(Start, End - Start));
    auto LoopOf = [&](For *Copy) { return Copy->Body[End].loop(); };
    if (End < Shape.size())
      append_range(Joint, share(N, Outer, map_to_vector(Copies, LoopOf)));
  }
  return Joint;
}

/// Whether the loops in \p L can be given other ranges than their own.
static bool canWidenInnerLoops(const For &L) {
  return L.height() == 2 && all_of(L.Body, [](const Statement &S) {
           return !S.loop() || (S.loop()->Hint->isTrue() && S.loop()->Lanes == 1);
         });
}

bool jam(Nest &N, const Constraints &Outer, For &L, unsigned Copies, unsigned Lag) {
  VarSet Used = usesOf(L.Body);
  bool IsSkewed = Lag || !innerBoundsAreShared(L);
  if ((IsSkewed && !canWidenInnerLoops(L)) ||
      any_of(L.Carries, [&](const Carried &C) { return C.Current->uses(Used); }) ||
      anyConflict(N, Outer, L, [&](const Conflict &C) {
        return any_of(reversals(C, Copies, Lag, C.Sink.Run < C.Source.Run),
                      [&](const Constraints &Order) { return C.occurs(Order); });
      }))
    return false;
  std::vector<For> Iterations{L};
  for (unsigned Offset = 1; Offset < Copies; ++Offset) {
    Iterations.push_back(laterIteration(N, L, Offset, Iterations.back()));
    for (Statement &S : Iterations.back().Body)
      if (IsSkewed && S.loop())
        delay(N, *S.loop(), L.Counter, Offset, Offset * Lag);
  }
  L.Remainder = {Iterations.front()};
  L.Body = mergeBodies(N, Outer + L.Bounds, to_vector(make_pointer_range(Iterations)));
  for (auto [C, Last] : zip(L.Carries, Iterations.back().Carries))
    C.Next = Last.Next;
  L.Stride = Copies;
  L.Steps |= Jam;
  return true;
}

} // namespace sysu::nest
