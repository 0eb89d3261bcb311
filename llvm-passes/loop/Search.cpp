// sysu-loop-search: vectorises a loop that reads until it finds something.
//
//   for (; i < n; ++i)                  a few iterations as they were;
//     if (a[i] < x) break;        =>    while (a whole vector is left and readable, with no match)
//                                         i += lanes;
//                                       the original, from the first match on;
//
// The vector loop takes only iterations that do not exit; the original decides how the loop ends.
// It reads no byte outside the object. Short searches end in the first iterations and pay nothing.
// A search may divide instead of reading, as trial division does; and it may make one store that it
// never reads back, as an insertion does.

#include "loop/Lanes.h"
#include "loop/LoopCopy.h"
#include "loop/LoopFacts.h"
#include "loop/LoopMemory.h"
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
    bool MayMeetStore = false;
  };

  bool analyseExits(LoopContext &Ctx);
  bool canWiden(Value *V, LoopContext &Ctx);
  bool analyseLoad(LoadInst &Load, LoopContext &Ctx);
  bool analyseStore(LoopContext &Ctx);
  Value *advance(PHINode &Phi, Value *Iterations, IRBuilder<> &Builder) const;
  Value *lowestLane(Instruction &Access, Value *Last, bool Upward, Value *Index,
                    IRBuilder<> &Builder) const;
  Value *widen(Value *V, Value *Index, IRBuilder<> &Builder);
  Value *emitReadsBack(const Stream &S, IRBuilder<> &Builder) const;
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
  bool Divides = false;
  StoreInst *Store = nullptr;
  bool StoresUpward = false;
  Value *LastStored = nullptr;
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
  Divides |= needsDivider(*I);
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

/// Each load must be apart from the store, or keep a distance from it that can be checked.
bool Search::analyseStore(LoopContext &Ctx) {
  const SCEVAddRecExpr *To = Ctx.getSweep(*Store, L);
  Type *Ty = getLoadStoreType(Store);
  if (!To || !isPowerOf2_32(Ty->getScalarSizeInBits()) || !canWiden(Store->getValueOperand(), Ctx))
    return false;
  StoresUpward = Ctx.SE.isKnownPositive(To->getOperand(1));
  LoopMemory Memory(L, Ctx.AA);
  for (auto &[Load, S] : Streams) {
    S.MayMeetStore = Memory.mayClobber(*Load);
    if (S.MayMeetStore && (Load->getType() != Ty || S.Upward != StoresUpward))
      return false;
  }
  return Store->getPointerAddressSpace() == 0;
}

bool Search::analyse(LoopContext &Ctx) {
  if (!L.isInnermost() || L.getNumBlocks() > MaxSize)
    return false;
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB)
      if (I.mayHaveSideEffects() && !isa<AssumeInst, NoAliasScopeDeclInst>(I) &&
          (Store || !(Store = dyn_cast<StoreInst>(&I))))
        return false;
  if (!mayGrow(L) || codeSize(L, Ctx.TTI) > MaxSize ||
      (hasVectorizeTransformation(&L) & TM_Disable))
    return false;
  IndexTy = Ctx.DL.getIntPtrType(L.getHeader()->getContext());
  for (PHINode &Phi : L.getHeader()->phis())
    if (!(Strides[&Phi] = Ctx.getConstantStride(&Phi, L)))
      return false;
  if (!analyseExits(Ctx) || (Streams.empty() && !Divides) || (Store && !analyseStore(Ctx)))
    return false;
  unsigned RegisterBits = vectorBits(*L.getHeader()->getParent(), Ctx.TTI);
  Lanes = std::min(MaxLanes, bit_floor(2 * RegisterBits / (Divides ? 64 : WidestBits)));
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
  return sysu::advance(startOf(Phi, L), *Strides.lookup(&Phi), Iterations, Builder);
}

Value *Search::lowestLane(Instruction &Access, Value *Last, bool Upward, Value *Index,
                          IRBuilder<> &Builder) const {
  Value *SinceLast = Builder.CreateAdd(Index, ConstantInt::get(IndexTy, 1));
  return sysu::lowestLane(Access, Last, SinceLast, Upward, Lanes, Builder);
}

/// The values of \p V in the iterations from \p Index on.
Value *Search::widen(Value *V, Value *Index, IRBuilder<> &Builder) {
  if (Value *Known = Wide.lookup(V))
    return Known;

  Value *Result = nullptr;
  if (L.isLoopInvariant(V)) {
    Result = Builder.CreateVectorSplat(Lanes, V);
  } else if (auto *Load = dyn_cast<LoadInst>(V)) {
    const Stream &S = Streams.find(Load)->second;
    Value *Lowest = lowestLane(*Load, S.Last, S.Upward, Index, Builder);
    Result = loadLanes(*Load, Lowest, S.Upward, Lanes, /*Mask=*/nullptr, Builder);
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

/// Whether the store is less than a vector ahead of \p S. A vector's loads all precede its stores.
Value *Search::emitReadsBack(const Stream &S, IRBuilder<> &Builder) const {
  uint64_t Size = getLoadStoreType(Store)->getScalarSizeInBits() / 8;
  Value *To = Builder.CreatePtrToInt(LastStored, IndexTy),
        *From = Builder.CreatePtrToInt(S.Last, IndexTy);
  Value *Lead = S.Upward ? Builder.CreateSub(To, From) : Builder.CreateSub(From, To);
  return Builder.CreateICmpULT(Builder.CreateAdd(Lead, ConstantInt::get(IndexTy, Size - 1)),
                               ConstantInt::get(IndexTy, (Lanes + 1) * Size - 1));
}

/// How many iterations, in whole vectors, can be read and take no counted exit.
Value *Search::emitSkippable(IRBuilder<> &Builder) const {
  Value *Count = Constant::getAllOnesValue(IndexTy);
  auto AtMost = [&](Value *Limit) {
    Count = Builder.CreateBinaryIntrinsic(Intrinsic::umin, Count, Limit);
  };
  for (const Stream &S : make_second_range(Streams)) {
    AtMost(S.Range.emitElementsAfter(S.Last, Builder));
    if (S.MayMeetStore)
      Count = Builder.CreateSelect(emitReadsBack(S, Builder), ConstantInt::get(IndexTy, 0), Count);
  }
  for (Value *Limit : Limits)
    AtMost(Builder.CreateSub(Limit, ConstantInt::get(IndexTy, ScalarIterations)));
  return Builder.CreateAnd(Count, ConstantInt::getSigned(IndexTy, -int64_t(Lanes)));
}

void Search::rewrite() {
  for (unsigned Done = 0; Done < ScalarIterations; ++Done) {
    LoopCopy Copy = LoopCopy::peel(L);
    for (auto &[Load, S] : Streams)
      S.Last = Copy[Load->getPointerOperand()];
    LastStored = Store ? Copy[Store->getPointerOperand()] : nullptr;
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
  if (Store) {
    Value *Elements = widen(Store->getValueOperand(), Index, Builder);
    Value *Lowest = lowestLane(*Store, LastStored, StoresUpward, Index, Builder);
    storeLanes(*Store, Elements, Lowest, StoresUpward, Builder);
  }
  Value *Further = Builder.CreateNUWAdd(Index, ConstantInt::get(IndexTy, Lanes));
  Index->addIncoming(Zero, Setup);
  Index->addIncoming(Further, Next);
  branchOn(*Next, Builder.CreateICmpNE(Further, Skippable), Probe, Resume);

  // The stores of a vector that has a match are left to the original.
  Builder.SetInsertPoint(Found->getTerminator());
  Value *Lane = Builder.CreateBinaryIntrinsic(Intrinsic::cttz, Matches, Builder.getTrue());
  Value *AtMatch = Store ? Index : Builder.CreateNUWAdd(Index, Builder.CreateZExt(Lane, IndexTy));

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
