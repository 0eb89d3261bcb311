// sysu-vectorise and sysu-slp: run LLVM's loop and straight-line vectorisers on the functions
// where a quick look finds work for them. Most functions have none, and the vectorisers take long
// to find that out. sysu-keep-scalar turns the loop vectoriser away from loops that it would slow.

#include "Remarks.h"
#include "loop/LoopDriver.h"
#include "loop/LoopFacts.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Vectorize/LoopVectorize.h"
#include "llvm/Transforms/Vectorize/SLPVectorizer.h"

using namespace llvm;
using namespace sysu;

/// The straight-line vectoriser's time grows at least with the square of a block's length.
constexpr unsigned MaxBlockLength = 1500;

/// Whether \p BB does the same thing to several elements of one object, or to several floats.
static bool hasLikeOperations(BasicBlock &BB) {
  constexpr unsigned Enough = 4;
  SmallDenseMap<std::tuple<const Value *, Type *, unsigned>, unsigned, 16> Weights;
  auto Weigh = [&](const Value *Address, Value *Data, unsigned Opcode, unsigned Weight) {
    const Value *Object = Address ? getUnderlyingObject(Address) : nullptr;
    return (Weights[{Object, Data->getType(), Opcode}] += Weight) >= Enough;
  };
  auto Computes = [](Value *V) {
    return isa<BinaryOperator, UnaryOperator, CastInst, SelectInst, IntrinsicInst>(V);
  };
  return any_of(BB, [&](Instruction &I) {
    if (auto *Store = dyn_cast<StoreInst>(&I)) {
      Value *Data = Store->getValueOperand();
      return !isa<Constant>(Data) && Weigh(Store->getPointerOperand(), Data, Data->getValueID(),
                                           Computes(Data) ? Enough / 2 : 1);
    }
    if (auto *Load = dyn_cast<LoadInst>(&I))
      return Load->hasOneUse() && Computes(Load->user_back()) &&
             Weigh(Load->getPointerOperand(), Load, 0, 1);
    return isa<BinaryOperator>(I) && I.getType()->isFloatingPointTy() &&
           Weigh(nullptr, &I, I.getOpcode(), 1);
  });
}

/// A loop that only fills places a variable stride apart, as a sieve does. A scatter is no faster
/// than its stores, and the trip count takes a division.
static bool keepScalar(Loop &L, LoopContext &Ctx) {
  if (L.getNumBlocks() != 1 || hasVectorizeTransformation(&L) != TM_Unspecified)
    return false;
  auto IsStridedFill = [&](Instruction &I) {
    auto *Store = dyn_cast<StoreInst>(&I);
    const SCEVAddRecExpr *Address = Store && L.isLoopInvariant(Store->getValueOperand())
                                        ? Ctx.getAffine(Store->getPointerOperand(), L)
                                        : nullptr;
    return Address && !isa<SCEVConstant>(Address->getOperand(1));
  };
  auto Accesses =
      make_filter_range(*L.getHeader(), [](Instruction &I) { return I.mayReadOrWriteMemory(); });
  if (!hasSingleElement(Accesses) || !IsStridedFill(*Accesses.begin()))
    return false;
  markAsFallback(L);
  Ctx.report(L, "Scalar", "kept a strided fill scalar");
  return true;
}

namespace sysu {

PreservedAnalyses runKeepScalar(Function &F, FunctionAnalysisManager &AM) {
  return editLoops(F, AM, "sysu-keep-scalar", keepScalar);
}

PreservedAnalyses runVectorise(Function &F, FunctionAnalysisManager &AM) {
  auto IsCandidate = [&](Loop *L) {
    return hasVectorizeTransformation(L) == TM_ForcedByUser ||
           (L->isInnermost() && L->getExitingBlock() &&
            !isCallBound(*L, AM.getResult<DominatorTreeAnalysis>(F)));
  };
  auto Loops = AM.getResult<LoopAnalysis>(F).getLoopsInPreorder();
  if (none_of(Loops, IsCandidate))
    return PreservedAnalyses::all();
  // A loop that a computed jump enters can have no canonical form. When LLVM 22 is asked for
  // remarks it analyses such a loop all the same, and crashes.
  auto IsComputedJump = [](BasicBlock *BB) {
    return isa<IndirectBrInst, CallBrInst>(BB->getTerminator());
  };
  for (Loop *L : Loops)
    if (any_of(predecessors(L->getHeader()), IsComputedJump))
      addStringMetadataToLoop(L, "llvm.loop.vectorize.enable", 0);
  return LoopVectorizePass().run(F, AM);
}

PreservedAnalyses runStraightLine(Function &F, FunctionAnalysisManager &AM) {
  // Beside a loop, a few instructions take no time worth saving.
  constexpr unsigned LongBlock = 128;
  auto &LI = AM.getResult<LoopAnalysis>(F);
  auto IsWorthIt = [&](BasicBlock &BB) {
    bool IsHot = LI[&BB] ? LI[&BB]->isInnermost() : LI.empty();
    return (IsHot || BB.size() >= LongBlock) && hasLikeOperations(BB);
  };
  if (none_of(F, IsWorthIt))
    return PreservedAnalyses::all();
  for (BasicBlock &BB : F)
    if (BB.size() > MaxBlockLength) {
      Remarks("sysu-slp", F, AM)
          .missed("LongBlock", &BB.front(), "a block is too long to vectorise");
      return PreservedAnalyses::all();
    }
  return SLPVectorizerPass().run(F, AM);
}

} // namespace sysu
