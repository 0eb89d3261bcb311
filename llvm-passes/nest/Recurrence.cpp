// Recognises reductions and scans.

#include "Recurrence.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace sysu::nest {
namespace {

Constant *identityOf(const Expr *Model) {
  if (Model->is(Instruction::Call))
    return Model->Ty->isIntegerTy() ? ConstantExpr::getIntrinsicIdentity(Model->Detail, Model->Ty)
                                    : nullptr;
  bool MayRegroup = Instruction::isAssociative(Model->Opcode) ||
                    (Model->is(Instruction::FAdd) && Model->Flags.allowReassoc());
  return MayRegroup ? ConstantExpr::getBinOpIdentity(Model->Opcode, Model->Ty) : nullptr;
}

/// A value that the minimum or maximum \p Model is unlikely to choose, and that can be added to.
Constant *neverChosen(const Expr *Model) {
  APInt Identity = cast<ConstantInt>(identityOf(Model))->getValue();
  bool IsSigned = MinMaxIntrinsic::isSigned(Model->Detail);
  return ConstantInt::get(Model->Ty, IsSigned ? Identity.ashr(1) : Identity.lshr(1));
}

/// Writes `a - b` as `a + -b`.
const Expr *asSum(ExprBuilder &Exprs, const Expr *E) {
  if (!E->is(Instruction::Sub))
    return E;
  const Expr *Zero = Exprs.invariant(Constant::getNullValue(E->Ty));
  const Expr *Negated = Exprs.withOperands(E, {Zero, E->Operands[1]});
  return Exprs.operation(Instruction::Add, E->Ty, {E->Operands[0], Negated});
}

/// LLVM writes `min(a, x + 1)` as `a > x ? x + 1 : a`. The two differ only if the sum overflows.
const Expr *asExtremum(ExprBuilder &Exprs, const Expr *E) {
  if (!E->is(Instruction::Select) || !E->Operands[0]->is(Instruction::ICmp))
    return E;
  auto IsNear = [](const Expr *Arm, const Expr *Compared) {
    return Arm == Compared || (Arm->is(Instruction::Add) && Arm->Operands[0] == Compared &&
                               Arm->Operands[1]->Leaf == ConstantInt::get(Arm->Ty, 1));
  };
  const Expr *Compare = E->Operands[0], *IfTrue = E->Operands[1], *IfFalse = E->Operands[2];
  for (auto [Left, Right] : {std::pair(IfTrue, IfFalse), std::pair(IfFalse, IfTrue)})
    if (IsNear(Left, Compare->Operands[0]) && IsNear(Right, Compare->Operands[1]))
      return Exprs.select(Exprs.withOperands(Compare, {Left, Right}), IfTrue, IfFalse);
  return E;
}

/// Follows the paths from a carried value to its successor.
class Matcher {
public:
  Matcher(ExprBuilder &Exprs, const Expr *Current) : Exprs(Exprs), Current(Current) {}

  /// Whether \p E applies only one associative operation to the carried value.
  bool reduces(const Expr *E);
  std::optional<Scan> scans(const Expr *E);

  const Expr *Model = nullptr;

private:
  bool carries(const Expr *E) const { return E->uses(Current->Uses); }
  bool isChoice(const Expr *E) const {
    return E->is(Instruction::Select) && !carries(E->Operands[0]);
  }
  bool spend() { return Budget && Budget--; }
  bool adoptOperation(const Expr *E);
  std::optional<Scan> choice(const Expr *Select);

  ExprBuilder &Exprs;
  const Expr *Current;
  unsigned Budget = 256;
};

bool Matcher::adoptOperation(const Expr *E) {
  Model = Model ? Model : E;
  return E->Form == Expr::Operation && E->is(Model->Opcode) && E->Detail == Model->Detail &&
         identityOf(E);
}

bool Matcher::reduces(const Expr *E) {
  if (E == Current || !spend())
    return E == Current;
  if (isChoice(E))
    return reduces(E->Operands[1]) && reduces(E->Operands[2]);
  E = asSum(Exprs, E);
  return adoptOperation(E) && carries(E->Operands[0]) != carries(E->Operands[1]) &&
         reduces(E->Operands[carries(E->Operands[1])]);
}

std::optional<Scan> Matcher::choice(const Expr *Select) {
  std::optional<Scan> IfTrue = scans(Select->Operands[1]), IfFalse = scans(Select->Operands[2]);
  if (!IfTrue || !IfFalse)
    return std::nullopt;
  auto Choose = [&](const Expr *First, const Expr *Second) {
    return First && Second ? Exprs.select(Select->Operands[0], First, Second)
           : First         ? First
                           : Second;
  };
  // With an operation, a missing start is not one that does not matter.
  if (Model && !IfTrue->Start != !IfFalse->Start)
    (IfTrue->Start ? IfFalse : IfTrue)->Start = Exprs.invariant(neverChosen(Model));
  return Scan{nullptr, Choose(IfTrue->Resets, IfFalse->Resets),
              Choose(IfTrue->Increment, IfFalse->Increment), Choose(IfTrue->Start, IfFalse->Start)};
}

/// The parts of the result that do not matter are null.
std::optional<Scan> Matcher::scans(const Expr *E) {
  if (!carries(E))
    return Scan{nullptr, Exprs.truth(), nullptr, E};
  if (!E->Ty->isIntegerTy() || !fillsItsBytes(E->Ty) || !spend())
    return std::nullopt;
  if (E == Current)
    return Scan{nullptr, Exprs.negation(Exprs.truth()),
                Exprs.invariant(Constant::getNullValue(E->Ty)), nullptr};
  if (isChoice(E))
    return choice(E);
  E = asSum(Exprs, asExtremum(Exprs, E));
  bool Adds = E->is(Instruction::Add);
  if (!(Adds || (E->is(Instruction::Call) && adoptOperation(E))) ||
      carries(E->Operands[0]) == carries(E->Operands[1]))
    return std::nullopt;
  const Expr *Other = E->Operands[carries(E->Operands[0])];
  std::optional<Scan> Step = scans(E->Operands[carries(E->Operands[1])]);
  if (!Step)
    return std::nullopt;
  if (Step->Start || !Adds)
    Step->Start = Step->Start ? Exprs.withOperands(E, {Step->Start, Other}) : Other;
  if (Adds)
    Step->Increment = Exprs.withOperands(E, {Step->Increment, Other});
  return Step;
}

} // namespace

std::optional<Reduction> asReduction(Nest &N, const For &L, const Carried &C) {
  auto Reads = [&](const Carried &Other) {
    return Other.Current != C.Current && Other.Next->uses(C.Current->Uses);
  };
  if (usesOf(L.Body).intersects(C.Current->Uses) || any_of(L.Carries, Reads))
    return std::nullopt;
  Matcher Match(N.Exprs, C.Current);
  if (!Match.reduces(C.Next) || !Match.Model)
    return std::nullopt;
  return Reduction{Match.Model, N.Exprs.invariant(identityOf(Match.Model))};
}

std::optional<Scan> asScan(Nest &N, const Carried &C) {
  // The first match only finds the operation, which the second needs from its start.
  Matcher Match(N.Exprs, C.Current);
  std::optional<Scan> Step = Match.scans(C.Next) ? Match.scans(C.Next) : std::nullopt;
  if (!Step)
    return std::nullopt;
  Step->Model = Match.Model;
  Step->Neutral = N.Exprs.invariant(Match.Model ? neverChosen(Match.Model)
                                                : Constant::getNullValue(C.Next->Ty));
  Step->Start = Step->Start ? Step->Start : Step->Neutral;
  return Step;
}

size_t statementsBeforeCarried(const For &L) {
  auto ReadsCarried = [&](const Statement &S) {
    return any_of(L.Carries, [&](const Carried &C) { return C.Current->uses(usesOf(S)); });
  };
  return find_if(L.Body, ReadsCarried) - L.Body.begin();
}

bool orderRecurrences(Nest &N, For &L) {
  VarSet TooLate = resultsOf(ArrayRef(L.Body).drop_front(statementsBeforeCarried(L)));
  std::vector<Carried> Ordered, Waiting;
  for (const Carried &C : L.Carries)
    (asReduction(N, L, C) ? Ordered : Waiting).push_back(C);
  while (!Waiting.empty()) {
    auto Ready = find_if(Waiting, [&](const Carried &C) {
      return none_of(Waiting, [&](const Carried &Other) {
        return &Other != &C && C.Next->uses(Other.Current->Uses);
      });
    });
    if (Ready == Waiting.end() || Ready->Next->uses(TooLate) || !asScan(N, *Ready))
      return false;
    Ordered.push_back(*Ready);
    Waiting.erase(Ready);
  }
  L.Carries = Ordered;
  return true;
}

} // namespace sysu::nest
