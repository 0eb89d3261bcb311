// Recognises the values that a loop accumulates with an operation that may be regrouped.

#include "Nest.h"

#include "llvm/IR/Constants.h"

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

class ReductionMatcher {
public:
  ReductionMatcher(ExprBuilder &Exprs, const Expr *Current) : Exprs(Exprs), Current(Current) {}

  std::optional<Reduction> match(const Expr *Next) {
    const Expr *Contribution = findOperation(Next) ? contribution(Next) : nullptr;
    if (!Contribution)
      return std::nullopt;
    return Reduction{Model, Identity, Contribution};
  }

private:
  bool accumulates(const Expr *E) const { return E->uses(Current->Uses); }

  /// Writes `a - b` as `a + -b`.
  const Expr *asSum(const Expr *E) {
    if (!E->is(Instruction::Sub))
      return E;
    const Expr *Zero = Exprs.invariant(Constant::getNullValue(E->Ty));
    const Expr *Negated = Exprs.withOperands(E, {Zero, E->Operands[1]});
    return Exprs.operation(Instruction::Add, E->Ty, {E->Operands[0], Negated});
  }

  bool findOperation(const Expr *E) {
    while (E->is(Instruction::Select))
      E = E->Operands[E->Operands[1] == Current ? 2 : 1];
    Model = asSum(E);
    Constant *Neutral = Model->Form == Expr::Operation ? identityOf(Model) : nullptr;
    Identity = Neutral ? Exprs.invariant(Neutral) : nullptr;
    return Identity;
  }

  /// Returns the X for which \p E is `Current op X`.
  const Expr *contribution(const Expr *E) {
    if (E == Current)
      return Identity;
    if (!Budget--)
      return Budget = 0, nullptr;
    if (E->is(Instruction::Select) && !accumulates(E->Operands[0])) {
      const Expr *IfTrue = contribution(E->Operands[1]), *IfFalse = contribution(E->Operands[2]);
      return IfTrue && IfFalse ? Exprs.select(E->Operands[0], IfTrue, IfFalse) : nullptr;
    }
    E = asSum(E);
    if (!E->is(Model->Opcode) || E->Detail != Model->Detail || !identityOf(E))
      return nullptr;
    bool OnRight = accumulates(E->Operands[1]);
    const Expr *Added = E->Operands[!OnRight];
    const Expr *Earlier = accumulates(Added) ? nullptr : contribution(E->Operands[OnRight]);
    if (!Earlier)
      return nullptr;
    return Earlier == Identity ? Added : Exprs.withOperands(Model, {Earlier, Added});
  }

  ExprBuilder &Exprs;
  const Expr *Current, *Model = nullptr, *Identity = nullptr;
  unsigned Budget = 256;
};

} // namespace

std::optional<Reduction> asReduction(Nest &N, const For &L, const Carried &C) {
  auto Reads = [&](const Carried &Other) {
    return Other.Current != C.Current && Other.Next->uses(C.Current->Uses);
  };
  if (usesOf(L.Body).intersects(C.Current->Uses) || any_of(L.Carries, Reads))
    return std::nullopt;
  return ReductionMatcher(N.Exprs, C.Current).match(C.Next);
}

} // namespace sysu::nest
