// sysu-loop-search: vectorises a loop that reads until it finds something.
//
//   for (; i < n; ++i)                  a few iterations as they were;
//     if (a[i] < x) break;        =>    while (a whole vector is left and readable, with no match)
//                                         i += lanes;
//                                       the original, from the first match on;
//
// The vector loop only skips iterations that do nothing; the original decides how the loop ends. It
// reads no byte outside the object. Short searches end in the first iterations and pay nothing.

#include "loop/Lanes.h"
#include "loop/LoopCopy.h"
#include "loop/LoopFacts.h"
#include "loop/ReadableRange.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace sysu;

namespace {

constexpr unsigned ScalarIterations = 4, MaxSize = 32, MinLanes = 4, MaxLanes = 32;

class Search {
public:
  explicit Search(Loop &L) : L(L) {}

  bool analyse(LoopContext &Ctx);
  void prepare(LoopContext &Ctx);
  void rewrite();

  unsigned Lanes = 0;

private:
  struct Stream {
    bool Upward;
    ReadableRange Range;
    /// The address that the last scalar iteration read.
    Value *Last = nullptr;
  };

  bool analyseExits(LoopContext &Ctx);
  bool canWiden(Value *V, LoopContext &Ctx);
  bool analyseLoad(LoadInst &Load, LoopContext &Ctx);
  Value *advance(PHINode &Phi, Value *Iterations, IRBuilder<> &Builder) const;
  Value *widen(Value *V, Value *Index, IRBuilder<> &Builder);
  Value *widenLoad(LoadInst &Load, Value *Index, IRBuilder<> &Builder);
  Value *emitSkippable(IRBuilder<> &Builder) const;
  Value *emitMatches(Value *Index, IRBuilder<> &Builder);

  Loop &L;
  Type *IndexTy = nullptr;
  unsigned WidestBits = 8;
  /// The exits that depend on what is read.
  SmallVector<BranchInst *, 2> Tests;
  /// For each other exit, the iteration that takes it.
  SmallVector<const SCEV *, 2> ExitCounts;
  SmallVector<WeakTrackingVH, 2> Limits;
  SmallDenseMap<PHINode *, ConstantInt *> Strides;
  MapVector<LoadInst *, Stream> Streams;
  SmallPtrSet<Value *, 16> Checked;
  SmallDenseMap<Value *, Value *> Wide;
};

} // namespace

bool Search::analyseLoad(LoadInst &Load, LoopContext &Ctx) {
  const SCEVAddRecExpr *Address = Ctx.getSweep(Load, L);
  if (!Address || !isPowerOf2_32(Load.getType()->getScalarSizeInBits()))
    return false;
  bool Upward = Ctx.SE.isKnownPositive(Address->getOperand(1));
  std::optional<ReadableRange> Range = ReadableRange::find(Load, Upward, L, Ctx);
  if (Range)
    Streams.insert({&Load, {Upward, *Range}});
  else
    Ctx.reportMissed(L, "UnknownExtent", "a search stays scalar: memory ahead may not exist");
  return Range.has_value();
}

bool Search::canWiden(Value *V, LoopContext &Ctx) {
  Type *Ty = V->getType();
  if (!fitsInLane(Ty))
    return false;
  if (L.isLoopInvariant(V) || !Checked.insert(V).second)
    return true;
  WidestBits = std::max(WidestBits, Ty->getScalarSizeInBits());
  auto *I = cast<Instruction>(V);
  if (auto *Phi = dyn_cast<PHINode>(I))
    return Strides.contains(Phi);
  if (auto *Load = dyn_cast<LoadInst>(I))
    return analyseLoad(*Load, Ctx);
  return isLaneWise(*I) &&
         all_of(laneOperands(*I), [&](Value *Operand) { return canWiden(Operand, Ctx); });
}

bool Search::analyseExits(LoopContext &Ctx) {
  for (BasicBlock *BB : L.blocks()) {
    auto *Branch = dyn_cast<BranchInst>(BB->getTerminator());
    if (!Branch || (Branch->isConditional() && !L.isLoopExiting(BB)))
      return false;
    if (Branch->isUnconditional())
      continue;
    const SCEV *Count = Ctx.SE.getExitCount(&L, BB);
    if (!Ctx.canExpand(Count, L))
      Tests.push_back(Branch);
    else if (Count->getType()->getIntegerBitWidth() <= IndexTy->getIntegerBitWidth())
      ExitCounts.push_back(Ctx.SE.getNoopOrZeroExtend(Count, IndexTy));
    else
      return false;
  }
  return all_of(Tests, [&](BranchInst *Test) { return canWiden(Test->getCondition(), Ctx); });
}

bool Search::analyse(LoopContext &Ctx) {
  if (!L.isInnermost() || hasSideEffects(L) || !mayGrow(L) || codeSize(L, Ctx.TTI) > MaxSize ||
      (hasVectorizeTransformation(&L) & TM_Disable))
    return false;
  IndexTy = Ctx.DL.getIntPtrType(L.getHeader()->getContext());
  for (PHINode &Phi : L.getHeader()->phis())
    if (!(Strides[&Phi] = Ctx.getConstantStride(&Phi, L)))
      return false;
  if (!analyseExits(Ctx) || Streams.empty())
    return false;
  unsigned RegisterBits = vectorBits(*L.getHeader()->getParent(), Ctx.TTI);
  Lanes = std::min(MaxLanes, bit_floor(2 * RegisterBits / WidestBits));
  unsigned Bound = Ctx.SE.getSmallConstantMaxTripCount(&L);
  return Lanes >= MinLanes && (Bound == 0 || Bound >= 2 * Lanes);
}

void Search::prepare(LoopContext &Ctx) {
  for (const SCEV *Count : ExitCounts)
    Limits.push_back(Ctx.expand(Count, L));
  for (Stream &S : make_second_range(Streams))
    S.Range.prepare(L, Ctx);
}

/// The value of \p Phi that many iterations after the loop is entered.
Value *Search::advance(PHINode &Phi, Value *Iterations, IRBuilder<> &Builder) const {
  ConstantInt *Stride = Strides.lookup(&Phi);
  Value *Distance =
      Builder.CreateMul(Builder.CreateZExtOrTrunc(Iterations, Stride->getType()), Stride);
  return Phi.getType()->isPointerTy() ? Builder.CreatePtrAdd(startOf(Phi, L), Distance)
                                      : Builder.CreateAdd(startOf(Phi, L), Distance);
}

Value *Search::widenLoad(LoadInst &Load, Value *Index, IRBuilder<> &Builder) {
  const Stream &S = Streams.find(&Load)->second;
  Value *Offset = Builder.CreateAdd(Index, ConstantInt::get(IndexTy, S.Upward ? 1 : Lanes));
  Value *Lowest =
      Builder.CreateGEP(Load.getType(), S.Last, S.Upward ? Offset : Builder.CreateNeg(Offset));
  Value *Elements = Builder.CreateAlignedLoad(
      FixedVectorType::get(Load.getType(), Lanes), Lowest,
      commonAlignment(Load.getAlign(), Load.getType()->getScalarSizeInBits() / 8));
  return S.Upward ? Elements : Builder.CreateVectorReverse(Elements);
}

/// The values of \p V in the iterations from \p Index on.
Value *Search::widen(Value *V, Value *Index, IRBuilder<> &Builder) {
  if (Value *Known = Wide.lookup(V))
    return Known;

  Value *Result = nullptr;
  if (L.isLoopInvariant(V)) {
    Result = Builder.CreateVectorSplat(Lanes, V);
  } else if (auto *Load = dyn_cast<LoadInst>(V)) {
    Result = widenLoad(*Load, Index, Builder);
  } else if (auto *Phi = dyn_cast<PHINode>(V)) {
    Result = emitSequence(advance(*Phi, Index, Builder), Strides[Phi]->getValue(), Lanes, Builder);
  } else {
    Result = widenInstruction(
        *cast<Instruction>(V), Lanes,
        [&](Value *Operand) { return widen(Operand, Index, Builder); }, Builder);
  }
  return Wide[V] = Result;
}

/// One bit for each lane that would leave the loop. Those after the first may be anything.
Value *Search::emitMatches(Value *Index, IRBuilder<> &Builder) {
  SmallVector<Value *> Masks;
  for (BranchInst *Test : Tests) {
    Builder.SetCurrentDebugLocation(Test->getDebugLoc());
    Value *Mask = widen(Test->getCondition(), Index, Builder);
    Masks.push_back(
        Builder.CreateFreeze(L.contains(Test->getSuccessor(0)) ? Builder.CreateNot(Mask) : Mask));
  }
  return Builder.CreateBitCast(Builder.CreateOr(Masks), Builder.getIntNTy(Lanes));
}

/// How many iterations, in whole vectors, can be read and take no counted exit.
Value *Search::emitSkippable(IRBuilder<> &Builder) const {
  Value *Count = Constant::getAllOnesValue(IndexTy);
  auto AtMost = [&](Value *Limit) {
    Count = Builder.CreateBinaryIntrinsic(Intrinsic::umin, Count, Limit);
  };
  for (const Stream &S : make_second_range(Streams))
    AtMost(S.Range.emitElementsAfter(S.Last, Builder));
  for (Value *Limit : Limits)
    AtMost(Builder.CreateSub(Limit, ConstantInt::get(IndexTy, ScalarIterations)));
  return Builder.CreateAnd(Count, ConstantInt::getSigned(IndexTy, -int64_t(Lanes)));
}

void Search::rewrite() {
  for (unsigned Done = 0; Done < ScalarIterations; ++Done) {
    LoopCopy Copy = LoopCopy::peel(L);
    for (auto &[Load, S] : Streams)
      S.Last = Copy[Load->getPointerOperand()];
  }
  BasicBlock *Setup = splitPreheader(L), *Probe = splitPreheader(L), *Next = splitPreheader(L);
  BasicBlock *Found = splitPreheader(L), *Resume = L.getLoopPreheader();
  Value *Zero = ConstantInt::get(IndexTy, 0);

  IRBuilder<> Builder(Setup->getTerminator());
  Value *Skippable = emitSkippable(Builder);
  branchOn(*Setup, Builder.CreateIsNotNull(Skippable), Probe, Resume);

  Builder.SetInsertPoint(Probe->getTerminator());
  PHINode *Index = Builder.CreatePHI(IndexTy, 2, "skipped");
  Value *Matches = emitMatches(Index, Builder);
  branchOn(*Probe, Builder.CreateIsNotNull(Matches), Found, Next);

  Builder.SetInsertPoint(Next->getTerminator());
  Value *Further = Builder.CreateNUWAdd(Index, ConstantInt::get(IndexTy, Lanes));
  Index->addIncoming(Zero, Setup);
  Index->addIncoming(Further, Next);
  branchOn(*Next, Builder.CreateICmpNE(Further, Skippable), Probe, Resume);

  Builder.SetInsertPoint(Found->getTerminator());

  Value *Lane = Builder.CreateBinaryIntrinsic(Intrinsic::cttz, Matches, Builder.getTrue());
  Value *AtMatch = Builder.CreateNUWAdd(Index, Builder.CreateZExt(Lane, IndexTy));

  Builder.SetInsertPoint(Resume->getTerminator());
  PHINode *Skipped = Builder.CreatePHI(IndexTy, 3, "skipped");
  Skipped->addIncoming(Zero, Setup);
  Skipped->addIncoming(Skippable, Next);
  Skipped->addIncoming(AtMatch, Found);
  for (PHINode &Phi : L.getHeader()->phis())
    Phi.setIncomingValueForBlock(Resume, advance(Phi, Skipped, Builder));
  markAsFallback(L);
  Next->getTerminator()->copyMetadata(*L.getLoopLatch()->getTerminator(), LLVMContext::MD_loop);
}

static LoopRewrite planSearch(Loop &L, LoopContext &Ctx) {
  Search S(L);
  if (!S.analyse(Ctx))
    return nullptr;
  S.prepare(Ctx);
  Ctx.report(L, "Vectorised", "a search tests " + Twine(S.Lanes) + " elements at a time");
  return [S = std::move(S)]() mutable { S.rewrite(); };
}

namespace sysu {
PreservedAnalyses runLoopSearch(Function &F, FunctionAnalysisManager &AM) {
  return reshapeLoops(F, AM, "sysu-loop-search", planSearch);
}
} // namespace sysu
