// The run-time check: the assumptions on symbols, and that arrays do not overlap.

#include "Emit.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace sysu::nest {
namespace {

class CheckEmitter {
public:
  CheckEmitter(const Nest &N, ExprEmitter &Exprs) : N(N), Exprs(Exprs), Builder(Exprs.Builder) {}
  Value *run();

private:
  using Range = std::pair<Value *, Value *>;

  Value *exactly(const Poly &P);
  Value *saturated(const Poly &P);
  Value *least(const std::vector<std::vector<Poly>> &Bounds);
  Range rangeOf(const Extent &E);
  Value *allRows(const Array &A, function_ref<Value *(Value *, Value *)> Holds);
  Value *areApart(unsigned First, unsigned Second);
  Value *allOf(ArrayRef<Alternatives> Conditions);
  Value *symbolsAreSmall();

  const Nest &N;
  ExprEmitter &Exprs;
  IRBuilder<> &Builder;
};

constexpr int64_t Far = int64_t(1) << 60;

Value *CheckEmitter::exactly(const Poly &P) {
  return Exprs.integer(P, Builder.getIntNTy(N.Vars.magnitude(P) < double(Far) ? 64 : 128));
}

/// No offset that the nest uses is as far as the limit.
Value *CheckEmitter::saturated(const Poly &P) {
  Value *Exact = exactly(P);
  Type *Ty = Exact->getType();
  if (Ty->isIntegerTy(64))
    return Exact;
  Exact = Builder.CreateBinaryIntrinsic(Intrinsic::smin, Exact, ConstantInt::getSigned(Ty, Far));
  Exact = Builder.CreateBinaryIntrinsic(Intrinsic::smax, Exact, ConstantInt::getSigned(Ty, -Far));
  return Builder.CreateTrunc(Exact, Builder.getInt64Ty());
}

Value *CheckEmitter::least(const std::vector<std::vector<Poly>> &Bounds) {
  auto Fold = [&](Intrinsic::ID Pick, Value *SoFar, Value *Next) {
    return SoFar ? Builder.CreateBinaryIntrinsic(Pick, SoFar, Next) : Next;
  };
  Value *Least = nullptr;
  for (const std::vector<Poly> &OfOneAccess : Bounds) {
    Value *Tightest = nullptr;
    for (const Poly &Bound : OfOneAccess)
      Tightest = Fold(Intrinsic::smax, Tightest, saturated(Bound));
    Least = Fold(Intrinsic::smin, Least, Tightest);
  }
  return Least;
}

CheckEmitter::Range CheckEmitter::rangeOf(const Extent &E) {
  return {least(E.Starts), Builder.CreateNeg(least(E.NegatedEnds))};
}

/// Whether \p Holds for the number and the address of each row. A plain array is one row.
Value *CheckEmitter::allRows(const Array &A, function_ref<Value *(Value *, Value *)> Holds) {
  if (!A.IsRows)
    return Holds(nullptr,
                 Builder.CreateFreeze(Builder.CreatePtrToInt(A.Base, Builder.getInt64Ty())));
  auto [First, End] = rangeOf(A.Entries);
  auto CheckRow = [&](const ValueList &State) {
    Value *Row = State[0], *Slot = Builder.CreateGEP(Builder.getPtrTy(), A.Base, Row);
    Value *Start = Builder.CreateFreeze(Builder.CreateAlignedLoad(Row->getType(), Slot, Align(1)));
    return ValueList{Row, Builder.CreateAnd(State[1], Holds(Row, Start))};
  };
  Value *Last = Builder.CreateSub(End, Builder.getInt64(1));
  return Exprs.count({First, Builder.getTrue()}, Last, 1, /*IsFinal=*/false, CheckRow)[1];
}

Value *CheckEmitter::areApart(unsigned First, unsigned Second) {
  if (N.Arrays[First].IsRows)
    std::swap(First, Second);
  Range A = rangeOf(N.Arrays[First].Bytes), B = rangeOf(N.Arrays[Second].Bytes);
  // They overlap if the second starts more than Below, and less than Above, past the first.
  Value *Below = Builder.CreateSub(A.first, B.second),
        *Above = Builder.CreateSub(A.second, B.first);
  return allRows(N.Arrays[First], [&](Value *RowA, Value *StartA) {
    return allRows(N.Arrays[Second], [&](Value *RowB, Value *StartB) {
      Value *Gap = Builder.CreateSub(StartB, StartA), *Before = Builder.CreateICmpSLE(Gap, Below);
      Value *Apart = Builder.CreateOr(Before, Builder.CreateICmpSGE(Gap, Above));
      return First == Second ? Builder.CreateOr(Apart, Builder.CreateICmpEQ(RowA, RowB)) : Apart;
    });
  });
}

Value *CheckEmitter::allOf(ArrayRef<Alternatives> Conditions) {
  ValueList Each{Builder.getTrue()};
  for (const Alternatives &Condition : Conditions)
    Each.push_back(Builder.CreateOr(map_to_vector(
        Condition, [&](const Poly &P) { return Builder.CreateIsNotNeg(exactly(P)); })));
  return Builder.CreateAnd(Each);
}

Value *CheckEmitter::symbolsAreSmall() {
  ValueList Each{Builder.getTrue()};
  for (Var V = 1; V <= N.Vars.lastVariable(); ++V)
    if (N.Vars[V].AssumedSmall) {
      auto Limit = uint64_t(N.Vars[V].Magnitude);
      Value *Raised = Builder.CreateAdd(Exprs.Here.Integers.lookup(V), Builder.getInt64(Limit));
      Each.push_back(Builder.CreateICmpULT(Raised, Builder.getInt64(2 * Limit)));
    }
  return Builder.CreateAnd(Each);
}

/// The simplest conditions come first, so that a short nest soon learns that it is short. Tables of
/// rows may be read only once the rest is known to hold.
Value *CheckEmitter::run() {
  std::vector<Alternatives> Simple, Others;
  for (const Alternatives &Condition : N.Vars.assumptions()) {
    bool IsSimple =
        Condition.size() == 1 && Condition[0].degree() == 1 && Condition[0].constant() < 0;
    (IsSimple ? Simple : Others).push_back(Condition);
  }
  Value *All = allOf(Simple);
  auto Then = [&](function_ref<Value *()> Holds) {
    All = Exprs.ifThen(All, {Builder.getFalse()}, [&] { return ValueList{Holds()}; }).front();
  };
  Then([&] { return Builder.CreateAnd(ValueList{symbolsAreSmall(), allOf(Others)}); });
  for (std::pair<unsigned, unsigned> Pair : N.AssumedApart)
    Then([&] { return areApart(Pair.first, Pair.second); });
  return All;
}

} // namespace

Value *emitCheck(const Nest &N, ExprEmitter &Emitter) { return CheckEmitter(N, Emitter).run(); }

} // namespace sysu::nest
