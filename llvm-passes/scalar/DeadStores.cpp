// sysu-dse: removes the stores that nothing can read.
//
//   store 1, %p
//   store 2, %p      =>    store 2, %p
//
// From each store it walks forwards, on a fixed budget. The store is dead if every path overwrites
// the place, or ends its object's life, before anything may read it. A path that unwinds or goes
// round a loop counts as a reader, unless the object is local and the address fixed. An object that
// is never read at all goes with all its stores.

#include "Preserved.h"
#include "Remarks.h"
#include "scalar/Blocks.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/MemoryBuiltins.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace sysu;

namespace {

/// The bytes that a plain store or block write is sure to write.
struct Extent {
  MemoryLocation Location;
  const Value *Base;
  int64_t Begin, End;

  static std::optional<Extent> writtenBy(const Instruction &I);
  bool covers(const Extent &Other) const {
    return Base == Other.Base && Begin <= Other.Begin && Other.End <= End;
  }
};

class ForwardWalk {
public:
  ForwardWalk(const Extent &Written, BatchAAResults &AA, const TargetLibraryInfo &TLI,
              const BlockOrder &Order)
      : Written(Written), Object(getUnderlyingObject(Written.Base)), AA(AA), TLI(TLI),
        Order(Order) {}

  bool isDeadAfter(Instruction &Store) {
    return isDeadFrom(*Store.getParent(), std::next(Store.getIterator()));
  }

private:
  bool isDeadFrom(BasicBlock &BB, BasicBlock::iterator First);
  bool kills(Instruction &I) const;

  const Extent &Written;
  const Value *Object;
  BatchAAResults &AA;
  const TargetLibraryInfo &TLI;
  const BlockOrder &Order;
  SmallPtrSet<BasicBlock *, 8> Seen;
  int Budget = 400;
};

} // namespace

std::optional<Extent> Extent::writtenBy(const Instruction &I) {
  if (!isa<StoreInst, MemIntrinsic>(I) || I.isVolatile() || I.isAtomic())
    return std::nullopt;
  MemoryLocation Location = isa<StoreInst>(I) ? MemoryLocation::get(&I)
                                              : MemoryLocation::getForDest(cast<MemIntrinsic>(&I));
  if (!Location.Size.isPrecise() || Location.Size.isScalable())
    return std::nullopt;
  int64_t Begin = 0;
  const Value *Base = GetPointerBaseWithConstantOffset(Location.Ptr, Begin, I.getDataLayout());
  int64_t Size = Location.Size.getValue().getFixedValue();
  if (!isInt<48>(Begin) || !isInt<48>(Size))
    return std::nullopt;
  return Extent{Location, Base, Begin, Begin + Size};
}

/// The object whose life \p I ends.
static const Value *objectEndedBy(const Instruction &I, const TargetLibraryInfo &TLI) {
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call)
    return nullptr;
  if (Call->getIntrinsicID() == Intrinsic::lifetime_end)
    return Call->getArgOperand(0);
  return Call->getType()->isVoidTy() ? getFreedOperand(Call, &TLI) : nullptr;
}

bool ForwardWalk::kills(Instruction &I) const {
  if (objectEndedBy(I, TLI) == Object)
    return true;
  std::optional<Extent> Later = Extent::writtenBy(I);
  return Later && Later->covers(Written) &&
         (isa<StoreInst>(I) || !isRefSet(AA.getModRefInfo(&I, Written.Location)));
}

bool ForwardWalk::isDeadFrom(BasicBlock &BB, BasicBlock::iterator First) {
  constexpr int AliasQueryCost = 5;
  bool IsLocal = isa<AllocaInst>(Object);
  for (Instruction &I : make_range(First, BB.end())) {
    if (--Budget < 0 || (!IsLocal && I.mayThrow()))
      return false;
    if (!I.mayReadOrWriteMemory())
      continue;
    if (kills(I))
      return true;
    Budget -= AliasQueryCost;
    if (I.mayReadFromMemory() && isRefSet(AA.getModRefInfo(&I, Written.Location)))
      return false;
  }
  if (succ_empty(&BB))
    return IsLocal;
  bool IsFixed = IsLocal && Written.Base == Object && cast<AllocaInst>(Object)->isStaticAlloca();
  return all_of(successors(&BB), [&](BasicBlock *Succ) {
    return (IsFixed || !Order.isBackEdge(&BB, Succ)) &&
           (!Seen.insert(Succ).second || isDeadFrom(*Succ, Succ->begin()));
  });
}

static bool removeOverwritten(Function &F, FunctionAnalysisManager &AM, Remarks &Report) {
  const TargetLibraryInfo &TLI = AM.getResult<TargetLibraryAnalysis>(F);
  BlockOrder Order(F);
  // Only a store whose base something else writes or frees is worth a walk.
  SmallVector<std::pair<Instruction *, Extent>> Stores;
  DenseMap<std::pair<const Value *, int64_t>, unsigned> StoresAt;
  SmallPtrSet<const Value *, 8> WipedObjects;
  for (BasicBlock *BB : Order)
    for (Instruction &I : *BB) {
      if (const Value *Ended = objectEndedBy(I, TLI))
        WipedObjects.insert(Ended);
      if (std::optional<Extent> Written = Extent::writtenBy(I)) {
        Stores.emplace_back(&I, *Written);
        ++StoresAt[{Written->Base, Written->Begin}];
        if (isa<MemIntrinsic>(I))
          WipedObjects.insert(getUnderlyingObject(Written->Base));
      }
    }

  BatchAAResults AA(AM.getResult<AAManager>(F));
  bool Changed = false;
  for (auto &[Store, Written] : Stores) {
    const Value *Object = getUnderlyingObject(Written.Base);
    bool MayDie = StoresAt.lookup({Written.Base, Written.Begin}) > 1 || isa<AllocaInst>(Object) ||
                  WipedObjects.contains(Object);
    if (!MayDie || !ForwardWalk(Written, AA, TLI, Order).isDeadAfter(*Store))
      continue;
    Report.done("DeadStore", Store, "removed a store that nothing reads");
    Store->eraseFromParent();
    Changed = true;
  }
  return Changed;
}

/// \p Object and all that is done with it, if that is only to write it and end its life.
static SmallSetVector<Instruction *, 8> usesIfNeverRead(Instruction &Object,
                                                        const TargetLibraryInfo &TLI) {
  SmallSetVector<Instruction *, 8> Uses;
  Uses.insert(&Object);
  for (size_t Next = 0; Next < Uses.size(); ++Next)
    for (Use &U : Uses[Next]->uses()) {
      auto *I = cast<Instruction>(U.getUser());
      bool Writes = !I->isVolatile() && ((isa<StoreInst>(I) && U.getOperandNo() == 1) ||
                                         (isa<MemIntrinsic>(I) && U.getOperandNo() == 0));
      if (!Writes && !isa<GetElementPtrInst, LifetimeIntrinsic>(I) && objectEndedBy(*I, TLI) != U)
        return {};
      Uses.insert(I);
    }
  return Uses;
}

static bool removeUnreadObjects(Function &F, const TargetLibraryInfo &TLI, Remarks &Report) {
  SmallVector<Instruction *> Objects;
  for (Instruction &I : instructions(F))
    if (isa<AllocaInst>(I) ||
        (isa<CallInst>(I) && isNoAliasCall(&I) && isRemovableAlloc(cast<CallInst>(&I), &TLI) &&
         !getReallocatedOperand(cast<CallInst>(&I))))
      Objects.push_back(&I);
  bool Changed = false;
  // A copy from one object to another is a read of the first until the second has gone.
  for (Instruction *Object : reverse(Objects)) {
    SmallSetVector<Instruction *, 8> Uses = usesIfNeverRead(*Object, TLI);
    if (Uses.empty())
      continue;
    Report.done("DeadObject", Object, "removed an object that nothing reads");
    for (Instruction *I : Uses)
      I->dropAllReferences();
    for (Instruction *I : Uses)
      I->eraseFromParent();
    Changed = true;
  }
  return Changed;
}

namespace sysu {

PreservedAnalyses runDeadStores(Function &F, FunctionAnalysisManager &AM) {
  Remarks Report("sysu-dse", F, AM);
  bool Changed = removeUnreadObjects(F, AM.getResult<TargetLibraryAnalysis>(F), Report);
  Changed |= removeOverwritten(F, AM, Report);
  return preservedCFG(Changed);
}

} // namespace sysu
