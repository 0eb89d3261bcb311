// Tidies a tree after it has been lifted or transformed.

#include "Dependence.h"
#include "Transforms.h"

#include "llvm/IR/Constants.h"

using namespace llvm;

namespace sysu::nest {
namespace {

/// Simplifies one block, within one domain.
class Simplifier {
public:
  Simplifier(Nest &N, Constraints Domain, Rewriter Forward)
      : N(N), Domain(std::move(Domain)), Forward(std::move(Forward)),
        Fold(N.Exprs, [this](const Expr *E) { return fold(E); }) {}

  void run(Block &Code);

private:
  const Expr *simplified(const Expr *E) { return Fold(Forward(E)); }
  const Expr *fold(const Expr *E);
  const Expr *foldSkippedLoop(const Expr *Select);
  void addLoop(For L);
  void simplifyInside(For &L);
  bool joinWithOtherBranch(Access &Store);
  void addAccess(Access A);

  Nest &N;
  Constraints Domain;
  /// Replaces the temporaries whose definitions have been removed.
  Rewriter Forward;
  Rewriter Fold;
  Block Done;
};

/// `runs ? final : initial` is `final`.
const Expr *Simplifier::foldSkippedLoop(const Expr *Select) {
  for (const Statement &S : Done)
    for (const Carried &C : S.loop() ? ArrayRef(S.loop()->Carries) : ArrayRef<Carried>()) {
      ArrayRef Arms = ArrayRef(Select->Operands).drop_front();
      if (!is_contained(Arms, C.Final) || !is_contained(Arms, C.Initial))
        continue;
      const Expr *Runs = Select->Operands[0];
      Runs = Arms[0] == C.Final ? Runs : N.Exprs.negation(Runs);
      if (all_of(conjuncts(Runs), [&](const Expr *E) {
            return E->Form == Expr::Test &&
                   N.Vars.implies(Domain + S.loop()->Bounds, E->Polynomial);
          }))
        return C.Final;
    }
  return Select;
}

const Expr *Simplifier::fold(const Expr *E) {
  if (E->is(Instruction::Select))
    return foldSkippedLoop(E);
  if (E->Form != Expr::Test)
    return E;
  if (N.Vars.implies(Domain, E->Polynomial))
    return N.Exprs.truth();
  return N.Vars.implies(Domain, negate(E->Polynomial)) ? N.Exprs.negation(N.Exprs.truth()) : E;
}

void Simplifier::simplifyInside(For &L) {
  Simplifier Inside(N, Domain + L.Bounds, Forward);
  L.Hint = Inside.simplified(L.Hint);
  Inside.run(L.Body);
  for (Carried &C : L.Carries)
    C.Next = Inside.simplified(C.Next);
  for (For &Rest : L.Remainder) {
    Rest.Bounds = L.Bounds;
    simplifyInside(Rest);
  }
}

void Simplifier::addLoop(For L) {
  for (Carried &C : L.Carries)
    C.Initial = simplified(C.Initial);
  if (!N.Vars.maybeSatisfiable(Domain + L.Bounds)) {
    if (!L.Carries.empty())
      Done.push_back(std::move(L));
    return;
  }
  for (size_t Index = L.Bounds.size(); Index--;) {
    Constraints Others = L.Bounds;
    Others.erase(Others.begin() + Index);
    int64_t Side = L.Bounds[Index].coefficient(L.Counter);
    auto OnSameSide = [&](const Poly &P) { return P.coefficient(L.Counter) * Side > 0; };
    if ((!Side || any_of(Others, OnSameSide)) && N.Vars.implies(Domain + Others, L.Bounds[Index]))
      L.Bounds = Others;
  }
  simplifyInside(L);
  Done.push_back(std::move(L));
}

/// Whether the later store leaves memory as it would be had the earlier one not met its place.
bool storeTheSame(const Nest &N, const Access &Earlier, const Access &Later) {
  auto IsAligned = [&](const Access &A) {
    return A.IsStore && A.Place->Alignment == N.sizeOf(A.Place->Ty);
  };
  return Earlier.Value == Later.Value && IsAligned(Earlier) && IsAligned(Later);
}

/// `if (c) x = a; else x = b` is `x = c ? a : b`.
bool Simplifier::joinWithOtherBranch(Access &Store) {
  ExprList Shared = conjuncts(Store.Guard);
  if (Shared.empty())
    return false;
  const Expr *Choice = Shared.pop_back_val();
  const Expr *OtherBranch = N.Exprs.all({N.Exprs.all(Shared), N.Exprs.negation(Choice)});
  for (size_t Index = Done.size(); Index-- && !Done[Index].loop();) {
    const Access &Earlier = *Done[Index].access();
    if (Earlier.IsStore && Earlier.Place == Store.Place && Earlier.Guard == OtherBranch) {
      Store.Guard = N.Exprs.all(Shared);
      Store.Value = N.Exprs.select(Choice, Store.Value, Earlier.Value);
      Done.erase(Done.begin() + Index);
      return true;
    }
    if (mayOverlap(N, Earlier.Place, Store.Place) &&
        !is_contained(conjuncts(Earlier.Guard), Choice))
      break;
  }
  return false;
}

void Simplifier::addAccess(Access A) {
  A = {A.IsStore, simplified(A.Place), simplified(A.Guard),
       A.IsStore ? simplified(A.Value) : A.Value};
  if (A.Guard->isFalse()) {
    if (!A.IsStore)
      Forward.replace(A.Value, N.Exprs.invariant(Constant::getNullValue(A.Value->Ty)));
    return;
  }
  while (A.IsStore && joinWithOtherBranch(A))
    continue;
  bool WasRead = false;
  for (size_t Index = Done.size(); Index-- && !Done[Index].loop();) {
    const Access &Earlier = *Done[Index].access();
    if (!mayOverlap(N, Earlier.Place, A.Place))
      continue;
    bool Same = Earlier.Place == A.Place;
    bool Known = Same && N.Exprs.all({A.Guard, Earlier.Guard}) == A.Guard;
    if (Known && !A.IsStore)
      return Forward.replace(A.Value, Earlier.Value);
    if (Known && A.Value == Earlier.Value)
      return;
    if (!Earlier.IsStore) {
      WasRead = true;
      continue;
    }
    if (Same && A.IsStore && !WasRead && N.Exprs.all({Earlier.Guard, A.Guard}) == Earlier.Guard)
      Done.erase(Done.begin() + Index);
    else if (storeTheSame(N, Earlier, A))
      continue;
    break;
  }
  Done.push_back(A);
}

void Simplifier::run(Block &Code) {
  for (Statement &S : Code) {
    if (S.loop())
      addLoop(std::move(*S.loop()));
    else
      addAccess(*S.access());
  }
  Code = Done;
}

} // namespace

void simplify(Nest &N, const Constraints &Outer, Block &Code) {
  Simplifier(N, Outer, Rewriter(N.Exprs)).run(Code);
}

static void sweep(Block &Code, VarSet &Live);

static void sweep(For &L, const VarSet &LiveAfter) {
  VarSet Live = LiveAfter;
  auto IsNeeded = [&](const Carried &C) {
    return !L.Remainder.empty() || C.Final->uses(LiveAfter) || C.Current->uses(Live);
  };
  Block Body;
  for (ptrdiff_t Needed = -1; Needed != count_if(L.Carries, IsNeeded);) {
    Needed = count_if(L.Carries, IsNeeded);
    for (const Carried &C : L.Carries)
      if (IsNeeded(C))
        Live |= C.Next->Uses;
    sweep(Body = L.Body, Live);
  }
  L.Body = std::move(Body);
  erase_if(L.Carries, std::not_fn(IsNeeded));
}

/// Adds to \p Live what the statements that stay use.
static void sweep(Block &Code, VarSet &Live) {
  for (size_t Index = Code.size(); Index--;) {
    Statement &S = Code[Index];
    if (S.loop())
      sweep(*S.loop(), Live);
    bool IsDead = S.loop() ? S.loop()->Body.empty() && S.loop()->Carries.empty()
                           : !S.access()->IsStore && !S.access()->Value->uses(Live);
    if (IsDead)
      Code.erase(Code.begin() + Index);
    else
      Live |= usesOf(S);
  }
}

void removeDead(Block &Code, VarSet Live) { sweep(Code, Live); }

} // namespace sysu::nest
