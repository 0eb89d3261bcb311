// sysu-loop-unroll-full replaces a loop of few iterations with that many copies of its body.
// sysu-loop-unroll runs a small loop several iterations at a time, with one test for all:
//
//   do B; while (++i < n);    =>    while (more than 4 are left) { B; B; B; B; i += 4; }
//                                   do B; while (++i < n);
//
// The original always runs the last iteration, so the loop's results need no merging.

#include "loop/LoopCopy.h"
#include "loop/LoopFacts.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace sysu;

constexpr unsigned MaxFullSize = 160, MaxRequestedSize = 16384, MaxFullIterations = 128;
/// When only a bound on the iterations is known, every copy keeps its test.
constexpr unsigned MaxBoundedIterations = 4;
constexpr unsigned MaxUnrolledSize = 72, MinFactor = 4, MaxFactor = 8;

/// The size of one copy of the body, less what becomes constant once the iteration is known.
static unsigned sizeOfCopy(Loop &L, LoopContext &Ctx) {
  SmallPtrSet<const Value *, 16> Folded;
  auto IsConstant = [&](Value *V) { return isa<Constant, BasicBlock>(V) || Folded.contains(V); };
  for (PHINode &Phi : L.getHeader()->phis())
    if (auto *Step = dyn_cast<BinaryOperator>(nextOf(Phi, L));
        Step && isa<Constant>(startOf(Phi, L)) && Step->getOperand(0) == &Phi &&
        isa<Constant>(Step->getOperand(1)))
      Folded.insert(&Phi);
  unsigned Size = 0;
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB) {
      auto *Table = isa<LoadInst>(I)
                        ? dyn_cast<GlobalVariable>(getUnderlyingObject(I.getOperand(0)))
                        : nullptr;
      bool IsPure =
          !isa<PHINode>(I) && (!I.mayReadOrWriteMemory() || (Table && Table->isConstant()));
      if (IsPure && all_of(I.operands(), IsConstant))
        Folded.insert(&I);
      else if (!isa<GetElementPtrInst>(I) || !all_of(drop_begin(I.operands()), IsConstant))
        Size += Ctx.TTI.getInstructionCost(&I, TargetTransformInfo::TCK_CodeSize) != 0;
    }
  return std::max(Size, 1U);
}

/// Peels \p Count iterations, in which the exit \p NotTaken (if any) is known not to be taken.
static void peelIterations(Loop &L, unsigned Count, BranchInst *NotTaken) {
  for (unsigned Done = 0; Done < Count; ++Done) {
    LoopCopy Copy = LoopCopy::peel(L);
    if (NotTaken)
      decideExit(*Copy[NotTaken], *NotTaken, L, /*Stay=*/true);
  }
}

/// A look at the text alone: the loop starts from a constant and is tested against one.
static bool countsToConstant(const Loop &L, const BranchInst &Test) {
  auto *Compare = dyn_cast<ICmpInst>(Test.getCondition());
  return Compare && isa<ConstantInt>(Compare->getOperand(1)) &&
         any_of(L.getHeader()->phis(),
                [&](PHINode &Phi) { return isa<ConstantInt>(startOf(Phi, L)); });
}

static LoopRewrite planFullUnrolling(Loop &L, LoopContext &Ctx) {
  BranchInst *Test = exitingLatchBranch(L);
  TransformationMode Hint = hasUnrollTransformation(&L);
  if (!Test || (Hint != TM_ForcedByUser && isCallBound(L, Ctx.DT) && !countsToConstant(L, *Test)))
    return nullptr;
  unsigned Iterations = Ctx.SE.getSmallConstantMaxTripCount(&L);
  if (Iterations == 0)
    return nullptr;
  bool IsExact = Ctx.SE.getSmallConstantTripCount(&L, Test->getParent()) == Iterations;
  if (Iterations > 1) {
    bool IsRequested = Hint == TM_ForcedByUser && IsExact &&
                       !getOptionalIntLoopAttribute(&L, "llvm.loop.unroll.count");
    if ((Hint & TM_Disable) || !mayGrow(L) ||
        (!IsRequested &&
         (!L.isInnermost() || Iterations > (IsExact ? MaxFullIterations : MaxBoundedIterations))))
      return nullptr;
    unsigned Limit = IsRequested ? MaxRequestedSize : makesCalls(L) ? MaxFullSize / 2 : MaxFullSize;
    if (uint64_t(Iterations) * sizeOfCopy(L, Ctx) > Limit) {
      Ctx.reportMissed(L, "TooLarge", "not unrolled fully: the copies would be too large");
      return nullptr;
    }
  }
  Ctx.report(L, "UnrolledFully", "unrolled all " + Twine(Iterations) + " iterations");
  return [&L, Iterations, IsExact, Test] {
    peelIterations(L, Iterations - 1, IsExact ? Test : nullptr);
    decideExit(*Test, *Test, L, /*Stay=*/false);
    Test->setMetadata(LLVMContext::MD_loop, nullptr);
  };
}

static void unroll(Loop &L, unsigned Factor, Value *Backedges) {
  addStringMetadataToLoop(&L, "llvm.loop.unroll.disable", 1);
  BranchInst *Test = exitingLatchBranch(L);
  BasicBlock *Entry = splitPreheader(L), *Top = L.getLoopPreheader();
  IRBuilder<> Builder(Entry->getTerminator());
  Value *Groups = Builder.CreateUDiv(Builder.CreateFreeze(Backedges),
                                     ConstantInt::get(Backedges->getType(), Factor), "groups");
  Value *HasGroups = Builder.CreateIsNotNull(Groups);

  Builder.SetInsertPoint(Top->getTerminator());
  PHINode *Left = Builder.CreatePHI(Groups->getType(), 2, "groups.left");
  SmallVector<PHINode *> State;
  for (PHINode &Phi : L.getHeader()->phis()) {
    State.push_back(Builder.CreatePHI(Phi.getType(), 2, Phi.getName()));
    State.back()->addIncoming(startOf(Phi, L), Entry);
    Phi.setIncomingValueForBlock(Top, State.back());
  }
  peelIterations(L, Factor, Test);

  BasicBlock *Bottom = splitPreheader(L), *Rest = L.getLoopPreheader();
  Builder.SetInsertPoint(Bottom->getTerminator());
  Builder.SetCurrentDebugLocation(Test->getDebugLoc());
  Value *Fewer = Builder.CreateNUWSub(Left, ConstantInt::get(Left->getType(), 1));
  Left->addIncoming(Groups, Entry);
  Left->addIncoming(Fewer, Bottom);
  branchOn(*Bottom, Builder.CreateIsNotNull(Fewer), Top, Rest);
  Bottom->getTerminator()->copyMetadata(*Test, LLVMContext::MD_loop);
  branchOn(*Entry, HasGroups, Top, Rest);

  Builder.SetInsertPoint(Rest->getTerminator());
  for (auto [Phi, Carried] : zip(L.getHeader()->phis(), State)) {
    PHINode *Resumed = Builder.CreatePHI(Phi.getType(), 2, Phi.getName());
    Resumed->addIncoming(Carried->getIncomingValue(0), Entry);
    Resumed->addIncoming(startOf(Phi, L), Bottom);
    Carried->addIncoming(startOf(Phi, L), Bottom);
    Phi.setIncomingValueForBlock(Rest, Resumed);
  }
}

static unsigned chooseFactor(Loop &L, LoopContext &Ctx) {
  unsigned Size = std::max(codeSize(L, Ctx.TTI), 1U);
  if (std::optional<int> Requested = getOptionalIntLoopAttribute(&L, "llvm.loop.unroll.count"))
    return std::min<unsigned>(*Requested, MaxRequestedSize / Size);
  TargetTransformInfo::UnrollingPreferences Target{};
  Ctx.TTI.getUnrollingPreferences(&L, Ctx.SE, Target, &Ctx.ORE);
  if (!Target.Runtime || !L.getExitingBlock() || makesCalls(L) ||
      getBooleanLoopAttribute(&L, "llvm.loop.unroll.runtime.disable"))
    return 1;
  unsigned Factor = std::min(MaxFactor, std::min(MaxUnrolledSize, Target.PartialThreshold) / Size);
  if (unsigned Bound = Ctx.SE.getSmallConstantMaxTripCount(&L))
    Factor = std::min(Factor, Bound / 4);
  return Factor < MinFactor ? 1 : bit_floor(Factor);
}

static LoopRewrite planUnrolling(Loop &L, LoopContext &Ctx) {
  if (!L.isInnermost() || !exitingLatchBranch(L) || (hasUnrollTransformation(&L) & TM_Disable) ||
      !mayGrow(L))
    return nullptr;
  unsigned Factor = chooseFactor(L, Ctx);
  if (Factor < 2)
    return nullptr;
  const SCEV *Backedges = Ctx.SE.getExitCount(&L, L.getLoopLatch());
  if (!Ctx.canExpand(Backedges, L) ||
      !isUIntN(Backedges->getType()->getIntegerBitWidth(), Factor)) {
    Ctx.reportMissed(L, "UnknownCount", "not unrolled: the number of iterations is unknown");
    return nullptr;
  }
  Ctx.report(L, "Unrolled", "unrolled by " + Twine(Factor));
  return [&L, Factor, Count = Ctx.expand(Backedges, L)] { unroll(L, Factor, Count); };
}

namespace sysu {
PreservedAnalyses runFullUnroll(Function &F, FunctionAnalysisManager &AM) {
  return reshapeLoops(F, AM, "sysu-loop-unroll-full", planFullUnrolling);
}

PreservedAnalyses runLoopUnroll(Function &F, FunctionAnalysisManager &AM) {
  return reshapeLoops(F, AM, "sysu-loop-unroll", planUnrolling);
}
} // namespace sysu
