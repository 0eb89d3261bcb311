// sysu-loop-batch: runs an inner loop for many outer iterations at once, one in each vector lane.
//
//   for (i = 0; i < n; ++i) {          for (i = 0; i < n; ++i) {
//     x = f(i);                          if (i % lanes == 0) {
//     while (!done(x))          =>         v = f(i, i + 1, ...);
//       x = step(x);                       while (enough lanes are not done) v = done(v) ? v : step(v);
//     use(x);                            }
//   }                                    x = v[i % lanes];
//                                        while (!done(x)) x = step(x);
//                                        use(x);
//                                      }
//
// It suits loops whose length depends on their data: orbits, escape times, digits. The vector loop
// only advances the state, never through an iteration that exits; the original finishes each lane.
// The inner loop must be pure arithmetic on values that follow from the outer loop's counters.

#include "loop/Accumulator.h"
#include "loop/Lanes.h"
#include "loop/LoopCopy.h"
#include "loop/LoopFacts.h"

#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace sysu;

namespace {

constexpr unsigned MinVectorBits = 256, MinLanes = 8, MaxLanes = 64;
constexpr unsigned MaxValues = 64, MaxState = 6, MaxOuterBlocks = 64, MinInnerIterations = 16;
/// A lane that never ends must not keep the iterations before it from their effects.
constexpr unsigned MaxSteps = 1 << 16;

class Batch {
public:
  Batch(Loop &Outer, Loop &Inner) : Outer(Outer), Inner(Inner) {}

  bool analyse(LoopContext &Ctx);
  void rewrite(Value *Backedges);

  unsigned Lanes = 0;

private:
  bool canWiden(Value *V, LoopContext &Ctx);
  bool canMaskBlock(BasicBlock *BB, LoopContext &Ctx);
  bool canMaskEdges(BasicBlock *From, LoopContext &Ctx);

  Value *widen(Value *V, IRBuilder<> &Builder);
  Value *maskOfBlock(BasicBlock *BB, IRBuilder<> &Builder);
  Value *maskOfEdge(BasicBlock *From, BasicBlock *To, IRBuilder<> &Builder);
  Value *emitWantedLanes(Value *IterationsLeft, IRBuilder<> &Builder);
  SmallVector<Value *> emitVectorLoop(BasicBlock *Setup, BasicBlock *Body, BasicBlock *Done,
                                      Value *Wanted);

  Loop &Outer, &Inner;
  SmallVector<Loop::Edge> Exits;
  /// The inner phis that are sums: their lanes count from zero.
  SmallPtrSet<PHINode *, 2> Sums;
  /// The blocks that run in each iteration of their loop that does not exit.
  SmallPtrSet<BasicBlock *, 8> Unconditional;
  SmallDenseMap<Value *, ConstantInt *> Strides;
  SmallSetVector<Value *, 16> Checked;
  unsigned WidestBits = 32;
  /// Vectors of values, and masks of blocks.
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
    return Phi->getType()->getScalarSizeInBits() >= 8 && isPowerOf2_32(Phi->getType()->getScalarSizeInBits()) && (Sums.contains(Phi) || CanWiden(startOf(*Phi, Inner))) && CanWiden(nextOf(*Phi, Inner));
  return all_of(Phi->incoming_values(), CanWiden) &&
         all_of(Phi->blocks(), [&](BasicBlock *From) { return canMaskEdges(From, Ctx); });
}

bool Batch::analyse(LoopContext &Ctx) {
  unsigned Bits = vectorBits(*Outer.getHeader()->getParent(), Ctx.TTI);
  auto Phis = Inner.getHeader()->phis();
  if (Bits < MinVectorBits || !Inner.isInnermost() || !Inner.isLoopSimplifyForm() ||
      hasSideEffects(Inner) || !mayGrow(Inner) || range_size(Phis) > MaxState ||
      (hasVectorizeTransformation(&Inner) & TM_Disable) || hasIrreducibleFlow(Outer, Ctx.LI) ||
      !isa<SCEVCouldNotCompute>(Ctx.SE.getBackedgeTakenCount(&Inner)))
    return false;
  if (unsigned Bound = Ctx.SE.getSmallConstantMaxTripCount(&Inner); Bound && Bound < MinInnerIterations)
    return false;
  for (PHINode &Phi : Phis)
    if (Accumulator::match(Phi, Inner))
      Sums.insert(&Phi);
  Inner.getExitEdges(Exits);
  if (Exits.empty() || !canMaskBlock(Inner.getLoopPreheader(), Ctx) ||
      !all_of(Phis, [&](PHINode &Phi) { return canWiden(&Phi, Ctx); }) ||
      !all_of(Exits, [&](Loop::Edge Exit) { return canMaskEdges(Exit.first, Ctx); }))
    return false;
  // Several registers for each value hide the latency of a step, where there are enough of them.
  Lanes = std::min(MaxLanes, bit_floor((Bits > MinVectorBits ? 4 : 2) * Bits / WidestBits));
  unsigned OuterBound = Ctx.SE.getSmallConstantMaxTripCount(&Outer);
  return !Strides.empty() && Lanes >= MinLanes && (OuterBound == 0 || OuterBound >= Lanes / 2);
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
  if (ConstantInt *Stride = Strides.lookup(V)) {
    Result = emitSequence(V, Stride->getValue(), Lanes, Builder);
  } else if (Outer.isLoopInvariant(V)) {
    Result = Builder.CreateVectorSplat(Lanes, V);
  } else if (auto *Merge = dyn_cast<PHINode>(V)) {
    for (auto [Incoming, From] : zip(Merge->incoming_values(), Merge->blocks())) {
      Value *Choice = widen(Incoming, Builder);
      Result = Result ? Builder.CreateSelect(maskOfEdge(From, Merge->getParent(), Builder), Choice, Result)
                      : Choice;
    }
  } else {
    Result = widenInstruction(*cast<Instruction>(V), Lanes,
                              [&](Value *Operand) { return widen(Operand, Builder); }, Builder);
  }
  return Wide[V] = Result;
}

/// One bit for each lane whose outer iteration exists and enters the inner loop.
Value *Batch::emitWantedLanes(Value *IterationsLeft, IRBuilder<> &Builder) {
  Type *BitsTy = Builder.getIntNTy(Lanes);
  Value *Missing = Builder.CreateBinaryIntrinsic(Intrinsic::usub_sat, Builder.getInt64(Lanes - 1), IterationsLeft);
  Value *Existing = Builder.CreateLShr(Constant::getAllOnesValue(BitsTy), Builder.CreateTrunc(Missing, BitsTy));
  Value *Entering = Builder.CreateFreeze(maskOfBlock(Inner.getLoopPreheader(), Builder));
  return Builder.CreateAnd(Existing, Builder.CreateBitCast(Entering, BitsTy));
}

/// Returns the state that the lanes have reached. One that would exit keeps its state, and so would
/// exit again in every later step.
SmallVector<Value *> Batch::emitVectorLoop(BasicBlock *Setup, BasicBlock *Body, BasicBlock *Done,
                                           Value *Wanted) {
  IRBuilder<> Before(Setup->getTerminator()), Builder(Body->getTerminator());
  Builder.SetCurrentDebugLocation(Inner.getStartLoc());
  for (Value *V : Checked)
    if (!isa<BasicBlock>(V) && Inner.isLoopInvariant(V))
      widen(V, Before);
  PHINode *Steps = Builder.CreatePHI(Builder.getInt32Ty(), 2, "steps");
  for (PHINode &Phi : Inner.getHeader()->phis()) {
    PHINode *State = Builder.CreatePHI(FixedVectorType::get(Phi.getType(), Lanes), 2, Phi.getName());
    State->addIncoming(Sums.contains(&Phi) ? Constant::getNullValue(State->getType())
                                           : widen(startOf(Phi, Inner), Before),
                       Setup);
    Wide[&Phi] = State;
  }
  SmallVector<Value *> ExitMasks, Reached;
  for (auto [From, To] : Exits)
    ExitMasks.push_back(Builder.CreateFreeze(maskOfEdge(From, To, Builder)));
  Value *Stays = Builder.CreateNot(Builder.CreateOr(ExitMasks));
  for (PHINode &Phi : Inner.getHeader()->phis()) {
    Value *Next = widen(nextOf(Phi, Inner), Builder);
    Reached.push_back(Builder.CreateSelect(Stays, Next, Wide[&Phi]));
    cast<PHINode>(Wide[&Phi])->addIncoming(Reached.back(), Body);
  }

  Value *NextSteps = Builder.CreateAdd(Steps, Builder.getInt32(1));
  Steps->addIncoming(Builder.getInt32(0), Setup);
  Steps->addIncoming(NextSteps, Body);
  Value *Busy = Builder.CreateUnaryIntrinsic(
      Intrinsic::ctpop, Builder.CreateAnd(Builder.CreateBitCast(Stays, Wanted->getType()), Wanted));
  Value *IsWorthIt = Builder.CreateICmpUGT(Busy, ConstantInt::get(Busy->getType(), Lanes / 16 + 1));
  branchOn(*Body, Builder.CreateAnd(IsWorthIt, Builder.CreateICmpNE(NextSteps, Builder.getInt32(MaxSteps))),
           Body, Done);
  return Reached;
}

void Batch::rewrite(Value *Backedges) {
  BasicBlock *Header = Outer.getHeader(), *Entry = Outer.getLoopPreheader();
  Function &F = *Header->getParent();
  auto NewBlock = [&](const char *Name, BasicBlock *Next) {
    auto *BB = BasicBlock::Create(F.getContext(), Name, &F, Header->getNextNode());
    BranchInst::Create(Next ? Next : BB, BB);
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
  Builder.SetCurrentDebugLocation(Inner.getStartLoc());
  
  Value *Last = Builder.CreateZExt(Builder.CreateFreeze(Backedges), Builder.getInt64Ty());
  SmallVector<Value *> Reached =
      emitVectorLoop(Setup, Body, Done, emitWantedLanes(Builder.CreateSub(Last, Iteration), Builder));

  BasicBlock *Rest = Header->splitBasicBlock(Header->getFirstNonPHIIt());
  Builder.SetInsertPoint(Header->getTerminator());
  Value *Lane = Builder.CreateAnd(Iteration, Lanes - 1, "lane");
  branchOn(*Header, Builder.CreateIsNull(Lane), Setup, Rest);
  Done->getTerminator()->setSuccessor(0, Rest);

  Builder.SetInsertPoint(Inner.getLoopPreheader()->getTerminator());
  for (auto [Phi, Vector] : zip(Inner.getHeader()->phis(), Reached)) {
    Align Alignment = F.getDataLayout().getPrefTypeAlign(Phi.getType());
    AllocaInst *Buffer = IRBuilder<>(&F.getEntryBlock().front()).CreateAlloca(ArrayType::get(Phi.getType(), Lanes));
    IRBuilder<>(Done->getTerminator()).CreateAlignedStore(Vector, Buffer, Alignment);
    Value *Start = Builder.CreateLoad(Phi.getType(), Builder.CreateInBoundsGEP(Phi.getType(), Buffer, Lane));
    if (Sums.contains(&Phi))
      Start = Builder.CreateAdd(startOf(Phi, Inner), Start);
    Phi.setIncomingValueForBlock(Inner.getLoopPreheader(), Start);
  }
}

static LoopRewrite planBatch(Loop &Outer, LoopContext &Ctx) {
  if (Outer.getNumBlocks() > MaxOuterBlocks || Outer.getExitingBlock() != Outer.getLoopLatch() ||
      hasDisableAllTransformsHint(&Outer))
    return nullptr;
  for (Loop *Inner : Outer) {
    Batch B(Outer, *Inner);
    if (!B.analyse(Ctx))
      continue;
    const SCEV *Backedges = Ctx.SE.getBackedgeTakenCount(&Outer);
    if (!Ctx.canExpand(Backedges, Outer) || Backedges->getType()->getIntegerBitWidth() > 64)
      return nullptr;
    Ctx.report(*Inner, "Batched", "runs for " + Twine(B.Lanes) + " outer iterations at a time");
    return [B = std::move(B), Count = Ctx.expand(Backedges, Outer)]() mutable { B.rewrite(Count); };
  }
  return nullptr;
}

namespace sysu {
PreservedAnalyses runLoopBatch(Function &F, FunctionAnalysisManager &AM) {
  return reshapeLoops(F, AM, "sysu-loop-batch", planBatch);
}
} // namespace sysu
