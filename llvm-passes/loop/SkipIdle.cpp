// sysu-loop-skip: passes over the iterations that do nothing, a vector of them at a time.
//
//   for (i = 0; i < n; ++i)            for (i = 0; i + 16 < n; i += 16)
//     if (a[i] < least)         =>       if (any of a[i .. i + 15] < least)
//       least = a[i], at = i;              those 16 iterations, as they were;
//                                      the original, for the rest;
//
// The probe takes the loop's state as fixed. That is true up to the first iteration that does
// something, so it finds that one, and what it says of later ones does not matter. Nothing is
// reordered, so floats and ties come out as before. A loop that is never idle pays for one probe in
// 16 iterations.

#include "loop/Lanes.h"
#include "loop/LoopCopy.h"
#include "loop/LoopDriver.h"
#include "loop/LoopFacts.h"

#include "llvm/Analysis/Loads.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace sysu;

namespace {

constexpr unsigned Lanes = 16, MinVectorBits = 128, MaxSize = 48, MaxDepth = 8, MaxEffects = 6;

/// Subject is true, or false; or, for a minimum or maximum, differs from its operand Old.
struct Literal {
  Value *Subject;
  bool Holds = true;
  PHINode *Old = nullptr;
};
using Guard = SmallVector<Literal, 2>;

class Skipper {
public:
  Skipper(Loop &L, LoopContext &Ctx) : L(L), Ctx(&Ctx) {}

  bool analyse();
  void prepare();
  void rewrite();

private:
  struct Stream {
    const SCEVAddRecExpr *Sweep;
    bool Upward;
    Guard Mask;
    WeakTrackingVH First = nullptr;
  };

  bool isUnconditional(BasicBlock *BB) const { return Ctx->DT.dominates(BB, L.getLoopLatch()); }
  std::optional<Guard> guardOf(BasicBlock *BB) const;
  std::optional<Guard> guardOf(BasicBlock *From, BasicBlock *To) const;
  bool addEffect(std::optional<Guard> Needs);
  bool addChanges(PHINode &Phi, Value *Next, const std::optional<Guard> &Needs, unsigned Depth);
  bool usesPhi(Value *V, bool Counters, unsigned Depth = 0) const;
  bool canWiden(Value *V, unsigned Depth = 0);
  bool canWidenLoad(LoadInst &Load, unsigned Depth);

  Value *uniform(Value *V, IRBuilder<> &Builder);
  Value *widen(Value *V, IRBuilder<> &Builder);
  Value *widen(const Guard &Needs, IRBuilder<> &Builder);

  Loop &L;
  /// Null once the analyses are gone.
  LoopContext *Ctx;
  SmallDenseMap<PHINode *, ConstantInt *> Strides;
  SmallVector<PHINode *, 2> State;
  /// For each thing that an iteration may do, conditions without which it does not.
  SmallVector<Guard, 2> Effects;
  MapVector<LoadInst *, Stream> Streams;
  /// The values that are the same in all idle iterations.
  SmallPtrSet<Value *, 8> Uniform;
  WeakTrackingVH Backedges;

  /// For the probe: how many iterations lie before it, and its scalars and vectors.
  PHINode *Done = nullptr;
  SmallDenseMap<Value *, Value *> Scalar, Wide;
};

} // namespace

/// Exactly when \p BB runs, if the way to it has no join.
std::optional<Guard> Skipper::guardOf(BasicBlock *BB) const {
  if (isUnconditional(BB))
    return Guard();
  return BB->getSinglePredecessor() ? guardOf(BB->getSinglePredecessor(), BB) : std::nullopt;
}

std::optional<Guard> Skipper::guardOf(BasicBlock *From, BasicBlock *To) const {
  auto *Branch = dyn_cast<BranchInst>(From->getTerminator());
  std::optional<Guard> Needs = Branch ? guardOf(From) : std::nullopt;
  if (Needs && !From->getUniqueSuccessor())
    Needs->push_back({Branch->getCondition(), Branch->getSuccessor(0) == To});
  return Needs;
}

/// Whether \p V depends on a counter of the loop, or else on its state. True if it cannot tell.
bool Skipper::usesPhi(Value *V, bool Counters, unsigned Depth) const {
  if (L.isLoopInvariant(V))
    return false;
  if (auto *Phi = dyn_cast<PHINode>(V))
    return Phi->getParent() != L.getHeader() || Strides.contains(Phi) == Counters;
  return Depth == MaxDepth || any_of(cast<User>(V)->operand_values(), [&](Value *Operand) {
           return usesPhi(Operand, Counters, Depth + 1);
         });
}

/// The probe reads only what the loop will, whatever the iterations before that one do.
bool Skipper::canWidenLoad(LoadInst &Load, unsigned Depth) {
  const SCEVAddRecExpr *Sweep = Ctx->getSweep(Load, L);
  std::optional<Guard> Mask = guardOf(Load.getParent());
  if (!Sweep || !Mask || !Ctx->canExpand(Sweep->getStart(), L) ||
      !isPowerOf2_32(Load.getType()->getScalarSizeInBits()))
    return false;
  auto IsFixed = [&](const Literal &Test) {
    return !usesPhi(Test.Subject, /*Counters=*/false) && canWiden(Test.Subject, Depth + 1);
  };
  if (!Mask->empty() &&
      (hasSideEffects(L) || !all_of(*Mask, IsFixed) ||
       !Ctx->TTI.isLegalMaskedLoad(FixedVectorType::get(Load.getType(), Lanes), Load.getAlign(),
                                   Load.getPointerAddressSpace())))
    return false;
  Streams.insert({&Load, {Sweep, Ctx->SE.isKnownPositive(Sweep->getOperand(1)), *Mask}});
  return true;
}

bool Skipper::canWiden(Value *V, unsigned Depth) {
  auto *I = dyn_cast<Instruction>(V);
  if (L.isLoopInvariant(V) || is_contained(State, V)) {
    Uniform.insert(V);
    return fitsInLane(V->getType()) || (Depth > 0 && V->getType()->isPointerTy());
  }
  if (auto *Phi = dyn_cast<PHINode>(I))
    return Strides.contains(Phi) && fitsInLane(V->getType());
  if (Depth == MaxDepth)
    return false;
  auto CanWiden = [&](Value *Operand) { return canWiden(Operand, Depth + 1); };
  auto *Load = dyn_cast<LoadInst>(I);
  // The first iteration of the probe computes this too, as in `a[i] < a[best]`.
  if (!usesPhi(I, /*Counters=*/true) && I->getParent() == L.getHeader() && !hasSideEffects(L) &&
      (Load ? Load->isSimple() : isa<GetElementPtrInst, CastInst, BinaryOperator>(I)) &&
      all_of(I->operand_values(),
             [&](Value *In) { return CanWiden(In) && Uniform.contains(In); })) {
    Uniform.insert(I);
    return fitsInLane(I->getType()) || I->getType()->isPointerTy();
  }
  if (!fitsInLane(I->getType()))
    return false;
  if (Load)
    return canWidenLoad(*Load, Depth);
  return isLaneWise(*I) && !needsDivider(*I) && all_of(laneOperands(*I), [&](Value *Operand) {
           return fitsInLane(Operand->getType()) && CanWiden(Operand);
         });
}

/// A condition that the probe cannot compute is taken to hold.
bool Skipper::addEffect(std::optional<Guard> Needs) {
  if (!Needs || Effects.size() == MaxEffects)
    return false;
  erase_if(*Needs, [&](const Literal &Test) { return !canWiden(Test.Subject); });
  auto IsOpposite = [&](const Guard &Other) {
    return Other.size() == 1 && Needs->size() == 1 && Other[0].Subject == Needs->front().Subject &&
           Other[0].Holds != Needs->front().Holds;
  };
  if (any_of(Effects, IsOpposite))
    return false;
  Effects.push_back(*Needs);
  return any_of(*Needs, [&](const Literal &Test) { return !Uniform.contains(Test.Subject); });
}

/// Adds the ways in which \p Next, which is chosen only if \p Needs holds, may differ from \p Phi.
bool Skipper::addChanges(PHINode &Phi, Value *Next, const std::optional<Guard> &Needs,
                         unsigned Depth) {
  auto And = [&](const std::optional<Guard> &More) {
    Guard Both = Needs.value_or(Guard());
    append_range(Both, More.value_or(Guard()));
    return Both;
  };
  if (Next == &Phi)
    return true;
  if (Depth == MaxDepth || L.isLoopInvariant(Next))
    return addEffect(Needs);
  if (auto *Choice = dyn_cast<SelectInst>(Next))
    return addChanges(Phi, Choice->getTrueValue(), And(Guard{{Choice->getCondition(), true}}),
                      Depth + 1) &&
           addChanges(Phi, Choice->getFalseValue(), And(Guard{{Choice->getCondition(), false}}),
                      Depth + 1);
  if (auto *Extreme = dyn_cast<MinMaxIntrinsic>(Next);
      Extreme && is_contained(Extreme->args(), &Phi))
    return addEffect(And(Guard{{Extreme, true, &Phi}}));
  auto *Join = dyn_cast<PHINode>(Next);
  if (!Join || Join->getParent() == L.getHeader())
    return addEffect(Needs);
  return all_of(Join->blocks(), [&](BasicBlock *From) {
    return addChanges(Phi, Join->getIncomingValueForBlock(From),
                      And(guardOf(From, Join->getParent())), Depth + 1);
  });
}

bool Skipper::analyse() {
  auto IsPlain = [](Instruction &I) {
    return isGuaranteedToTransferExecutionToSuccessor(&I) && !I.isAtomic() && !I.isVolatile() &&
           !(isa<LoadInst>(I) && mustSuppressSpeculation(cast<LoadInst>(I)));
  };
  if (!L.isInnermost() || !exitingLatchBranch(L) || !L.getExitingBlock() || makesCalls(L) ||
      hasSingleElement(L.getHeader()->phis()) || (hasVectorizeTransformation(&L) & TM_Disable) ||
      vectorBits(*L.getHeader()->getParent(), Ctx->TTI) < MinVectorBits || !mayGrow(L) ||
      codeSize(L, Ctx->TTI) > MaxSize || hasIrreducibleFlow(L, Ctx->LI) ||
      !all_of(L.blocks(), [&](BasicBlock *BB) { return all_of(*BB, IsPlain); }))
    return false;
  for (PHINode &Phi : L.getHeader()->phis())
    if (ConstantInt *Stride = Ctx->getConstantStride(&Phi, L))
      Strides[&Phi] = Stride;
    else
      State.push_back(&Phi);
  for (PHINode *Phi : State)
    if (!addChanges(*Phi, nextOf(*Phi, L), std::nullopt, 0))
      return false;
  for (BasicBlock *BB : L.blocks())
    if (any_of(*BB, [](Instruction &I) { return I.mayHaveSideEffects(); }) &&
        !addEffect(guardOf(BB)))
      return false;
  if (Streams.empty() || !hasIrregularState(L, *Ctx))
    return false;
  const SCEV *Count = Ctx->SE.getBackedgeTakenCount(&L);
  unsigned Bound = Ctx->SE.getSmallConstantMaxTripCount(&L);
  return Ctx->canExpand(Count, L) && Count->getType()->getIntegerBitWidth() <= 64 &&
         (Bound == 0 || Bound > 4 * Lanes);
}

void Skipper::prepare() {
  Backedges = Ctx->expand(Ctx->SE.getBackedgeTakenCount(&L), L);
  for (Stream &S : make_second_range(Streams))
    S.First = Ctx->expand(S.Sweep->getStart(), L);
  Ctx = nullptr;
}

Value *Skipper::uniform(Value *V, IRBuilder<> &Builder) {
  if (Value *Known = Scalar.lookup(V); Known || L.isLoopInvariant(V))
    return Known ? Known : V;
  Instruction *Copy = cast<Instruction>(V)->clone();
  for (Use &Operand : Copy->operands())
    Operand = uniform(Operand, Builder);
  return Scalar[V] = Builder.Insert(Copy);
}

Value *Skipper::widen(Value *V, IRBuilder<> &Builder) {
  if (Value *Known = Wide.lookup(V))
    return Known;
  Value *Result = nullptr;
  if (Uniform.contains(V)) {
    Result = Builder.CreateVectorSplat(Lanes, uniform(V, Builder));
  } else if (auto *Phi = dyn_cast<PHINode>(V)) {
    Result = emitSequence(advance(startOf(*Phi, L), *Strides[Phi], Done, Builder),
                          Strides[Phi]->getValue(), Lanes, Builder);
  } else if (auto *Load = dyn_cast<LoadInst>(V)) {
    const Stream &S = Streams.find(Load)->second;
    Value *Mask = S.Mask.empty() ? nullptr : widen(S.Mask, Builder);
    Result = loadLanes(*Load, lowestLane(*Load, S.First, Done, S.Upward, Lanes, Builder), S.Upward,
                       Lanes, Mask, Builder);
  } else {
    Result = widenInstruction(
        *cast<Instruction>(V), Lanes, [&](Value *Operand) { return widen(Operand, Builder); },
        Builder);
  }
  return Wide[V] = Result;
}

Value *Skipper::widen(const Guard &Needs, IRBuilder<> &Builder) {
  Value *All = nullptr;
  for (const Literal &Test : Needs) {
    Value *Each = widen(Test.Subject, Builder);
    if (Test.Old)
      Each = Builder.CreateICmpNE(Each, widen(Test.Old, Builder));
    else if (!Test.Holds)
      Each = Builder.CreateNot(Each);
    All = All ? Builder.CreateLogicalAnd(All, Each) : Each;
  }
  return Builder.CreateFreeze(All);
}

void Skipper::rewrite() {
  markAsFallback(L);
  LLVMContext &Context = L.getHeader()->getContext();
  BranchInst *Backedge = exitingLatchBranch(L);
  LoopCopy Busy = LoopCopy::version(L, ConstantInt::getTrue(Context));
  BasicBlock *Rest = L.getLoopPreheader(), *Entry = Rest->getSinglePredecessor();
  BasicBlock *Latch = Busy[Backedge]->getParent();
  auto *Probe = BasicBlock::Create(Context, "probe", Entry->getParent(), Busy.entry());
  auto *Next = BasicBlock::Create(Context, "probe.next", Entry->getParent(), Rest);

  // The original always runs the last iteration, so the loop's results need no merging.
  auto *Start = cast<BranchInst>(Entry->getTerminator());
  IRBuilder<> Builder(Start);
  Builder.SetCurrentDebugLocation(L.getStartLoc());
  Value *Probed = Builder.CreateAnd(
      Builder.CreateZExt(Builder.CreateFreeze(Backedges), Builder.getInt64Ty()), -uint64_t(Lanes));
  Start->setCondition(Builder.CreateIsNotNull(Probed));
  Start->setSuccessor(0, Probe);

  auto Merge = [&](BasicBlock *Join, Value *A, BasicBlock *FromA, Value *B, BasicBlock *FromB) {
    PHINode *Phi = PHINode::Create(A->getType(), 2, "", Join->begin());
    Phi->addIncoming(A, FromA);
    Phi->addIncoming(B ? B : Phi, FromB);
    return Phi;
  };
  Done = Merge(Probe, Builder.getInt64(0), Entry, nullptr, Next);
  for (PHINode *Phi : State)
    Scalar[Phi] = Merge(Probe, startOf(*Phi, L), Entry, nullptr, Next);
  Builder.SetInsertPoint(Probe);
  SmallVector<Value *> Masks;
  for (const Guard &Needs : Effects)
    Masks.push_back(widen(Needs, Builder));
  Builder.CreateCondBr(Builder.CreateOrReduce(Builder.CreateOr(Masks)), Busy.entry(), Next);

  Builder.SetInsertPoint(Next);
  Value *Further = Builder.CreateNUWAdd(Done, Builder.getInt64(Lanes));
  Done->setIncomingValueForBlock(Next, Further);
  Builder.CreateCondBr(Builder.CreateICmpNE(Further, Probed), Probe, Rest)
      ->copyMetadata(*Backedge, LLVMContext::MD_dbg);

  for (PHINode &Phi : L.getHeader()->phis()) {
    Value *First = startOf(Phi, L), *Now = Scalar.lookup(&Phi), *Resumed = nullptr;
    if (ConstantInt *Stride = Strides.lookup(&Phi)) {
      Builder.SetInsertPoint(Busy.entry()->getTerminator());
      Now = advance(First, *Stride, Done, Builder);
      Builder.SetInsertPoint(Rest->getTerminator());
      Resumed = advance(First, *Stride, Probed, Builder);
    } else {
      PHINode *After = Merge(Next, Now, Probe, Busy[nextOf(Phi, L)], Latch);
      cast<PHINode>(Now)->setIncomingValueForBlock(Next, After);
      Resumed = Merge(Rest, First, Entry, After, Next);
    }
    Busy[&Phi]->setIncomingValueForBlock(Busy.entry(), Now);
    Phi.setIncomingValueForBlock(Rest, Resumed);
  }

  PHINode *Left = Merge(Busy[L.getHeader()], Builder.getInt32(Lanes), Busy.entry(), nullptr, Latch);
  Builder.SetInsertPoint(Busy[Backedge]);
  Value *Fewer = Builder.CreateNUWSub(Left, Builder.getInt32(1));
  Left->setIncomingValueForBlock(Latch, Fewer);
  redirectBackedge(L, Busy, Builder.CreateIsNotNull(Fewer), Next);
}

static LoopRewrite planSkipping(Loop &L, LoopContext &Ctx) {
  Skipper S(L, Ctx);
  if (!S.analyse())
    return nullptr;
  S.prepare();
  Ctx.report(L, "Skips",
             "tests " + Twine(Lanes) + " iterations at a time for one that does anything");
  return [S = std::move(S)]() mutable { S.rewrite(); };
}

namespace sysu {
PreservedAnalyses runLoopSkip(Function &F, FunctionAnalysisManager &AM) {
  return reshapeLoops(F, AM, "sysu-loop-skip", planSkipping);
}
} // namespace sysu
