// sysu-loop-idiom: turns a store that fills or copies a contiguous range into one library call.
//
//   for (i = 0; i < n; ++i) a[i] = 0;       =>    memset(a, 0, n * sizeof *a);
//   for (i = 0; i < n; ++i) a[i] = b[i];    =>    memcpy(a, b, n * sizeof *a);
//
// The call runs before the loop, so nothing else in the loop may touch the destination, write the
// source, or end the program part-way.

#include "Library.h"
#include "loop/LoopFacts.h"
#include "loop/LoopMemory.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace sysu;

/// Below this many bytes the vectorised loop is as fast as a call.
constexpr unsigned MinBytes = 64;

namespace {

class IdiomFinder {
public:
  IdiomFinder(Loop &L, LoopContext &Ctx, const SCEV *Backedges)
      : L(L), Ctx(Ctx), SE(Ctx.SE), Backedges(Backedges), Memory(L, Ctx.AA) {}

  bool run();

private:
  bool mayCall(LibFunc Callee) const;
  const SCEVAddRecExpr *getSweep(Instruction &Access) const;
  const SCEV *lowestAddress(const SCEVAddRecExpr *Sweep) const;
  bool replace(StoreInst &Store);

  Loop &L;
  LoopContext &Ctx;
  ScalarEvolution &SE;
  const SCEV *Backedges;
  LoopMemory Memory;
};

} // namespace

bool IdiomFinder::mayCall(LibFunc Callee) const {
  return mayCallLibrary(*L.getHeader()->getModule(), Ctx.TLI, Callee);
}

/// The address of \p Access, if it runs in each iteration and covers a contiguous range.
const SCEVAddRecExpr *IdiomFinder::getSweep(Instruction &Access) const {
  Type *Ty = getLoadStoreType(&Access);
  if (Ty->isAggregateType() || Ctx.DL.isNonIntegralPointerType(Ty) ||
      getLoadStoreAddressSpace(&Access) != 0 || Ctx.LI.getLoopFor(Access.getParent()) != &L ||
      !Ctx.DT.dominates(Access.getParent(), L.getLoopLatch()))
    return nullptr;
  const SCEVAddRecExpr *Sweep = Ctx.getSweep(Access, L);
  return Sweep && Ctx.canExpand(Sweep->getStart(), L) ? Sweep : nullptr;
}

const SCEV *IdiomFinder::lowestAddress(const SCEVAddRecExpr *Sweep) const {
  return SE.isKnownNegative(Sweep->getOperand(1)) ? Sweep->evaluateAtIteration(Backedges, SE)
                                                  : Sweep->getStart();
}

bool IdiomFinder::replace(StoreInst &Store) {
  const SCEVAddRecExpr *To = getSweep(Store);
  if (!To)
    return false;
  Value *Byte = isBytewiseValue(Store.getValueOperand(), Ctx.DL);
  auto *Load = dyn_cast<LoadInst>(Store.getValueOperand());
  const SCEVAddRecExpr *From = Load ? getSweep(*Load) : nullptr;
  bool Fills = Byte && L.isLoopInvariant(Byte) && mayCall(LibFunc_memset);
  bool Copies = From && From->getOperand(1) == To->getOperand(1) && mayCall(LibFunc_memcpy);
  const SCEV *Size = SE.getAbsExpr(To->getOperand(1), /*IsNSW=*/true);
  const SCEV *Bytes =
      SE.getMulExpr(SE.getAddExpr(SE.getTruncateOrZeroExtend(Backedges, Size->getType()),
                                  SE.getOne(Size->getType())),
                    Size);
  if ((!Fills && !Copies) || SE.getUnsignedRangeMax(Bytes).ult(MinBytes))
    return false;

  auto IsStore = [&](const Instruction *I) { return I == &Store; };
  MemoryLocation Destination = Memory.footprint(Store);
  if (Memory.mayRead(Destination) || Memory.mayWrite(Destination, IsStore) ||
      (Copies && Memory.mayClobber(*Load))) {
    Ctx.reportMissed(L, "MayAlias", "a fill or copy stays a loop: other accesses may overlap it");
    return false;
  }
  Value *Address = Ctx.expand(lowestAddress(To), L), *Length = Ctx.expand(Bytes, L);
  IRBuilder<> Builder(L.getLoopPreheader()->getTerminator());
  Builder.SetCurrentDebugLocation(Store.getDebugLoc());
  if (Fills)
    Builder.CreateMemSet(Address, Byte, Length, Store.getAlign());
  else
    Builder.CreateMemCpy(Address, Store.getAlign(), Ctx.expand(lowestAddress(From), L),
                         Load->getAlign(), Length);
  Ctx.report(L, "Idiom", Fills ? "replaced stores with memset" : "replaced stores with memcpy");
  Memory.forget(&Store);
  Store.eraseFromParent();
  return true;
}

bool IdiomFinder::run() {
  bool Changed = false;
  for (Instruction *Writer : to_vector(Memory.writers()))
    if (auto *Store = dyn_cast<StoreInst>(Writer))
      Changed |= replace(*Store);
  return Changed;
}

static bool replaceIdioms(Loop &L, LoopContext &Ctx) {
  auto RunsThrough = [](BasicBlock *BB) { return isGuaranteedToTransferExecutionToSuccessor(BB); };
  auto MayFillOrCopy = [&](Instruction &I) {
    return isa<StoreInst>(I) &&
           (L.isLoopInvariant(I.getOperand(0)) || isa<LoadInst>(I.getOperand(0)));
  };
  if (!L.isInnermost() || L.getExitingBlock() != L.getLoopLatch() ||
      none_of(L.blocks(), [&](BasicBlock *BB) { return any_of(*BB, MayFillOrCopy); }) ||
      !all_of(L.blocks(), RunsThrough))
    return false;
  const SCEV *Backedges = Ctx.SE.getBackedgeTakenCount(&L);
  return Ctx.canExpand(Backedges, L) && IdiomFinder(L, Ctx, Backedges).run();
}

namespace sysu {
PreservedAnalyses runMemoryIdioms(Function &F, FunctionAnalysisManager &AM) {
  return editLoops(F, AM, "sysu-loop-idiom", replaceIdioms);
}
} // namespace sysu
