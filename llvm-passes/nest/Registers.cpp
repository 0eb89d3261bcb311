// Moves accumulators between memory and carried values.
//
//   for k: c[i][j] += x(k)     <=>     s = c[i][j];  for k: s += x(k);  c[i][j] = s
//
// The left form makes a nest perfect, so that its loops can change places. The right one is faster.

#include "Dependence.h"
#include "Transforms.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace sysu::nest {
namespace {

/// Promotes one place in one loop. No load or store is added to a path that lacked it.
class Promotion {
public:
  Promotion(Nest &N, For &L, const Expr *Place) : N(N), Exprs(N.Exprs), L(L), Place(Place) {
    for (const Statement &S : L.Body)
      if (isMine(S))
        (S.access()->IsStore ? Stores : Loads).push_back(*S.access());
  }

  bool isLegal(const Constraints &Outer);
  void apply(Block &Before, Block &After);

private:
  bool isMine(const Statement &S) const { return S.access() && S.access()->Place == Place; }
  bool isInEveryGuard(const Expr *Condition) const;
  const Expr *beyondEntry(const Expr *Guard);
  const Expr *removeAccesses(const Expr *Current);
  Carried carryValue(const Expr *Initial);
  const Expr *wasStored(const Carried &Value, const Expr *Runs);

  Nest &N;
  ExprBuilder &Exprs;
  For &L;
  const Expr *Place;
  SmallVector<Access> Loads, Stores;
  /// The part of all the guards that does not change in the loop.
  const Expr *Entry = nullptr;
};

bool Promotion::isInEveryGuard(const Expr *Condition) const {
  return all_of(concat<const Access>(Loads, Stores),
                [&](const Access &A) { return Exprs.all({A.Guard, Condition}) == A.Guard; });
}

bool Promotion::isLegal(const Constraints &Outer) {
  VarSet Changing = L.definitions();
  if (Place->uses(Changing))
    return false;
  for (const Access &A : concat<const Access>(Loads, Stores))
    if (!A.Guard->uses(Changing) && isInEveryGuard(A.Guard))
      Entry = A.Guard;
  if (!Entry && !Loads.empty())
    return false;
  if (!Entry)
    Entry = Exprs.all(
        filter_to_vector(conjuncts(L.Hint), [&](const Expr *E) { return isInEveryGuard(E); }));
  auto IsMine = [&](const Site &S) { return S.Loops.size() == 1 && S.Statement->Place == Place; };
  return !anyConflict(N, Outer, L, [&](const Conflict &C) {
    return IsMine(C.Source) && !IsMine(C.Sink) && C.occurs({});
  });
}

const Expr *Promotion::beyondEntry(const Expr *Guard) {
  return Exprs.all(filter_to_vector(
      conjuncts(Guard), [&](const Expr *E) { return !is_contained(conjuncts(Entry), E); }));
}

/// Returns what the place holds after an iteration that finds \p Current in it.
const Expr *Promotion::removeAccesses(const Expr *Current) {
  Rewriter Forward(Exprs);
  for (const Statement &S : L.Body) {
    const Access *A = isMine(S) ? S.access() : nullptr;
    if (A && A->IsStore)
      Current = Exprs.select(Forward(beyondEntry(A->Guard)), Forward(A->Value), Current);
    else if (A)
      Forward.replace(A->Value, Current);
  }
  erase_if(L.Body, [&](const Statement &S) { return isMine(S); });
  rewrite(L, Forward);
  for (Access &Store : Stores)
    Store.Guard = Forward(Store.Guard), Store.Value = Forward(Store.Value);
  return Current;
}

/// LLVM often carries the value already, and only cannot move the store.
Carried Promotion::carryValue(const Expr *Initial) {
  const Expr *Current = N.newTemporary(Place->Ty), *Next = removeAccesses(Current);
  for (const Carried &C : Loads.empty() ? ArrayRef(L.Carries) : ArrayRef<Carried>()) {
    Rewriter AsExisting(Exprs);
    AsExisting.replace(Current, C.Current);
    if (C.Current->Ty == Current->Ty && AsExisting(Next) == C.Next)
      return C;
  }
  return L.Carries.emplace_back(Carried{Current, N.newTemporary(Place->Ty), Initial, Next});
}

/// `if (... && x < y) x = y` has stored just if x has changed, since x only grows.
bool storesOnlyChanges(ExprBuilder &Exprs, const Expr *Guard, const Expr *Stored,
                       const Expr *Current) {
  const Expr *Last = conjuncts(Guard).back();
  for (CmpInst::Predicate Strict :
       {CmpInst::ICMP_SLT, CmpInst::ICMP_SGT, CmpInst::ICMP_ULT, CmpInst::ICMP_UGT})
    for (auto [Left, Right] : {std::pair(Current, Stored), std::pair(Stored, Current)})
      if (Last == Exprs.compare(Strict, Left, Right) ||
          Last == Exprs.negation(Exprs.compare(CmpInst::getInversePredicate(Strict), Left, Right)))
        return true;
  return false;
}

const Expr *Promotion::wasStored(const Carried &Value, const Expr *Runs) {
  ExprList Guards;
  for (const Access &Store : Stores)
    Guards.push_back(beyondEntry(Store.Guard));
  const Expr *Stored = Exprs.any(Guards);
  if (Stored->isTrue())
    return Runs;
  if (Stores.size() == 1 && storesOnlyChanges(Exprs, Stored, Stores.front().Value, Value.Current))
    return Exprs.all({Runs, Exprs.compare(CmpInst::ICMP_NE, Value.Final, Value.Initial)});
  const Expr *SoFar = N.newTemporary(Stored->Ty), *Final = N.newTemporary(Stored->Ty);
  const Expr *Next = Exprs.operation(Instruction::Or, Stored->Ty, {SoFar, Stored});
  L.Carries.push_back({SoFar, Final, Exprs.negation(Exprs.truth()), Next});
  return Final;
}

void Promotion::apply(Block &Before, Block &After) {
  const Expr *Runs = Exprs.testAll(eliminate(L.Bounds, L.Counter));
  Rewriter OutsideLoop = Rewriter::onlyIf(Exprs, Runs);
  const Expr *Outside = OutsideLoop(Place), *Entered = OutsideLoop(Entry);
  const Expr *Initial = Exprs.invariant(Constant::getNullValue(Place->Ty));
  if (!Loads.empty()) {
    Initial = N.newTemporary(Place->Ty);
    Before.push_back(Access{false, Outside, Exprs.all({Runs, Entered}), Initial});
  }
  L.Steps |= Promote;
  if (Stores.empty()) {
    removeAccesses(Initial);
    return;
  }
  Carried Value = carryValue(Initial);
  After.push_back(Access{true, Outside, Exprs.all({Entered, wasStored(Value, Runs)}), Value.Final});
}

} // namespace

/// A condition that every store has, and that no longer changes, need be tested only once.
static void tightenHint(Nest &N, For &L) {
  if (L.height() > 1 || !L.Carries.empty() || L.Body.empty())
    return;
  VarSet Changing = L.definitions();
  for (const Expr *Condition : conjuncts(L.Body.back().access()->Guard))
    if (!Condition->uses(Changing) && all_of(L.Body, [&](const Statement &S) {
          return !S.access()->IsStore || is_contained(conjuncts(S.access()->Guard), Condition);
        }))
      L.Hint = N.Exprs.all({L.Hint, Condition});
}

Block promote(Nest &N, const Constraints &Outer, For L) {
  Block Code, After;
  SmallSetVector<const Expr *, 8> Places;
  for (const Statement &S : L.Body)
    if (S.access() && eliminatesExactly(L.Bounds, L.Counter))
      Places.insert(S.access()->Place);
  for (const Expr *Place : Places)
    if (Promotion P(N, L, Place); P.isLegal(Outer))
      P.apply(Code, After);
  tightenHint(N, L);
  Code.push_back(std::move(L));
  append_range(Code, After);
  return Code;
}

void promoteInside(Nest &N, const Constraints &Outer, For &L) {
  Constraints Domain = Outer + L.Bounds;
  for (Statement &S : std::exchange(L.Body, {})) {
    if (For *Inner = S.loop()) {
      promoteInside(N, Domain, *Inner);
      append_range(L.Body, promote(N, Domain, std::move(*Inner)));
    } else {
      L.Body.push_back(S);
    }
  }
}

/// The store of \p L that the load \p Load always finds from the iteration before, if there is one.
static const Access *storeBefore(Nest &N, const Constraints &Outer, const For &L,
                                 const Access &Load) {
  const Expr *Place = Load.Place;
  VarSet Changing = L.definitions();
  if (!directionOf(N, Place, L.Counter, Changing))
    return nullptr;
  const Access *Found = nullptr;
  bool Others = anyConflict(N, Outer, L, [&](const Conflict &C) {
    const Access &Store = *C.Source.Statement;
    if (C.Sink.Statement != &Load || !C.occurs({}))
      return false;
    bool Matches =
        Store.Guard->isTrue() && Store.Place->Ty == Place->Ty &&
        Store.Place->Operands == Place->Operands &&
        Store.Place->Polynomial == Place->Polynomial + Place->Polynomial.stride(L.Counter);
    return !Matches || std::exchange(Found, &Store);
  });
  return Others ? nullptr : Found;
}

std::optional<Block> carryStores(Nest &N, const Constraints &Outer, const For &L) {
  if (L.Bounds.size() != 2 || !eliminatesExactly(L.Bounds, L.Counter))
    return std::nullopt;
  const Poly &Lower = L.Bounds[L.Bounds[0].coefficient(L.Counter) < 0];
  Rewriter AtFirst(N.Exprs, L.Counter, Poly::of(L.Counter) - Lower);
  const Expr *Runs = N.Exprs.testAll(eliminate(L.Bounds, L.Counter));
  Rewriter OutsideLoop = Rewriter::onlyIf(N.Exprs, Runs);
  VarSet Temporaries = L.definitions();
  Temporaries.reset(L.Counter);

  Block Code;
  For Carrying = L;
  Carrying.Body.clear();
  for (const Statement &S : L.Body) {
    const Access &A = *S.access();
    const Access *Store =
        A.IsStore || A.Guard->uses(Temporaries) ? nullptr : storeBefore(N, Outer, L, A);
    if (!Store) {
      Carrying.Body.push_back(A);
      continue;
    }
    const Expr *Initial = N.newTemporary(A.Value->Ty);
    const Expr *Guard = N.Exprs.all({Runs, OutsideLoop(AtFirst(A.Guard))});
    Code.push_back(Access{false, OutsideLoop(AtFirst(A.Place)), Guard, Initial});
    Carrying.Carries.push_back({A.Value, N.newTemporary(A.Value->Ty), Initial, Store->Value});
  }
  if (Code.empty())
    return std::nullopt;
  Code.push_back(std::move(Carrying));
  return Code;
}

/// The place to which \p L's body sends the result of \p C, if it is free from the loop at \p Index
/// until then.
static const Expr *findHome(Nest &N, const Constraints &Outer, const For &L, size_t Index,
                            const Carried &C) {
  VarSet Later = resultsOf(ArrayRef(L.Body).drop_front(Index));
  for (const Statement &S : drop_begin(L.Body, Index)) {
    const Access *Store = S.access();
    if (!Store || !Store->IsStore || !Store->Guard->isTrue() || Store->Place->Ty != C.Final->Ty ||
        !Store->Value->uses(C.Final->Uses) || Store->Place->uses(Later))
      continue;
    if (!anyConflict(N, Outer, L, [&](const Conflict &Pair) {
          return Pair.Source.Statement == Store && Pair.Sink.Child >= Index &&
                 Pair.Sink.Child < Pair.Source.Child && Pair.occurs(Pair.sameIteration(0, 1));
        }))
      return Store->Place;
  }
  return nullptr;
}

void expandAccumulators(Nest &N, const Constraints &Outer, For &L) {
  const Expr *Always = N.Exprs.truth();
  for (size_t Index = 0; Index < L.Body.size(); ++Index) {
    for (size_t Slot = L.Body[Index].loop() ? L.Body[Index].loop()->Carries.size() : 0; Slot--;) {
      For &Inner = *L.Body[Index].loop();
      Carried C = Inner.Carries[Slot];
      const Expr *Home = findHome(N, Outer, L, Index, C);
      if (!Home)
        continue;
      Inner.Carries.erase(Inner.Carries.begin() + Slot);
      Inner.Body.insert(Inner.Body.begin(), Access{false, Home, Always, C.Current});
      Inner.Body.push_back(Access{true, Home, Always, C.Next});
      L.Body.insert(L.Body.begin() + Index + 1, Access{false, Home, Always, C.Final});
      L.Body.insert(L.Body.begin() + Index++, Access{true, Home, Always, C.Initial});
    }
    if (For *Inner = L.Body[Index].loop())
      expandAccumulators(N, Outer + L.Bounds, *Inner);
  }
}

bool speculateLoads(Nest &N, const Constraints &Outer, For &L) {
  bool Changed = false;
  // The affine tests stay: subscripts and extents are known only where those hold.
  auto Relax = [&](const Expr *Place, const Expr *Guard) {
    const Array &A = N.Arrays[Place->Detail];
    Constraints Tests = constraintsOf(Guard);
    if (!N.MaySpeculate || Tests.size() == conjuncts(Guard).size() || !A.Size ||
        Place->Operands[0]->Leaf != A.Base ||
        Place->Polynomial.divide(Place->Alignment.value()).second != 0 ||
        A.Base->getPointerAlignment(N.Layout) < Place->Alignment)
      return Guard;
    const Poly &Start = Place->Polynomial;
    for (const Poly &Inside : {Start, A.Size - N.sizeOf(Place->Ty) - Start}) {
      std::optional<Alternatives> Condition = N.Vars.conditionFor(Outer + L.Bounds + Tests, Inside);
      if (Condition && Condition->empty())
        return Guard;
      if (Condition)
        L.Assumes.push_back(*Condition);
    }
    Changed = true;
    return N.Exprs.testAll(Tests);
  };
  Rewriter Speculate(N.Exprs, [&](const Expr *E) {
    return E->Form == Expr::Read
               ? N.Exprs.read(E->Operands[0], Relax(E->Operands[0], E->Operands[1]))
               : E;
  });
  for (Statement &S : L.Body) {
    rewrite(S, Speculate);
    if (Access *A = S.access(); !A->IsStore)
      A->Guard = Relax(A->Place, A->Guard);
  }
  for (Carried &C : L.Carries)
    C.Next = Speculate(C.Next);
  return Changed;
}

} // namespace sysu::nest
