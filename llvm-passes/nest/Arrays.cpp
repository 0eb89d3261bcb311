// Extents, for the check that arrays do not overlap; and subscripts, for the dependence test.
//
// An offset such as 8*n*i + 8*j is divided by a stride that occurs in it, here 8*n. If the
// remainder stays within one stride, which is proved or assumed, then two accesses meet only where
// both their quotients and their remainders do.

#include "Arrays.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/MemoryBuiltins.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace sysu::nest {

unsigned ArrayTable::add(Value *Base, bool IsRows, Value *Pointer, const Instruction &Access) {
  auto Found =
      find_if(N.Arrays, [&](const Array &A) { return A.Base == Base && A.IsRows == IsRows; });
  unsigned Index = Found - N.Arrays.begin();
  if (Found == N.Arrays.end()) {
    uint64_t Size = 0;
    if (IsRows || !isa<GlobalVariable, AllocaInst>(Base) ||
        !getObjectSize(Base, Size, N.Layout, nullptr))
      Size = 0;
    N.Arrays.push_back({.Base = Base, .IsRows = IsRows, .Size = Size});
    Usages.emplace_back();
  }
  Usages[Index].Pointers.insert({Pointer, Access.getAAMetadata().TBAA});
  return Index;
}

void ArrayTable::addFootprint(const Expr *Place, const Expr *Guard, const Constraints &Domain,
                              bool IsAffine) {
  std::vector<Footprint> &Footprints = Usages[Place->Detail].Footprints;
  if (none_of(Footprints, [&](const Footprint &F) {
        return F.Place == Place && F.Guard == Guard && F.Domain == Domain;
      }))
    Footprints.push_back({Place, Guard, Domain, IsAffine});
}

/// Adds one access's lower bounds, unless they only repeat those of a neighbour.
static bool widen(std::vector<std::vector<Poly>> &Least, const std::vector<Poly> &Bounds) {
  if (Bounds.empty())
    return false;
  for (std::vector<Poly> &Old : Least)
    if (Old.size() == 1 && Bounds.size() == 1 && (Old[0] - Bounds[0]).isConstant()) {
      Old[0] = Old[0].constant() < Bounds[0].constant() ? Old[0] : Bounds[0];
      return true;
    }
  if (!is_contained(Least, Bounds))
    Least.push_back(Bounds);
  return true;
}

/// Returns the least of \p Value, having assumed that some iteration has it.
std::optional<Poly> ArrayTable::attainedLowerBound(const Constraints &Domain, const Poly &Value) {
  for (const Poly &Bound : N.Vars.lowerBounds(Domain, Value)) {
    Constraints Reaches = Domain + Constraints{Bound - Value};
    bool IsExact = true;
    for (Var V = N.Vars.lastVariable(); V; --V)
      if (N.Vars[V].Role == Variable::Counter) {
        IsExact &= eliminatesExactly(Reaches, V);
        Reaches = eliminate(Reaches, V);
      }
    if (IsExact && all_of(Reaches, [&](const Poly &P) { return N.Vars.isPlausible(P); }) &&
        all_of(Reaches, [&](const Poly &P) { return N.Vars.require({}, P); }))
      return Bound;
  }
  return std::nullopt;
}

/// The check reads the table of rows, so it must stay between entries that the nest reads too.
bool ArrayTable::measureEntries(const Footprint &Row, Extent &Entries) {
  const Expr *Entry = Row.Place->Operands[0]->Operands[0];
  Poly Index, Misalignment;
  std::tie(Index, Misalignment) = Entry->Polynomial.divide(N.sizeOf(Entry->Ty));
  const Expr *Guard = Row.Place->Operands[0]->Operands[1];
  if (Misalignment != 0 || constraintsOf(Guard).size() != conjuncts(Guard).size())
    return false;
  return all_of(Usages[Entry->Detail].Footprints, [&](const Footprint &F) {
    if (F.Place != Entry || F.Guard != Guard)
      return true;
    std::optional<Poly> First = attainedLowerBound(F.Domain, Index);
    std::optional<Poly> NegatedLast = attainedLowerBound(F.Domain, -Index);
    return F.IsAffine && First && NegatedLast && widen(Entries.Starts, {*First}) &&
           widen(Entries.NegatedEnds, {*NegatedLast - 1});
  });
}

bool ArrayTable::measure(unsigned Index) {
  Array &A = N.Arrays[Index];
  if (!A.Bytes.Starts.empty())
    return true;
  if (A.Size && !all_of(Usages[Index].Footprints, std::mem_fn(&Footprint::IsAffine))) {
    A.Bytes = {{{Poly(0)}}, {{-Poly(A.Size)}}};
    return true;
  }
  return all_of(Usages[Index].Footprints, [&](const Footprint &F) {
    const Poly &Start = F.Place->Polynomial;
    Poly End = Start + N.sizeOf(F.Place->Ty);
    return F.IsAffine && widen(A.Bytes.Starts, N.Vars.lowerBounds(F.Domain, Start)) &&
           widen(A.Bytes.NegatedEnds, N.Vars.lowerBounds(F.Domain, -End)) &&
           (!A.IsRows || measureEntries(F, A.Entries));
  });
}

bool ArrayTable::separate(AAResults &AA) {
  // Scoped alias information is left out: it may hold within one iteration only.
  auto Whole = [](std::pair<Value *, MDNode *> Pointer) {
    AAMDNodes TypeOnly;
    TypeOnly.TBAA = Pointer.second;
    return MemoryLocation::getBeforeOrAfter(Pointer.first, TypeOnly);
  };
  auto MayOverlap = [&](unsigned First, unsigned Second) {
    if (First == Second)
      return N.Arrays[First].IsRows;
    return any_of(Usages[First].Pointers, [&](auto A) {
      return any_of(Usages[Second].Pointers,
                    [&](auto B) { return !AA.isNoAlias(Whole(A), Whole(B)); });
    });
  };
  for (unsigned First = 0; First < N.Arrays.size(); ++First)
    for (unsigned Second = First; Second < N.Arrays.size(); ++Second) {
      if (!(N.Arrays[First].IsWritten || N.Arrays[Second].IsWritten) || !MayOverlap(First, Second))
        continue;
      if (!measure(First) || !measure(Second))
        return false;
      N.AssumedApart.emplace_back(First, Second);
    }
  return true;
}

namespace {

/// An offset, or what is left of it once the inner subscripts have been divided out.
struct Position {
  Poly Value;
  int64_t Size;
  const Constraints &Domain;
};

/// One position's share of a dimension.
struct Division {
  Poly Quotient, Remainder;
  std::vector<Alternatives> Conditions;
};

} // namespace

/// The strides by which counters move the positions, the smallest first.
static std::vector<Poly> candidateStrides(const Space &Vars, ArrayRef<Position> Positions) {
  std::vector<Poly> Strides;
  for (const Position &P : Positions)
    for (Var V = 1; V <= Vars.lastVariable(); ++V) {
      if (Vars[V].Role != Variable::Counter || !P.Value.uses(V))
        continue;
      Poly Stride = P.Value.stride(V);
      Stride = Stride.leadingTerm().Coefficient < 0 ? -Stride : Stride;
      if (!is_contained(Strides, Stride) && (!Stride.isConstant() || Stride.constant() > P.Size))
        Strides.push_back(Stride);
    }
  auto Rank = [](const Poly &P) {
    return std::tuple(P.degree(), P.leadingTerm().Coefficient, P.constant(), P);
  };
  sort(Strides, [&](const Poly &A, const Poly &B) { return Rank(A) < Rank(B); });
  return Strides;
}

static std::optional<Division> divideWithin(Space &Vars, const Position &P, const Poly &Stride,
                                            int64_t Origin) {
  auto [Quotient, Remainder] = (P.Value - Origin).divide(Stride);
  for (int Borrow : {0, 1, -1}) {
    Division D{Quotient - Borrow, Remainder + Stride * Borrow, {}};
    auto Holds = [&](const Poly &Constraint) {
      std::optional<Alternatives> Condition = Vars.conditionFor(P.Domain, Constraint);
      if (Condition)
        D.Conditions.push_back(*Condition);
      return !Condition || !Condition->empty();
    };
    if (D.Remainder.isValid() && Holds(D.Remainder) && Holds(Stride - P.Size - D.Remainder))
      return D;
  }
  return std::nullopt;
}

/// Divides every position, with rows that begin at \p Origin, or returns nothing.
static std::vector<Division> divideEach(Space &Vars, ArrayRef<Position> Positions,
                                        const Poly &Stride, int64_t Origin) {
  std::vector<Division> Divisions;
  for (const Position &P : Positions) {
    std::optional<Division> D = divideWithin(Vars, P, Stride, Origin);
    if (!D)
      return {};
    Divisions.push_back(*D);
  }
  return Divisions;
}

/// Finds the next dimension outwards. The result is empty if there is none.
static std::vector<Division> findDimension(Space &Vars, ArrayRef<Position> Positions) {
  for (const Poly &Stride : candidateStrides(Vars, Positions))
    for (int FirstSubscript : {0, 1}) {
      std::vector<Division> Divisions =
          divideEach(Vars, Positions, Stride, FirstSubscript * Positions.front().Size);
      // The solver needs no help with a constant stride that nothing moves within.
      if (any_of(Divisions, [&](const Division &D) {
            return !Stride.isConstant() || Vars.usesCounter(D.Remainder);
          }))
        return Divisions;
    }
  return {};
}

std::vector<std::vector<Poly>> ArrayTable::subscriptsOf(ArrayRef<Footprint> Footprints) {
  constexpr unsigned MaxRank = 5;
  std::vector<Position> Positions;
  for (const Footprint &F : Footprints)
    Positions.push_back({F.Place->Polynomial, N.sizeOf(F.Place->Ty), F.Domain});
  std::vector<std::vector<Poly>> Subscripts(Footprints.size());
  for (unsigned Rank = 1; Rank < MaxRank; ++Rank) {
    std::vector<Division> Divisions = findDimension(N.Vars, Positions);
    if (Divisions.empty())
      break;
    for (auto [D, P, Found] : zip(Divisions, Positions, Subscripts)) {
      for (const Alternatives &Condition : D.Conditions)
        N.Vars.assume(Condition);
      Found.push_back(D.Remainder);
      P.Value = D.Quotient, P.Size = 1;
    }
  }
  for (auto [P, Found] : zip(Positions, Subscripts))
    Found.push_back(P.Value);
  return Subscripts;
}

void ArrayTable::findSubscripts(Rewriter &Rewrite) {
  for (auto [A, Used] : zip(N.Arrays, Usages)) {
    if (!A.IsWritten)
      continue;
    std::vector<Footprint> Affine;
    copy_if(Used.Footprints, std::back_inserter(Affine), std::mem_fn(&Footprint::IsAffine));
    MapVector<const Expr *, std::vector<Poly>> Agreed;
    for (auto [F, Subscripts] : zip(Affine, subscriptsOf(Affine))) {
      if (A.IsRows)
        Subscripts.push_back(F.Place->Operands[0]->Operands[0]->Polynomial);
      // A place may be divided differently under different guards. Then it has no subscripts.
      if (auto *Entry = Agreed.try_emplace(F.Place, Subscripts).first; Entry->second != Subscripts)
        Entry->second.clear();
    }
    for (auto &[Place, Subscripts] : Agreed) {
      Expr Shaped = *Place;
      Shaped.Subscripts = Subscripts;
      Rewrite.replace(Place, N.Exprs.get(Shaped));
    }
  }
}

} // namespace sysu::nest
