// sysu-loop-batch: runs an inner loop for many outer iterations at once, one in each vector lane.
//
//   for (i = 0; i < n; ++i) {          for (i = 0; i < n; ++i) {
//     x = f(i);                          if (i % lanes == 0) {
//     while (!done(x))          =>         v = f(i, i + 1, ...);
//       x = step(x);                       while (many are not done) v = done(v) ? v : step(v);
//     use(x);                            }
//   }                                    x = v[i % lanes];
//                                        while (!done(x)) x = step(x);
//                                        use(x);
//                                      }
//
// It suits loops whose length depends on their data: orbits, escape times, digits. The vector loop
// only advances the state, never through an iteration that exits; the original finishes each lane.
// The inner loop must be pure arithmetic on values that follow from the outer loop's counters. If
// it turns out to be very short, a plain copy of the nest takes over.

#include "loop/Accumulator.h"
#include "loop/Lanes.h"
#include "loop/LoopCopy.h"
#include "loop/LoopFacts.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;
using namespace sysu;

namespace {

constexpr unsigned MinVectorBits = 256, MaxVectorBits = 512;
constexpr unsigned MaxValues = 64, MaxState = 6, MaxOuterSize = 200, MinInnerIterations = 16;
/// A lane that never ends must not keep the iterations before it from their effects.
constexpr unsigned MaxSteps = 1 << 16;

/// A batch of fewer steps than this loses time; the nest gives up after losing that many in all.
constexpr int PayingSteps = 4, Patience = 256;

class Batch {
public:
  Batch(Loop &Outer, Loop &Inner) : Outer(Outer), Inner(Inner) {}

  bool analyse(LoopContext &Ctx);
  void rewrite(Value *Backedges);

  unsigned iterations() const { return Groups * Lanes; }

private:
  /// The lanes of one register, after a step.
  struct Group {
    Value *Running;
    /// For each inner phi, its value in the first iteration that the lane has not run.
    SmallVector<Value *, 4> Reached;
  };

  bool canWiden(Value *V, LoopContext &Ctx);
  bool canMaskBlock(BasicBlock *BB, LoopContext &Ctx);
  bool canMaskEdges(BasicBlock *From, LoopContext &Ctx);

  Value *widen(Value *V, IRBuilder<> &Builder);
  Value *maskOfBlock(BasicBlock *BB, IRBuilder<> &Builder);
  Value *maskOfEdge(BasicBlock *From, BasicBlock *To, IRBuilder<> &Builder);
  Group emitGroup(unsigned FirstLane, Value *IterationsLeft, BasicBlock *Setup, BasicBlock *Body);
  SmallVector<Group, 4> emitVectorLoop(Value *IterationsLeft, BasicBlock *Setup, BasicBlock *Body,
                                       BasicBlock *Done);

  void giveUpIfShort(BasicBlock *Done, BasicBlock *Rest, const LoopCopy &Plain);
  void resumeFromLanes(ArrayRef<Group> Results, Value *Lane, BasicBlock *Done);

  Loop &Outer, &Inner;
  SmallVector<PHINode *> OuterPhis;
  PHINode *Steps = nullptr;
  SmallVector<Loop::Edge> Exits;
  /// The inner phis that are sums: their lanes count from zero.
  SmallPtrSet<PHINode *, 2> Sums;
  /// The blocks that run in each iteration of their loop that does not exit.
  SmallPtrSet<BasicBlock *, 8> Unconditional;
  SmallMapVector<Value *, ConstantInt *, 2> Strides;
  SmallSetVector<Value *, 16> Checked;
  unsigned WidestBits = 32, Lanes = 0, Groups = 0;
  /// For the group being emitted: vectors of values, and masks of blocks.
  SmallDenseMap<Value *, Value *> Wide;
};

} // namespace

bool Batch::canMaskEdges(BasicBlock *From, LoopContext &Ctx) {
  auto *Branch = dyn_cast<BranchInst>(From->getTerminator());
  return Branch && canMaskBlock(From, Ctx) &&
         (Branch->isUnconditional() || canWiden(Branch->getCondition(), Ctx));
}

bool Batch::canMaskBlock(BasicBlock *BB, LoopContext &Ctx) {
  Loop *L = Ctx.LI.getLoopFor(BB);
  if (L != &Outer && L != &Inner)
    return false;
  if (Ctx.DT.dominates(BB, L->getLoopLatch()))
    Unconditional.insert(BB);
  return Unconditional.contains(BB) || !Checked.insert(BB) ||
         all_of(predecessors(BB), [&](BasicBlock *From) { return canMaskEdges(From, Ctx); });
}

bool Batch::canWiden(Value *V, LoopContext &Ctx) {
  if (!fitsInLane(V->getType()) || Checked.size() > MaxValues)
    return false;
  if (!Checked.insert(V) || Outer.isLoopInvariant(V))
    return true;
  auto *I = cast<Instruction>(V);
  if (Inner.contains(I))
    WidestBits = std::max(WidestBits, I->getType()->getScalarSizeInBits());
  auto CanWiden = [&](Value *Operand) { return canWiden(Operand, Ctx); };
  auto *Phi = dyn_cast<PHINode>(I);
  if (!Phi)
    return isLaneWise(*I) && all_of(laneOperands(*I), CanWiden);
  if (Phi->getParent() == Outer.getHeader())
    return (Strides[Phi] = Ctx.getConstantStride(Phi, Outer));
  if (Phi->getParent() == Inner.getHeader())
    return Phi->getType()->getScalarSizeInBits() >= 8 &&
           isPowerOf2_32(Phi->getType()->getScalarSizeInBits()) &&
           (Sums.contains(Phi) || CanWiden(startOf(*Phi, Inner))) && CanWiden(nextOf(*Phi, Inner));
  return all_of(Phi->incoming_values(), CanWiden) &&
         all_of(Phi->blocks(), [&](BasicBlock *From) { return canMaskEdges(From, Ctx); });
}

bool Batch::analyse(LoopContext &Ctx) {
  unsigned Bits = std::min(MaxVectorBits, vectorBits(*Outer.getHeader()->getParent(), Ctx.TTI));
  auto Phis = Inner.getHeader()->phis();
  if (Bits < MinVectorBits || !Inner.isInnermost() || !Inner.isLoopSimplifyForm() ||
      hasSideEffects(Inner) || hasDisableAllTransformsHint(&Inner) || range_size(Phis) > MaxState ||
      (hasVectorizeTransformation(&Inner) & TM_Disable) || hasIrreducibleFlow(Outer, Ctx.LI) ||
      !isa<SCEVCouldNotCompute>(Ctx.SE.getBackedgeTakenCount(&Inner)))
    return false;
  if (unsigned Bound = Ctx.SE.getSmallConstantMaxTripCount(&Inner);
      Bound && Bound < MinInnerIterations)
    return false;
  for (PHINode &Phi : Phis)
    if (Accumulator::match(Phi, Inner))
      Sums.insert(&Phi);
  Inner.getExitEdges(Exits);
  if (Exits.empty() || !canMaskBlock(Inner.getLoopPreheader(), Ctx) ||
      !all_of(Phis, [&](PHINode &Phi) { return canWiden(&Phi, Ctx); }) ||
      !all_of(Exits, [&](Loop::Edge Exit) { return canMaskEdges(Exit.first, Ctx); }))
    return false;
  Lanes = bit_floor(Bits / WidestBits);
  // Several groups hide the latency of a step, where there are registers for them.
  Groups =
      Ctx.TTI.getNumberOfRegisters(Ctx.TTI.getRegisterClassForType(/*Vector=*/true)) > 16 ? 4 : 2;
  unsigned OuterBound = Ctx.SE.getSmallConstantMaxTripCount(&Outer);
  return !Strides.empty() && (OuterBound == 0 || OuterBound >= iterations() / 2);
}

Value *Batch::maskOfEdge(BasicBlock *From, BasicBlock *To, IRBuilder<> &Builder) {
  Value *Mask = maskOfBlock(From, Builder);
  if (From->getUniqueSuccessor())
    return Mask;
  auto *Branch = cast<BranchInst>(From->getTerminator());
  Value *Condition = widen(Branch->getCondition(), Builder);
  if (Branch->getSuccessor(0) != To)
    Condition = Builder.CreateNot(Condition);
  return Unconditional.contains(From) ? Condition : Builder.CreateLogicalAnd(Mask, Condition);
}

Value *Batch::maskOfBlock(BasicBlock *BB, IRBuilder<> &Builder) {
  if (Unconditional.contains(BB))
    return Builder.CreateVectorSplat(Lanes, Builder.getTrue());
  if (Value *Known = Wide.lookup(BB))
    return Known;
  SmallVector<Value *> Edges;
  for (BasicBlock *From : predecessors(BB))
    Edges.push_back(maskOfEdge(From, BB, Builder));
  return Wide[BB] = Builder.CreateOr(Edges);
}

Value *Batch::widen(Value *V, IRBuilder<> &Builder) {
  if (Value *Known = Wide.lookup(V))
    return Known;
  Value *Result = nullptr;
  if (Outer.isLoopInvariant(V)) {
    Result = Builder.CreateVectorSplat(Lanes, V);
  } else if (auto *Merge = dyn_cast<PHINode>(V)) {
    for (auto [Incoming, From] : zip(Merge->incoming_values(), Merge->blocks())) {
      Value *Choice = widen(Incoming, Builder);
      Result = Result ? Builder.CreateSelect(maskOfEdge(From, Merge->getParent(), Builder), Choice,
                                             Result)
                      : Choice;
    }
  } else {
    Result = widenInstruction(
        *cast<Instruction>(V), Lanes, [&](Value *Operand) { return widen(Operand, Builder); },
        Builder);
  }
  return Wide[V] = Result;
}

Batch::Group Batch::emitGroup(unsigned FirstLane, Value *IterationsLeft, BasicBlock *Setup,
                              BasicBlock *Body) {
  IRBuilder<> Before(Setup->getTerminator()), Builder(Body->getTerminator());
  Wide.clear();
  for (auto [Counter, Stride] : Strides)
    Wide[Counter] =
        emitSequence(Before.CreateAdd(Counter, Before.getInt(Stride->getValue() * FirstLane)),
                     Stride->getValue(), Lanes, Before);
  for (Value *V : Checked)
    if (!isa<BasicBlock>(V) && Inner.isLoopInvariant(V))
      widen(V, Before);
  auto NewPhi = [&](Value *Initial) {
    PHINode *Phi = PHINode::Create(Initial->getType(), 2, "", Body->begin());
    Phi->addIncoming(Initial, Setup);
    return Phi;
  };
  for (PHINode &Phi : Inner.getHeader()->phis())
    Wide[&Phi] = NewPhi(Sums.contains(&Phi)
                            ? Constant::getNullValue(FixedVectorType::get(Phi.getType(), Lanes))
                            : widen(startOf(Phi, Inner), Before));

  Value *Exists =
      Before.CreateICmpULE(emitSequence(Before.getInt32(FirstLane), APInt(32, 1), Lanes, Before),
                           Before.CreateVectorSplat(Lanes, IterationsLeft));
  PHINode *WasRunning = NewPhi(
      Before.CreateAnd(Exists, Before.CreateFreeze(maskOfBlock(Inner.getLoopPreheader(), Before))));
  Group Result{WasRunning, {}};
  for (auto [From, To] : Exits)
    Result.Running =
        Builder.CreateLogicalAnd(Result.Running, Builder.CreateNot(maskOfEdge(From, To, Builder)));
  WasRunning->addIncoming(Result.Running, Body);

  // A lane that has stopped goes on computing, so that no step waits for the exit tests before it.
  for (PHINode &Phi : Inner.getHeader()->phis()) {
    auto *State = cast<PHINode>(Wide[&Phi]);
    PHINode *Kept = Sums.contains(&Phi) ? State : NewPhi(State->getIncomingValue(0));
    Value *Next = widen(nextOf(Phi, Inner), Builder);
    Result.Reached.push_back(Builder.CreateSelect(Result.Running, Next, Kept));
    Kept->addIncoming(Result.Reached.back(), Body);
    if (Kept != State)
      State->addIncoming(Next, Body);
  }
  return Result;
}

SmallVector<Batch::Group, 4> Batch::emitVectorLoop(Value *IterationsLeft, BasicBlock *Setup,
                                                   BasicBlock *Body, BasicBlock *Done) {
  SmallVector<Group, 4> All;
  IRBuilder<> Builder(Body->getTerminator());
  Type *Int = Builder.getInt32Ty();
  Steps = Builder.CreatePHI(Int, 2, "steps");
  for (unsigned FirstLane = 0; FirstLane < iterations(); FirstLane += Lanes)
    All.push_back(emitGroup(FirstLane, IterationsLeft, Setup, Body));

  // The last few are finished faster by the scalar loop.
  Value *Running = Builder.CreateOr(map_to_vector(All, [](const Group &G) { return G.Running; }));
  Value *Bits = Builder.CreateZExt(
      Builder.CreateBitCast(Builder.CreateFreeze(Running), Builder.getIntNTy(Lanes)), Int);
  Value *IsBusy = Builder.CreateICmpUGT(Builder.CreateUnaryIntrinsic(Intrinsic::ctpop, Bits),
                                        Builder.getInt32(std::max(Lanes / 4, 1U)));
  Value *NextSteps = Builder.CreateAdd(Steps, Builder.getInt32(1));
  Steps->addIncoming(Builder.getInt32(0), Setup);
  Steps->addIncoming(NextSteps, Body);
  branchOn(*Body,
           Builder.CreateAnd(IsBusy, Builder.CreateICmpNE(NextSteps, Builder.getInt32(MaxSteps))),
           Body, Done);
  return All;
}

void Batch::resumeFromLanes(ArrayRef<Group> Results, Value *Lane, BasicBlock *Done) {
  Function &F = *Done->getParent();
  IRBuilder<> Builder(Inner.getLoopPreheader()->getTerminator());
  IRBuilder<> Store(Done->getTerminator());
  for (auto [Index, Phi] : enumerate(Inner.getHeader()->phis())) {
    AllocaInst *Buffer = IRBuilder<>(&F.getEntryBlock().front())
                             .CreateAlloca(ArrayType::get(Phi.getType(), iterations()));
    for (auto [Number, G] : enumerate(Results))
      Store.CreateAlignedStore(
          G.Reached[Index], Store.CreateConstInBoundsGEP1_32(Phi.getType(), Buffer, Number * Lanes),
          F.getDataLayout().getABITypeAlign(Phi.getType()));
    Value *Start =
        Builder.CreateLoad(Phi.getType(), Builder.CreateInBoundsGEP(Phi.getType(), Buffer, Lane));
    if (Sums.contains(&Phi))
      Start = Builder.CreateAdd(startOf(Phi, Inner), Start);
    Phi.setIncomingValueForBlock(Inner.getLoopPreheader(), Start);
  }
}

void Batch::giveUpIfShort(BasicBlock *Done, BasicBlock *Rest, const LoopCopy &Plain) {
  IRBuilder<> Builder(Done->getTerminator());
  SSAUpdater Credit;
  Credit.Initialize(Builder.getInt32Ty(), "credit");
  auto *Left = Builder.Insert(BinaryOperator::CreateAdd(
      Steps, Builder.CreateSub(Steps, Builder.getInt32(PayingSteps - 1))));
  Credit.AddAvailableValue(Plain.entry()->getSinglePredecessor(), Builder.getInt32(Patience));
  Credit.AddAvailableValue(
      Done, Builder.CreateBinaryIntrinsic(Intrinsic::smin, Left, Builder.getInt32(Patience)));
  Left->setOperand(0, Credit.GetValueInMiddleOfBlock(Done));

  BasicBlock *Handover = Plain.entry(), *Guard = Handover->getSinglePredecessor();
  branchOn(*Done, Builder.CreateIsNotNeg(Left), Rest, Handover);
  for (PHINode *Phi : OuterPhis) {
    PHINode *Current = PHINode::Create(Phi->getType(), 2, "", Handover->begin());
    Current->addIncoming(PoisonValue::get(Phi->getType()), Guard);
    Current->addIncoming(Phi, Done);
    Plain[Phi]->setIncomingValueForBlock(Handover, Current);
  }
}

void Batch::rewrite(Value *Backedges) {
  addStringMetadataToLoop(&Inner, "llvm.loop.isvectorized", 1);
  append_range(OuterPhis, make_pointer_range(Outer.getHeader()->phis()));
  LoopCopy Plain = LoopCopy::version(Outer, ConstantInt::getFalse(Backedges->getContext()));
  BasicBlock *Header = Outer.getHeader(), *Entry = Outer.getLoopPreheader();
  Function &F = *Header->getParent();
  auto NewBlock = [&](const char *Name, BasicBlock *Next) {
    auto *BB = BasicBlock::Create(F.getContext(), Name, &F, Header->getNextNode());
    BranchInst::Create(Next ? Next : BB, BB)->setDebugLoc(Inner.getStartLoc());
    return BB;
  };
  IRBuilder<> Builder(Header, Header->begin());
  PHINode *Iteration = Builder.CreatePHI(Builder.getInt64Ty(), 2, "iteration");
  Builder.SetInsertPoint(Outer.getLoopLatch()->getTerminator());
  Iteration->addIncoming(Builder.getInt64(0), Entry);
  Iteration->addIncoming(Builder.CreateAdd(Iteration, Builder.getInt64(1)), Outer.getLoopLatch());

  // The masks are read off the outer loop's branches, so its header is split last.
  BasicBlock *Done = NewBlock("batch.done", nullptr);
  BasicBlock *Body = NewBlock("batch.step", Done), *Setup = NewBlock("batch", Body);
  Builder.SetInsertPoint(Setup->getTerminator());

  Value *Last = Builder.CreateZExt(Builder.CreateFreeze(Backedges), Builder.getInt64Ty());
  Value *Left = Builder.CreateBinaryIntrinsic(Intrinsic::umin, Builder.CreateSub(Last, Iteration),
                                              Builder.getInt64(iterations()));
  auto Results = emitVectorLoop(Builder.CreateTrunc(Left, Builder.getInt32Ty()), Setup, Body, Done);

  BasicBlock *Rest = Header->splitBasicBlock(Header->getFirstNonPHIIt());
  Builder.SetInsertPoint(Header->getTerminator());
  Value *Lane = Builder.CreateAnd(Iteration, iterations() - 1, "lane");
  branchOn(*Header, Builder.CreateIsNull(Lane), Setup, Rest);
  Done->getTerminator()->setSuccessor(0, Rest);
  resumeFromLanes(Results, Lane, Done);
  giveUpIfShort(Done, Rest, Plain);
}

static LoopRewrite planBatch(Loop &Outer, LoopContext &Ctx) {
  if (Outer.isInnermost() || !mayGrow(Outer) || codeSize(Outer, Ctx.TTI) > MaxOuterSize)
    return nullptr;
  for (Loop *Inner : Outer) {
    Batch B(Outer, *Inner);
    if (!B.analyse(Ctx))
      continue;
    const SCEV *Backedges = Ctx.SE.getBackedgeTakenCount(&Outer);
    if (!Ctx.canExpand(Backedges, Outer) || Backedges->getType()->getIntegerBitWidth() > 64)
      return nullptr;
    Ctx.report(*Inner, "Batched",
               "runs for " + Twine(B.iterations()) + " outer iterations at a time");
    return [B = std::move(B), Count = Ctx.expand(Backedges, Outer)]() mutable { B.rewrite(Count); };
  }
  return nullptr;
}

namespace sysu {
PreservedAnalyses runLoopBatch(Function &F, FunctionAnalysisManager &AM) {
  return reshapeLoops(F, AM, "sysu-loop-batch", planBatch);
}
} // namespace sysu
