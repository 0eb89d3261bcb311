// A scan in the lanes of a vector.

#include "Emit.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace sysu::nest {
namespace {

class ScanEmitter {
public:
  ScanEmitter(const Carried &C, const Scan &Form, Value *Before, ExprEmitter &Exprs)
      : C(C), Form(Form), Exprs(Exprs), Builder(Exprs.Builder), Lanes(Exprs.Here.Lanes),
        Before(Before) {}

  Value *guess();
  Value *settle(Value *Guess);
  Value *previous(Value *Next) { return shift(Next, 1, Before); }

private:
  Value *shift(Value *Vector, unsigned Distance, Value *Fill);
  Value *apply(Value *Resets, Value *Increment, Value *Start, Value *Input);

  const Carried &C;
  const Scan &Form;
  ExprEmitter &Exprs;
  IRBuilder<> &Builder;
  unsigned Lanes;
  /// The vector before. Its last lane is the carried value.
  Value *Before;
};

/// Moves the lanes up by \p Distance, and brings in the highest of \p Fill.
Value *ScanEmitter::shift(Value *Vector, unsigned Distance, Value *Fill) {
  SmallVector<int, 16> Mask;
  for (unsigned Lane = 0; Lane < Lanes; ++Lane)
    Mask.push_back(int(Lane < Distance ? 2 * Lanes - Distance + Lane : Lane - Distance));
  return Builder.CreateShuffleVector(Vector, Fill, Mask);
}

Value *ScanEmitter::apply(Value *Resets, Value *Increment, Value *Start, Value *Input) {
  Value *Carried = Builder.CreateAdd(Input, Increment);
  return Builder.CreateSelect(Resets, Start,
                              Form.Model ? Exprs.operation(Form.Model, {Carried, Start}) : Carried);
}

/// After each round, a lane's step stands for twice as many iterations. None of that waits for the
/// vector before.
Value *ScanEmitter::guess() {
  Value *Resets = Exprs.vector(Form.Resets), *Increment = Exprs.vector(Form.Increment);
  Value *Start = Exprs.vector(Form.Start);
  for (unsigned Distance = 1; Distance < Lanes; Distance *= 2) {
    auto Earlier = [&](Value *V) {
      return shift(V, Distance, Constant::getNullValue(V->getType()));
    };
    Start = apply(Resets, Increment, Start, shift(Start, Distance, Exprs.vector(Form.Neutral)));
    Increment = Builder.CreateAdd(Increment, Earlier(Increment));
    Resets = Builder.CreateOr(Resets, Earlier(Resets));
  }
  SmallVector<int, 16> LastLane(Lanes, int(Lanes - 1));
  return apply(Resets, Increment, Start, Builder.CreateShuffleVector(Before, LastLane));
}

/// Applies the loop's own expression until nothing changes, which is at once unless a sum has
/// overflowed. Each round puts at least one more lane right.
Value *ScanEmitter::settle(Value *Guess) {
  auto Improve = [&](Value *Next) {
    SaveAndRestore Trial(Exprs.Here);
    Exprs.Here.Values[C.Current] = previous(Next);
    return Exprs.vector(C.Next);
  };
  Guess = Builder.CreateFreeze(Guess);
  Value *Differs = Builder.CreateFreeze(Builder.CreateICmpNE(Improve(Guess), Guess));
  return Exprs
      .ifThen(Builder.CreateOrReduce(Differs), {Guess},
              [&] {
                auto Round = [&](const ValueList &State) {
                  return ValueList{State[0], Improve(State[1])};
                };
                ValueList State{Builder.getInt64(1), Guess};
                return ValueList{
                    Exprs.count(State, Builder.getInt64(Lanes), 1, /*IsFinal=*/true, Round)[1]};
              })
      .front();
}

} // namespace

Value *emitScan(const Carried &C, const Scan &Form, Value *Before, ExprEmitter &Exprs) {
  ScanEmitter Emitter(C, Form, Before, Exprs);
  Value *Next = Form.Resets->isTrue() ? Exprs.vector(C.Next) : Emitter.settle(Emitter.guess());
  Exprs.Here.Values[C.Current] = Emitter.previous(Next);
  if (Exprs.isVarying(C.Next) && C.Next != C.Current)
    Exprs.Here.Values[C.Next] = Next;
  return Next;
}

} // namespace sysu::nest
