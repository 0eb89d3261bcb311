// IR for loops, and the new nest's place in its function.

#include "Emit.h"
#include "Lift.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;

namespace sysu::nest {
namespace {

class LoopEmitter {
public:
  LoopEmitter(Nest &N, const CostModel &Cost, ExprEmitter &Exprs)
      : N(N), Cost(Cost), Exprs(Exprs), Builder(Exprs.Builder), Here(Exprs.Here) {}

  void emit(ArrayRef<Statement> Code);

private:
  void emitLoop(const For &L);
  Value *limit(const For &L, int Side);
  Value *carried(const Carried &C, const Expr *E);
  void hoistInvariants(const For &L);
  ValueList iteration(const For &L, const ValueList &State);
  ValueList repeat(const For &L, const ValueList &State, Value *Last, unsigned Step, bool IsShort);
  ValueList vectorIteration(const For &L, ValueList State);
  Value *lastGroup(Value *Last, unsigned Size);
  ValueList maskedIteration(const For &L, const ValueList &State, Value *Last);
  Value *reduce(const Expr *Model, Value *Vector);
  ValueList inLanes(const For &L, ValueList State, Value *Last);

  Nest &N;
  const CostModel &Cost;
  ExprEmitter &Exprs;
  IRBuilder<> &Builder;
  ExprEmitter::Scope &Here;
  bool InJam = false;
};

/// The counter's first value if \p Side is 1, and its last if \p Side is -1.
Value *LoopEmitter::limit(const For &L, int Side) {
  Value *Tightest = nullptr;
  for (const Poly &Bound : L.Bounds) {
    int64_t Scale = Bound.coefficient(L.Counter) * Side;
    if (Scale <= 0)
      continue;
    Poly Rest = Bound.substitute(L.Counter, 0);
    Value *Limit = Exprs.floorDivide(
        Exprs.integer(Side > 0 ? Scale - 1 - Rest : Rest, Builder.getInt64Ty()), Scale);
    Intrinsic::ID Tighter = Side > 0 ? Intrinsic::smax : Intrinsic::smin;
    Tightest = Tightest ? Builder.CreateBinaryIntrinsic(Tighter, Tightest, Limit) : Limit;
  }
  return Tightest;
}

Value *LoopEmitter::carried(const Carried &C, const Expr *E) {
  return Exprs.isVarying(C.Current) ? Exprs.vector(E) : Exprs.value(E);
}

/// LLVM could not move the loads: it does not know what the run-time check has shown.
void LoopEmitter::hoistInvariants(const For &L) {
  VarSet Changing = L.definitions();
  SmallPtrSet<const Expr *, 32> Seen;
  auto Visit = [&](this const auto &Self, const Expr *E) -> void {
    if (E->Form != Expr::Place && !E->uses(Changing))
      Exprs.value(E);
    else if (Seen.insert(E).second)
      for_each(E->Operands, Self);
  };
  forEachOwnExpr(L, Visit);
}

ValueList LoopEmitter::iteration(const For &L, const ValueList &State) {
  SaveAndRestore Inside(Here);
  Here.Integers[L.Counter] = State.front();
  for (auto [C, Current] : zip(L.Carries, drop_begin(State)))
    Here.Values[C.Current] = Current;
  {
    SaveAndRestore Jammed(InJam, InJam || !L.Remainder.empty());
    emit(L.Body);
  }
  ValueList Next{State.front()};
  for (const Carried &C : L.Carries)
    Next.push_back(carried(C, C.Next));
  // LLVM's SLP vectoriser would pack the sums of jammed rows, and feed them with slow gathers.
  for (Value *&Sum : Next)
    if (InJam && Sum->getType()->isFloatingPointTy())
      Sum = Builder.CreateArithmeticFence(Sum, Sum->getType());
  return Next;
}

/// A reduction's state has a partial result in each lane; a scan's has its value in the last.
ValueList LoopEmitter::vectorIteration(const For &L, ValueList State) {
  SaveAndRestore Inside(Here);
  Here.Integers[L.Counter] = State.front();
  size_t Early = statementsBeforeCarried(L);
  emit(ArrayRef(L.Body).take_front(Early));
  for (auto [C, Held] : zip(L.Carries, drop_begin(State))) {
    if (asReduction(N, L, C))
      Here.Values[C.Current] = Held;
    else
      Held = emitScan(C, *asScan(N, C), Held, Exprs);
  }
  emit(ArrayRef(L.Body).drop_front(Early));
  for (auto [C, Held] : zip(L.Carries, drop_begin(State)))
    if (asReduction(N, L, C))
      Held = Exprs.vector(C.Next);
  return State;
}

/// Iterates while the counter is at most \p Last.
ValueList LoopEmitter::repeat(const For &L, const ValueList &State, Value *Last, unsigned Step,
                              bool IsShort) {
  return Exprs.ifThen(Builder.CreateICmpSLE(State.front(), Last), State, [&] {
    hoistInvariants(L);
    Builder.SetCurrentDebugLocation(L.Location);
    return Exprs.count(State, Last, Step, IsShort || Here.Lanes > 1, [&](const ValueList &Phis) {
      return Here.LaneCounter == L.Counter ? vectorIteration(L, Phis) : iteration(L, Phis);
    });
  });
}

/// The last counter at which \p Size iterations remain.
Value *LoopEmitter::lastGroup(Value *Last, unsigned Size) {
  return Builder.CreateNSWSub(Last, Builder.getInt64(Size - 1));
}

ValueList LoopEmitter::maskedIteration(const For &L, const ValueList &State, Value *Last) {
  return Exprs.ifThen(Builder.CreateICmpSLE(State.front(), Last), State, [&] {
    Type *Narrow = Builder.getInt32Ty();
    Value *LastLane = Builder.CreateTrunc(Builder.CreateSub(Last, State.front()), Narrow);
    Value *Lanes = Builder.CreateStepVector(FixedVectorType::get(Narrow, L.Lanes));
    Here.Mask = Builder.CreateICmpSLE(Lanes, Builder.CreateVectorSplat(L.Lanes, LastLane));
    ValueList Next = vectorIteration(L, State);
    for (auto [New, Old] : drop_begin(zip(Next, State)))
      New = Builder.CreateSelect(Here.Mask, New, Old);
    return Next;
  });
}

Value *LoopEmitter::reduce(const Expr *Model, Value *Vector) {
  for (unsigned Half = Here.Lanes / 2; Half; Half /= 2)
    Vector = Exprs.operation(
        Model, {Builder.CreateShuffleVector(Vector, createSequentialMask(0, Half, 0)),
                Builder.CreateShuffleVector(Vector, createSequentialMask(Half, Half, 0))});
  return Builder.CreateExtractElement(Vector, uint64_t(0));
}

ValueList LoopEmitter::inLanes(const For &L, ValueList State, Value *Last) {
  bool Masks = Cost.masksRemainder(L);
  {
    SaveAndRestore Inside(Here);
    Here.LaneCounter = L.Counter;
    Here.Lanes = L.Lanes;
    Here.Varying = varyingWith(L);
    auto Sums = map_to_vector(L.Carries, [&](const Carried &C) { return asReduction(N, L, C); });
    ValueList Partial = State;
    for (auto [Sum, Held] : zip(Sums, drop_begin(Partial)))
      Held = Sum ? Exprs.vector(Sum->Identity) : Builder.CreateVectorSplat(L.Lanes, Held);
    Partial = repeat(L, Partial, lastGroup(Last, L.Lanes), L.Lanes, L.IsShort);
    if (Masks)
      Partial = maskedIteration(L, Partial, Last);
    State.front() = Partial.front();
    for (auto [Sum, Total, Lanes] : zip(Sums, drop_begin(State), drop_begin(Partial)))
      Total = Sum ? Exprs.operation(Sum->Model, {Total, reduce(Sum->Model, Lanes)})
                  : Builder.CreateExtractElement(Lanes, L.Lanes - 1);
  }
  return Masks ? State : repeat(L, State, Last, 1, /*IsShort=*/true);
}

void LoopEmitter::emitLoop(const For &L) {
  Builder.SetCurrentDebugLocation(L.Location);
  Value *Last = limit(L, -1);
  ValueList State{limit(L, 1)};
  for (const Carried &C : L.Carries)
    State.push_back(carried(C, C.Initial));
  Value *Runs = Builder.CreateICmpSLE(State.front(), Last);
  for (const Poly &Bound : L.Bounds)
    if (!Bound.uses(L.Counter))
      Runs = Builder.CreateAnd(Runs, Exprs.value(N.Exprs.test(Bound)));

  auto Iterate = [&] {
    if (L.Lanes > 1)
      return inLanes(L, State, Last);
    if (L.Remainder.empty())
      return repeat(L, State, Last, L.Stride, L.IsShort);
    ValueList Rest = repeat(L, State, lastGroup(Last, L.Stride), L.Stride, L.IsShort);
    return repeat(L.Remainder.front(), Rest, Last, 1, /*IsShort=*/true);
  };
  ValueList Finals = Exprs.ifThen(Runs, State, [&] { return Exprs.ifAny(L.Hint, State, Iterate); });
  for (auto [C, Final] : zip(L.Carries, drop_begin(Finals)))
    Here.Values[C.Final] = Final;
}

void LoopEmitter::emit(ArrayRef<Statement> Code) {
  for (const Statement &S : Code) {
    if (S.loop())
      emitLoop(*S.loop());
    else
      Exprs.access(*S.access());
  }
}

} // namespace

/// A symbol is frozen, since the original nest may not have used it.
static void emitSymbols(const Nest &N, ExprEmitter &Exprs, ScalarEvolution &SE) {
  IRBuilder<> &Builder = Exprs.Builder;
  SCEVExpander Expander(SE, "nest.symbol");
  for (Var V = 1; V <= N.Vars.lastVariable(); ++V) {
    const Variable &Symbol = N.Vars[V];
    if (Symbol.Role != Variable::Symbol)
      continue;
    Type *Wide = Builder.getInt64Ty();
    Value *Computed = nullptr;
    if (Symbol.Source)
      Computed = Expander.expandCodeFor(Symbol.Source, nullptr, Builder.GetInsertPoint());
    else if (const LoadInst *Load = Symbol.Load)
      Computed = Builder.CreateAlignedLoad(Load->getType(), Load->getOperand(0), Load->getAlign());
    else
      Computed = Exprs.floorDivide(Exprs.integer(Symbol.Dividend, Wide), Symbol.Divisor);
    Exprs.Here.Integers[V] = Builder.CreateSExt(Builder.CreateFreeze(Computed), Wide);
  }
}

/// Buffers take stack only while the nest runs, so that a recursive function's frame stays small.
/// Returns the stack pointer to restore, if there are any.
static Value *emitBuffers(const Nest &N, ExprEmitter &Exprs) {
  constexpr unsigned VectorAlignment = 64;
  IRBuilder<> &Builder = Exprs.Builder;
  Value *Stack = nullptr;
  forEachLoop(N.Code, [&](const For &L) {
    forEachExpr(L, [&](const Expr *E) {
      if (E->Form != Expr::Buffer || Exprs.Here.Values.contains(E))
        return;
      Stack = Stack ? Stack : Builder.CreateStackSave();
      AllocaInst *Buffer = Builder.CreateAlloca(
          ArrayType::get(Builder.getInt8Ty(), N.Arrays[E->Detail].Size), nullptr, "nest.buffer");
      Buffer->setAlignment(Align(VectorAlignment));
      Exprs.Here.Values[E] = Buffer;
    });
  });
  return Stack;
}

void emitBeside(Loop &Root, Nest &N, const CostModel &Cost, FunctionAnalysisManager &FAM) {
  BasicBlock *Preheader = Root.getLoopPreheader(), *Deciding = decidingBlock(Root);
  BasicBlock *Exit =
      *find_if(successors(Deciding), [&](BasicBlock *BB) { return !Root.contains(BB); });
  Function &F = *Preheader->getParent();
  ScalarEvolution &SE = FAM.getResult<ScalarEvolutionAnalysis>(F);
  for (Loop *Original : Root.getLoopsInPreorder())
    addStringMetadataToLoop(Original, DoneAttribute, 1);

  IRBuilder<> Builder(Preheader->getTerminator());
  Builder.SetCurrentDebugLocation(Root.getStartLoc());
  ExprEmitter Exprs(N, Builder);
  emitSymbols(N, Exprs, SE);
  BasicBlock *Fallback = Preheader->splitBasicBlock(Preheader->getTerminator(), "nest.original");
  Preheader->getTerminator()->eraseFromParent();
  Builder.SetInsertPoint(Preheader);
  Value *Holds = emitCheck(N, Exprs);
  BasicBlock *Start = Exprs.newBlock("nest.start");
  Builder.CreateCondBr(Holds, Start, Fallback);

  Builder.SetInsertPoint(Start);
  Value *Stack = emitBuffers(N, Exprs);
  LoopEmitter(N, Cost, Exprs).emit(N.Code);
  if (Stack)
    Builder.CreateStackRestore(Stack);
  DenseMap<Value *, Value *> Results;
  for (auto [Original, Result] : N.Results)
    Results[Original] = Exprs.value(Result);
  for (PHINode &Phi : Exit->phis()) {
    Value *Original = Phi.getIncomingValueForBlock(Deciding);
    Phi.addIncoming(Results.lookup_or(Original, Original), Builder.GetInsertBlock());
  }
  Builder.CreateBr(Exit);
}

} // namespace sysu::nest
