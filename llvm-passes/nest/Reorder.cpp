// Interchange, distribution, fusion and index-range splitting.

#include "Dependence.h"
#include "Transforms.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace sysu::nest {

SmallVector<const For *, 4> bandOf(const For &Root) {
  SmallVector<const For *, 4> Band;
  for (const For *L = &Root; L; L = L->onlyChild())
    Band.push_back(L);
  return Band;
}

bool runsBackwards(Nest &N, const Constraints &Outer, const For &Root, unsigned Level,
                   unsigned Inner) {
  return anyConflict(N, Outer, Root, [&](const Conflict &C) {
    return C.occurs(C.carriedBy(Level) + Constraints{-C.distance(Inner) - 1});
  });
}

bool areBounds(const Nest &N, const Constraints &Bounds, Var Counter) {
  auto IsBounded = [&](int Side) {
    return any_of(Bounds, [&](const Poly &P) { return P.coefficient(Counter) * Side > 0; });
  };
  return IsBounded(1) && IsBounded(-1) &&
         all_of(Bounds, [&](const Poly &P) { return N.Vars.isSmallAffine(P); });
}

std::optional<For> scan(Nest &N, Constraints Domain, ArrayRef<Var> Counters, const For &Body) {
  For Nested = Body;
  // A hint may be computed only where an iteration of the old loops is about to run.
  Nested.Hint = N.Exprs.all(filter_to_vector(
      conjuncts(Body.Hint), [&](const Expr *E) { return !E->uses(Counters.back()); }));
  for (Var Counter : reverse(Counters)) {
    if (Counter != Counters.back())
      Nested = {.Hint = N.Exprs.truth(), .Body = {Nested}, .Location = Body.Location};
    Nested.Counter = Counter;
    Nested.Bounds.clear();
    for (const Poly &P : Domain)
      if (P.uses(Counter) || Counter == Counters.front())
        Nested.Bounds.push_back(P);
    if (!areBounds(N, Nested.Bounds, Counter))
      return std::nullopt;
    Domain = eliminate(Domain, Counter);
  }
  return Nested;
}

/// Whether each value that \p L carries is a reduction over the \p Depth loops below it too.
static bool carriesOnlyReductions(Nest &N, const For &L, unsigned Depth) {
  if (!Depth)
    return all_of(L.Carries, [&](const Carried &C) { return asReduction(N, L, C).has_value(); });
  const For &Inner = *L.onlyChild();
  VarSet UsedInside = usesOf(Inner.Body);
  for (const Carried &C : Inner.Carries)
    UsedInside |= C.Next->Uses;
  UsedInside |= Inner.Hint->Uses;
  auto PassesThrough = [&](const Carried &Above) {
    return !Above.Current->uses(UsedInside) && any_of(Inner.Carries, [&](const Carried &Below) {
      return Below.Initial == Above.Current && Below.Final == Above.Next;
    });
  };
  return L.Carries.size() == Inner.Carries.size() && all_of(L.Carries, PassesThrough) &&
         carriesOnlyReductions(N, Inner, Depth - 1);
}

std::optional<For> interchange(Nest &N, const Constraints &Outer, const For &Root, unsigned Level) {
  SmallVector<const For *, 4> Band = bandOf(Root);
  if (!carriesOnlyReductions(N, Root, Level))
    return std::nullopt;
  SmallVector<Var> Counters{Band[Level]->Counter};
  Constraints Domain = Band[Level]->Bounds;
  for (unsigned Passed = 0; Passed < Level; ++Passed) {
    if (runsBackwards(N, Outer, Root, Passed, Level))
      return std::nullopt;
    Counters.push_back(Band[Passed]->Counter);
    append_range(Domain, Band[Passed]->Bounds);
  }
  std::optional<For> New = scan(N, Domain, Counters, *Band[Level]);
  if (!New)
    return std::nullopt;
  For *L = &*New;
  for (unsigned Depth = 0; Depth < Level; ++Depth, L = L->Body.front().loop()) {
    L->Carries = Band[Depth]->Carries;
    L->Steps = Band[Depth]->Steps | Interchange;
  }
  return New;
}

/// Bit I says that the body cannot be cut before its statement I. What the loop carries stays with
/// the last part.
static BitVector forbiddenCuts(Nest &N, const Constraints &Outer, const For &L) {
  ArrayRef<Statement> Body = L.Body;
  BitVector Forbidden(Body.size() + 1);
  VarSet Running, UsedAtEnd;
  for (const Carried &C : L.Carries) {
    Running |= C.Current->Uses;
    UsedAtEnd |= C.Next->Uses;
  }
  for (size_t Cut = 1; Cut <= Body.size(); ++Cut) {
    bool AtEnd = Cut == Body.size();
    bool IsWanted = L.height() == 1 || Body[Cut - 1].loop() || AtEnd || Body[Cut].loop();
    Forbidden[Cut] =
        !IsWanted || (AtEnd && L.Carries.empty()) ||
        usesOf(Body.take_front(Cut)).intersects(Running) ||
        resultsOf(Body.take_front(Cut)).intersects(usesOf(Body.drop_front(Cut)) | UsedAtEnd);
  }
  bool GaveUp = anyConflict(N, Outer, L, [&](const Conflict &C) {
    unsigned First = C.Sink.Child + 1, End = C.Source.Child + 1;
    if (First < End && Forbidden.find_first_unset_in(First, End) >= 0 && C.occurs(C.carriedBy(0)))
      Forbidden.set(First, End);
    return false;
  });
  return GaveUp ? Forbidden.set() : Forbidden;
}

Block distribute(Nest &N, const Constraints &Outer, const For &L) {
  BitVector Forbidden = forbiddenCuts(N, Outer, L);
  Block Parts;
  For Part = L;
  Part.Body.clear();
  Part.Carries.clear();
  for (auto [Index, S] : enumerate(L.Body)) {
    Part.Body.push_back(S);
    if (Forbidden[Index + 1])
      continue;
    Part.Steps |= Distribute;
    Parts.push_back(Part);
    Part.Body.clear();
  }
  Part.Carries = L.Carries;
  Parts.push_back(Part);
  return Parts;
}

static VarSet arraysOf(const For &L) {
  VarSet Arrays;
  forEachExpr(L, [&](const Expr *E) {
    if (E->Form == Expr::Place)
      Arrays.set(E->Detail);
  });
  return Arrays;
}

static void renameCounter(Nest &N, For &Root, Var New) {
  Var Old = std::exchange(Root.Counter, New);
  Rewriter Rename(N.Exprs, Old, Poly::of(New));
  rewrite(Root, Rename);
  auto RenameInBounds = [&](this const auto &Self, For &L) -> void {
    for (Poly &P : L.Bounds)
      P = P.substitute(Old, Poly::of(New));
    for (Statement &S : L.Body)
      if (S.loop())
        Self(*S.loop());
  };
  RenameInBounds(Root);
}

static std::optional<For> fuse(Nest &N, const Constraints &Outer, const Statement &Earlier,
                               const Statement &Later) {
  if (!Earlier.loop() || !Later.loop() || resultsOf(Earlier).intersects(usesOf(Later)))
    return std::nullopt;
  For Fused = *Earlier.loop(), Second = *Later.loop();
  if (Fused.Hint != Second.Hint || !arraysOf(Fused).intersects(arraysOf(Second)))
    return std::nullopt;
  renameCounter(N, Second, Fused.Counter);
  if (Fused.Bounds != Second.Bounds)
    return std::nullopt;
  size_t Seam = Fused.Body.size();
  append_range(Fused.Body, Second.Body);
  append_range(Fused.Carries, Second.Carries);
  if (anyConflict(N, Outer, Fused, [&](const Conflict &C) {
        return C.Source.Child >= Seam && C.Sink.Child < Seam && C.occurs(C.carriedBy(0));
      }))
    return std::nullopt;
  return Fused;
}

bool fuseChildren(Nest &N, const Constraints &Outer, For &Parent) {
  size_t Before = Parent.Body.size();
  for (size_t Index = Before; Index-- > 1;)
    if (auto Fused = fuse(N, Outer + Parent.Bounds, Parent.Body[Index - 1], Parent.Body[Index])) {
      Parent.Body[Index - 1] = *Fused;
      Parent.Body.erase(Parent.Body.begin() + Index);
      Parent.Steps |= Fuse;
    }
  return Parent.Body.size() < Before;
}

Block splitRange(Nest &N, const Constraints &Outer, const Block &Code, const Poly &Boundary) {
  Block Parts;
  for (const Statement &S : Code) {
    For First = *S.loop(), Second = First;
    Poly Early = Boundary.coefficient(First.Counter) < 0 ? Boundary : negate(Boundary);
    First.Bounds.push_back(Early);
    Second.Bounds.push_back(negate(Early));
    if (!Boundary.uses(First.Counter) || !N.Vars.isSmallAffine(Boundary) ||
        !N.Vars.maybeSatisfiable(Outer + First.Bounds) ||
        !N.Vars.maybeSatisfiable(Outer + Second.Bounds)) {
      Parts.push_back(S);
      continue;
    }
    for (auto [Before, After] : zip(First.Carries, Second.Carries))
      After.Initial = Before.Final = N.newTemporary(Before.Final->Ty);
    First.Steps = Second.Steps |= Split;
    append_values(Parts, First, Second);
  }
  return Parts;
}

Constraints boundariesOf(Nest &N, const Constraints &Outer, const For &L) {
  Constraints Boundaries;
  auto Add = [&](const Poly &P) {
    if (P.degree() != 1 || !P.uses(L.Counter))
      return;
    Poly Reduced = eliminate({P}, Var(0)).front();
    if (!is_contained(Boundaries, Reduced) && !is_contained(Boundaries, negate(Reduced)))
      Boundaries.push_back(Reduced);
  };
  forEachExpr(L, [&](const Expr *E) {
    if (E->Form == Expr::Test)
      Add(E->Polynomial);
  });
  anyConflict(N, Outer, L, [&](const Conflict &C) {
    const Expr *Moving = C.Source.Statement->Place, *Still = C.Sink.Statement->Place;
    if (!Moving->uses(L.Counter) || Still->uses(L.Counter) || !C.occurs({}))
      return false;
    for (auto [Passing, Fixed] : zip(Moving->Subscripts, Still->Subscripts)) {
      Add(Passing - Fixed);
      Add(Fixed - Passing);
    }
    return false;
  });
  return Boundaries;
}

} // namespace sysu::nest
