// Tiling, of two kinds of nest.
//
// A product, `c[i][j] = f(c[i][j], a(i, k), b(k, j))` over three loops in any order, becomes
//
//   for kk, jj:  copy the tile of b to a buffer, which then stays in the first-level cache
//                for i, several at once; for j, in lanes:  for k:  accumulate in registers
//
// A triangle, `for j: { s = ...; for k < j: s = f(s, x[k], ...); x[j] = s }`, has iterations that
// each wait for the one before. But those of a strip from jj all have x[k] for k < jj:
//
//   for jj:  for j, side by side:  for k < jj: ...         the head, which is most of the work
//            for j, in turn:       for jj <= k < j: ...    the tail

#include "Dependence.h"
#include "Transforms.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace sysu::nest {
namespace {

/// A loop over the strips of a counter's range.
struct Strips {
  Strips(Nest &N, Var Counter, const Constraints &Range, unsigned Width, const For &Model) {
    Var Start = N.Vars.add({Variable::Counter, N.Vars[Counter].Magnitude});
    Loop = {.Counter = Start, .Hint = N.Exprs.truth(), .Stride = Width, .Steps = Tile};
    Loop.Location = Model.Location;
    for (const Poly &P : Range)
      Loop.Bounds.push_back(P.substitute(Counter, Poly::of(Start)));
    Offset = Poly::of(Counter) - Poly::of(Start);
    Within = {Offset, Width - 1 - Offset};
  }

  For Loop;
  /// How far the counter is into its strip, and that it is in it.
  Poly Offset;
  Constraints Within;
};

class ProductTiler {
public:
  ProductTiler(Nest &N, const Constraints &Outer, TileShape Shape)
      : N(N), Outer(Outer), Shape(Shape) {}
  std::optional<For> run(const For &Root);

private:
  bool findRoles(ArrayRef<const For *> Band);
  bool isContiguous(const Expr *Place) const;
  Constraints rangeOf(Var Counter) const;
  bool pack(const Strips &Columns, const Strips &Depths, Block &Into);
  Block blockRegisters(For Rows, const Strips &Columns, const Constraints &Around);

  Nest &N;
  const Constraints &Outer;
  TileShape Shape;
  Var I = 0, J = 0, K = 0;
  Constraints Domain;
  /// The innermost loop, for its body.
  For Kernel;
};

bool ProductTiler::isContiguous(const Expr *Place) const {
  return !Place->Operands[0]->uses(J) && Place->Polynomial.stride(J) == N.sizeOf(Place->Ty);
}

bool ProductTiler::findRoles(ArrayRef<const For *> Band) {
  auto Stays = [&](Var Counter) {
    return none_of(Kernel.Body,
                   [&](const Statement &S) { return S.access()->Place->uses(Counter); });
  };
  const Expr *Result = Kernel.Body.back().access()->Place;
  for (const For *L : Band) {
    bool IsColumn = Result->Polynomial.stride(L->Counter) == N.sizeOf(Result->Ty);
    (Stays(L->Counter) ? K : IsColumn ? J : I) = L->Counter;
    append_range(Domain, L->Bounds);
  }
  return I && J && K;
}

Constraints ProductTiler::rangeOf(Var Counter) const {
  return eliminate(Domain, [&](Var V) { return V != Counter && (V == I || V == J || V == K); });
}

/// Copies what every row reads to buffers. The kernel reads those as it would constant memory,
/// which is safe since no such read can leave the loop over k.
bool ProductTiler::pack(const Strips &Columns, const Strips &Depths, Block &Into) {
  ExprList Panels;
  VarSet Excluded = resultsOf(Kernel.Body);
  Excluded.set(I);
  forEachExpr(Kernel, [&](const Expr *E) {
    if (E->Form == Expr::Read && E->uses(J) && E->uses(K) && !E->uses(Excluded) &&
        E->Operands[1]->isTrue())
      Panels.push_back(E);
  });
  constexpr size_t MaxPanels = 4;
  Constraints Tile = Domain + Columns.Within + Depths.Within;
  if (Panels.size() > MaxPanels || !eliminatesExactly(Tile, I))
    return false;
  unsigned Depth = Depths.Loop.Stride;
  Rewriter Redirect(N.Exprs);
  for (const Expr *Panel : Panels) {
    const Expr *Buffer = N.newBuffer(Panel->Ty, Depth * Shape.Lanes);
    const Expr *Slot =
        N.bufferElement(Buffer, Panel->Ty, Depths.Offset * Shape.Lanes + Columns.Offset);
    For Copy{.Hint = N.Exprs.truth(), .Body = {Access{true, Slot, N.Exprs.truth(), Panel}}};
    Copy.Location = Kernel.Location;
    bool AlongRows = isContiguous(Panel->Operands[0]);
    Copy.IsShort = true;
    Copy.Lanes = AlongRows ? Shape.Lanes : 1;
    std::optional<For> Loops =
        scan(N, eliminate(Tile, I), {AlongRows ? K : J, AlongRows ? J : K}, Copy);
    if (!Loops)
      return false;
    Into.push_back(*Loops);
    Redirect.replace(Panel, N.Exprs.read(Slot, N.Exprs.truth()));
  }
  rewrite(Kernel, Redirect);
  return true;
}

/// Rows can be jammed where they all have the whole strip of columns, so the edges of a triangle
/// are split off first.
Block ProductTiler::blockRegisters(For Rows, const Strips &Columns, const Constraints &Around) {
  promoteInside(N, Around + Rows.Bounds, *Rows.Body.front().loop());
  Block Parts{Rows};
  for (const Poly &Bound : Rows.onlyChild()->Bounds) {
    Poly Worst = Poly::of(Columns.Loop.Counter) + (Bound.coefficient(J) < 0 ? Shape.Lanes - 1 : 0);
    Parts = splitRange(N, Around, Parts, Bound.substitute(J, Worst));
  }
  simplify(N, Around, Parts);
  for (Statement &Part : Parts) {
    For &L = *Part.loop();
    jam(N, Around, L, Shape.Rows);
    SmallVector<For *, 2> Versions{&L};
    append_range(Versions, make_pointer_range(L.Remainder));
    for (For *Version : Versions)
      for (Statement &S : Version->Body)
        vectorise(N, Around + L.Bounds, *S.loop(), Shape.Lanes);
  }
  return Parts;
}

std::optional<For> ProductTiler::run(const For &Root) {
  SmallVector<const For *, 4> Band = bandOf(Root);
  Kernel = *Band.back();
  if (Band.size() != 3 || Root.height() != 3 || Kernel.Body.empty() || !findRoles(Band) ||
      any_of(Band, [](const For *L) { return !L->Carries.empty(); }) ||
      runsBackwards(N, Outer, Root, 0, 1) || runsBackwards(N, Outer, Root, 0, 2) ||
      runsBackwards(N, Outer, Root, 1, 2))
    return std::nullopt;
  speculateLoads(N, Outer + Band[0]->Bounds + Band[1]->Bounds, Kernel);

  Strips Depths(N, K, rangeOf(K), Shape.Depth, Root), Columns(N, J, rangeOf(J), Shape.Lanes, Root);
  if (!areBounds(N, Depths.Loop.Bounds, Depths.Loop.Counter) ||
      !areBounds(N, Columns.Loop.Bounds, Columns.Loop.Counter))
    return std::nullopt;
  Constraints Around = Outer + Depths.Loop.Bounds + Columns.Loop.Bounds;
  if (!pack(Columns, Depths, Columns.Loop.Body))
    return std::nullopt;
  simplify(N, Around, Columns.Loop.Body);
  std::optional<For> Rows = scan(N, Domain + Columns.Within + Depths.Within, {I, J, K}, Kernel);
  if (!Rows)
    return std::nullopt;
  append_range(Columns.Loop.Body, blockRegisters(*Rows, Columns, Around));
  Depths.Loop.Body = {Columns.Loop};
  Depths.Loop.Steps |= Root.Steps;
  return Depths.Loop;
}

} // namespace

std::optional<For> tileProduct(Nest &N, const Constraints &Outer, const For &Root,
                               TileShape Shape) {
  return ProductTiler(N, Outer, Shape).run(Root);
}

/// The one bound of \p Inner that moves with \p Counter, if it is an upper bound that rises.
static const Poly *risingBound(const For &Inner, Var Counter) {
  auto Moves = [&](const Poly &P) { return P.uses(Counter); };
  if (count_if(Inner.Bounds, Moves) != 1)
    return nullptr;
  const Poly &Bound = *find_if(Inner.Bounds, Moves);
  return Bound.coefficient(Counter) > 0 && Bound.coefficient(Inner.Counter) < 0 ? &Bound : nullptr;
}

static bool isStore(const Statement &S) { return S.access() && S.access()->IsStore; }

/// Whether the head, which is the first loop in \p Strip, would read what the tail has yet to
/// store. The first \p Prelude statements of the tail come before the reduction.
static bool headReadsTooEarly(Nest &N, const Constraints &Outer, const For &Strip, size_t Prelude) {
  ArrayRef Before = ArrayRef(Strip.Body.back().loop()->Body).take_front(Prelude);
  return anyConflict(N, Outer, Strip, [&](const Conflict &C) {
    if (C.Source.Child != 1 || C.Sink.Child != 0 || !C.Source.Statement->IsStore)
      return false;
    bool IsEarly =
        any_of(Before, [&](const Statement &S) { return S.access() == C.Source.Statement; });
    return C.occurs(C.sameIteration(0, 1) + Constraints{C.distance(1) - !IsEarly});
  });
}

std::optional<For> tileTriangle(Nest &N, const Constraints &Outer, const For &L, unsigned Width) {
  auto IsLoop = [](const Statement &S) { return S.loop() != nullptr; };
  if (L.height() != 2 || count_if(L.Body, IsLoop) != 1)
    return std::nullopt;
  size_t Index = find_if(L.Body, IsLoop) - L.Body.begin();
  const For &Inner = *L.Body[Index].loop();
  const Poly *Rising = risingBound(Inner, L.Counter);
  if (!Rising || any_of(Inner.Body, isStore) ||
      any_of(Inner.Carries, [&](const Carried &C) { return !fillsItsBytes(C.Final->Ty); }))
    return std::nullopt;

  Strips Strip(N, L.Counter, L.Bounds, Width, L);
  For Tail = L, Common = Inner;
  append_range(Tail.Bounds, Strip.Within);
  For Head = Tail;
  Head.Carries.clear();
  VarSet Running;
  for (Carried &C : Tail.Carries) {
    Carried Across{N.newTemporary(C.Final->Ty), C.Final, C.Initial, N.newTemporary(C.Final->Ty)};
    C.Initial = Across.Current, C.Final = Across.Next;
    Strip.Loop.Carries.push_back(Across);
    Running |= C.Current->Uses;
  }
  Head.Body.resize(Index);
  erase_if(Head.Body, isStore);
  Poly InCommon = Rising->substitute(L.Counter, Poly::of(Strip.Loop.Counter));
  replace(Common.Bounds, *Rising, InCommon);
  For &Rest = *Tail.Body[Index].loop();
  Rest.Bounds.push_back(negate(InCommon));
  Rest.IsShort = true;

  // Partial results wait in buffers. A reduction that may be regrouped starts from its identity,
  // so that the head does not need its first value.
  Block Saves, Restores;
  for (auto [Early, Late] : zip(Common.Carries, Rest.Carries)) {
    Type *Ty = Early.Final->Ty;
    const Expr *Slot = N.bufferElement(N.newBuffer(Ty, Width), Ty, Strip.Offset);
    const Expr *Partial = N.newTemporary(Ty);
    Saves.push_back(Access{true, Slot, N.Exprs.truth(), Early.Final});
    Restores.push_back(Access{false, Slot, N.Exprs.truth(), Partial});
    std::optional<Reduction> Sum = asReduction(N, Inner, Early);
    Late.Initial = Sum ? N.Exprs.withOperands(Sum->Model, {Late.Initial, Partial}) : Partial;
    Early.Initial = Sum ? Sum->Identity : Early.Initial;
  }
  Head.Body.push_back(Common);
  append_range(Head.Body, Saves);
  Tail.Body.insert(Tail.Body.begin() + Index, Restores.begin(), Restores.end());
  Strip.Loop.Body = {Head};
  removeDead(Strip.Loop.Body, {});
  if (Strip.Loop.Body.empty() || usesOf(Strip.Loop.Body).intersects(Running))
    return std::nullopt;
  Strip.Loop.Body.push_back(Tail);
  if (headReadsTooEarly(N, Outer, Strip.Loop, Index))
    return std::nullopt;
  return Strip.Loop;
}

} // namespace sysu::nest
