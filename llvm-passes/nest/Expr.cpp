// Making and rewriting expressions.

#include "Expr.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace sysu::nest {

bool Expr::operator<(const Expr &Other) const {
  auto Scalars = [](const Expr &E) {
    return std::tuple(E.Form, E.Opcode, E.Detail, E.Ty, E.Leaf, E.Alignment.value(),
                      E.Flags.allowReassoc(), E.Flags.noSignedZeros(), E.Flags.allowReciprocal(),
                      E.Flags.allowContract(), E.Flags.approxFunc());
  };
  if (Scalars(*this) != Scalars(Other))
    return Scalars(*this) < Scalars(Other);
  return std::tie(Operands, Polynomial, Subscripts) <
         std::tie(Other.Operands, Other.Polynomial, Other.Subscripts);
}

bool Expr::mayTrap() const {
  if (Form != Operation || !Instruction::isIntDivRem(Opcode))
    return false;
  auto *Divisor = dyn_cast_or_null<ConstantInt>(Operands[1]->Leaf);
  return !Divisor || Divisor->isZero() || Divisor->isMinusOne();
}

ExprList conjuncts(const Expr *Guard) {
  return Guard->Form == Expr::All ? ExprList(ArrayRef(Guard->Operands)) : ExprList{Guard};
}

Constraints constraintsOf(const Expr *Guard) {
  Constraints System;
  for (const Expr *Condition : conjuncts(Guard))
    if (Condition->Form == Expr::Test)
      System.push_back(Condition->Polynomial);
  return System;
}

const Expr *ExprBuilder::intern(Expr New) {
  if (auto Found = Pool.find(New); Found != Pool.end())
    return &*Found;
  New.Uses.clear();
  if (New.Form == Expr::Temporary)
    New.Uses.set(New.Detail);
  for (const Expr *Operand : New.Operands)
    New.Uses |= Operand->Uses;
  auto Note = [&](const Poly &P) {
    Valid &= P.isValid();
    for (const Poly::Term &T : P.terms())
      for (Var V : ArrayRef(T.Factors).take_front(degree(T.Factors)))
        New.Uses.set(V);
  };
  Note(New.Polynomial);
  for_each(New.Subscripts, Note);
  if (!New.Location)
    New.Location = Location;
  return &*Pool.insert(std::move(New)).first;
}

const Expr *ExprBuilder::get(Expr New) {
  SaveAndRestore Here(Location, New.Location ? New.Location : Location);
  if (New.Form == Expr::Test)
    return test(New.Polynomial);
  if (New.Form == Expr::All)
    return all(New.Operands);
  if (New.Form == Expr::Not)
    return negation(New.Operands[0]);
  if (New.is(Instruction::Select))
    return select(New.Operands[0], New.Operands[1], New.Operands[2]);
  return intern(std::move(New));
}

const Expr *ExprBuilder::invariant(Value *V) {
  if (auto *Flag = dyn_cast<ConstantInt>(V); Flag && V->getType() == boolType())
    return Flag->isOne() ? truth() : negation(truth());
  return intern({.Form = Expr::Invariant, .Ty = V->getType(), .Leaf = V});
}

const Expr *ExprBuilder::temporary(Var V, Type *Ty) {
  return intern({.Form = Expr::Temporary, .Ty = Ty, .Detail = V});
}

const Expr *ExprBuilder::index(const Poly &Value, Type *Ty) {
  return intern({.Form = Expr::Index, .Ty = Ty, .Polynomial = Value});
}

const Expr *ExprBuilder::test(const Poly &Constraint) {
  if (Constraint.isConstant())
    return Constraint.constant() >= 0 ? truth() : negation(truth());
  return intern({.Form = Expr::Test, .Ty = boolType(), .Polynomial = Constraint});
}

const Expr *ExprBuilder::testAll(const Constraints &System) {
  return all(map_to_vector(System, [&](const Poly &Constraint) { return test(Constraint); }));
}

const Expr *ExprBuilder::all(ArrayRef<const Expr *> Conditions) {
  SmallSetVector<const Expr *, 4> Flat;
  for (const Expr *Condition : Conditions)
    Flat.insert_range(conjuncts(Condition));
  for (const Expr *Condition : Flat)
    if (Condition->isFalse() || Flat.size() == 1)
      return Condition;
  return intern({.Form = Expr::All, .Ty = boolType(), .Operands = {Flat.begin(), Flat.end()}});
}

const Expr *ExprBuilder::any(ArrayRef<const Expr *> Conditions) {
  return negation(all(map_to_vector(Conditions, [&](const Expr *E) { return negation(E); })));
}

const Expr *ExprBuilder::negation(const Expr *Condition) {
  if (Condition->Form == Expr::Not)
    return Condition->Operands[0];
  if (Condition->Form == Expr::Test)
    return test(negate(Condition->Polynomial));
  return intern({.Form = Expr::Not, .Ty = boolType(), .Operands = {Condition}});
}

/// `x == 0 ? s : s + x * y` is `s + x * y`.
const Expr *ExprBuilder::foldSkippedZero(const Expr *Zero, const Expr *IfZero,
                                         const Expr *Otherwise) {
  auto Beside = [](const Expr *E, unsigned Opcode, const Expr *Operand) -> const Expr * {
    if (!E || !E->is(Opcode) || !is_contained(E->Operands, Operand))
      return nullptr;
    return E->Operands[E->Operands[0] == Operand];
  };
  const Expr *Factor = Beside(Beside(Otherwise, Instruction::Add, IfZero), Instruction::Mul, Zero);
  if (!Factor)
    return nullptr;
  Type *Ty = Zero->Ty;
  Factor = operation(Instruction::Freeze, Ty, {Factor});
  return operation(Instruction::Add, Ty, {IfZero, operation(Instruction::Mul, Ty, {Zero, Factor})});
}

const Expr *ExprBuilder::foldSelect(const Expr *Condition, const Expr *IfTrue,
                                    const Expr *IfFalse) {
  if (Condition->Form == Expr::All && !Condition->isTrue()) {
    const Expr *Folded = foldSelect(Condition->Operands.back(), IfTrue, IfFalse);
    return Folded ? select(all(ArrayRef(Condition->Operands).drop_back()), Folded, IfFalse)
                  : nullptr;
  }
  if (Condition->Form == Expr::Not)
    return foldSelect(Condition->Operands[0], IfFalse, IfTrue);
  if (!Condition->is(Instruction::ICmp) || !IfTrue->Ty->isIntegerTy())
    return nullptr;
  auto Predicate = CmpInst::Predicate(Condition->Detail);
  const Expr *Left = Condition->Operands[0], *Right = Condition->Operands[1];
  if (ICmpInst::isEquality(Predicate)) {
    if (Right->Leaf != Constant::getNullValue(Right->Ty))
      return nullptr;
    return Predicate == CmpInst::ICMP_EQ ? foldSkippedZero(Left, IfTrue, IfFalse)
                                         : foldSkippedZero(Left, IfFalse, IfTrue);
  }
  if (IfTrue == Right && IfFalse == Left)
    Predicate = CmpInst::getInversePredicate(Predicate);
  else if (IfTrue != Left || IfFalse != Right)
    return nullptr;
  return operation(Instruction::Call, Left->Ty, {Left, Right},
                   getMinMaxIntrinsic(getSelectPattern(Predicate).Flavor));
}

const Expr *ExprBuilder::select(const Expr *Condition, const Expr *IfTrue, const Expr *IfFalse) {
  if (Condition->Form == Expr::Not)
    return select(Condition->Operands[0], IfFalse, IfTrue);
  if (Condition->isTrue() || IfTrue == IfFalse)
    return IfTrue;
  if (IfFalse->isFalse())
    return all({Condition, IfTrue});
  if (IfTrue->isTrue())
    return any({Condition, IfFalse});
  if (const Expr *Folded = foldSelect(Condition, IfTrue, IfFalse))
    return Folded;
  return intern({Expr::Operation, IfTrue->Ty, {Condition, IfTrue, IfFalse}, Instruction::Select});
}

const Expr *ExprBuilder::operation(unsigned Opcode, Type *Ty, ArrayRef<const Expr *> Operands,
                                   unsigned Detail) {
  return get({Expr::Operation, Ty, {Operands.begin(), Operands.end()}, Opcode, Detail});
}

const Expr *ExprBuilder::compare(CmpInst::Predicate Predicate, const Expr *Left,
                                 const Expr *Right) {
  return operation(Instruction::ICmp, boolType(), {Left, Right}, Predicate);
}

const Expr *ExprBuilder::read(const Expr *Place, const Expr *Guard) {
  return intern({Expr::Read, Place->Ty, {Place, Guard}});
}

const Expr *ExprBuilder::withOperands(const Expr *Model, ArrayRef<const Expr *> Operands) {
  if (ArrayRef(Model->Operands) == Operands)
    return Model;
  Expr New = *Model;
  New.Operands.assign(Operands);
  return get(std::move(New));
}

Rewriter::Rewriter(ExprBuilder &Builder, Var Counter, const Poly &Value)
    : Rewriter(Builder, [&Builder, Counter, Value](const Expr *E) {
        if (!E->uses(Counter) || (E->Subscripts.empty() && !E->Polynomial.uses(Counter)))
          return E;
        Expr New = *E;
        New.Polynomial = E->Polynomial.substitute(Counter, Value);
        for (Poly &Subscript : New.Subscripts)
          Subscript = Subscript.substitute(Counter, Value);
        return Builder.get(std::move(New));
      }) {}

Rewriter Rewriter::onlyIf(ExprBuilder &Builder, const Expr *Condition) {
  return Rewriter(Builder, [&Builder, Condition](const Expr *E) {
    if (E->Form == Expr::Read)
      return Builder.read(E->Operands[0], Builder.all({Condition, E->Operands[1]}));
    if (!E->mayTrap())
      return E;
    const Expr *One = Builder.invariant(ConstantInt::get(E->Ty, 1));
    return Builder.withOperands(E,
                                {E->Operands[0], Builder.select(Condition, E->Operands[1], One)});
  });
}

const Expr *Rewriter::operator()(const Expr *E) {
  if (const Expr *Known = Done.lookup(E))
    return Known;
  const Expr *New = Builder.withOperands(E, map_to_vector(E->Operands, std::ref(*this)));
  if (Visit)
    New = Visit(New);
  return Done[E] = New;
}

} // namespace sysu::nest
