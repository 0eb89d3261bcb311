// Keeps a memory cell in a register for the length of a loop.
//
//   do *p += a[i]; while (...);    =>    t = *p; do t += a[i]; while (...); *p = t;
//
// No store is added to a path that lacked one, since another thread may own the cell then: where
// the loop may not store, a flag records whether it did. Where something else may read the cell
// before the loop ends, the stores stay and only the loads go.

#include "loop/MemoryPromotion.h"
#include "loop/LoopFacts.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/CaptureTracking.h"
#include "llvm/Analysis/DomTreeUpdater.h"
#include "llvm/Analysis/Loads.h"
#include "llvm/Analysis/MustExecute.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;
using namespace sysu;

namespace {

/// Each exit gets a store for each cell.
constexpr unsigned MaxExits = 8;
/// A flag pays only in a loop small enough to become branch-free.
constexpr unsigned MaxBlocksWithFlag = 6;

enum class WriteBack { Never, Always, IfStored };

/// The plain loads and stores of one type at one address, in order within each block.
using Accesses = SmallVector<Instruction *, 4>;

class Promoter {
public:
  Promoter(Loop &L, LoopContext &Ctx, LoopMemory &Memory) : L(L), Ctx(Ctx), Memory(Memory) {
    L.getUniqueExitBlocks(Exits);
  }

  bool promote(const Accesses &Cell);

private:
  WriteBack chooseWriteBack(const Accesses &Cell, bool IsReadElsewhere) const;
  void storeAtExits(const Accesses &Cell, SSAUpdater &Contents, WriteBack Kind, Align Alignment,
                    const AAMDNodes &Tags);

  Loop &L;
  LoopContext &Ctx;
  LoopMemory &Memory;
  SmallVector<BasicBlock *> Exits;
  SimpleLoopSafetyInfo Safety;
};

} // namespace

WriteBack Promoter::chooseWriteBack(const Accesses &Cell, bool IsReadElsewhere) const {
  if (IsReadElsewhere || Safety.anyBlockMayThrow() || Exits.empty() || Exits.size() > MaxExits ||
      any_of(Exits, [](BasicBlock *Exit) { return Exit->isEHPad(); }))
    return WriteBack::Never;
  auto IsAlwaysStored = [&](BasicBlock *Exit) {
    return any_of(Cell, [&](Instruction *I) {
      return isa<StoreInst>(I) && Ctx.DT.dominates(I->getParent(), Exit);
    });
  };
  const Value *Object = getUnderlyingObject(getLoadStorePointerOperand(Cell.front()));
  if (all_of(Exits, IsAlwaysStored) ||
      (isa<AllocaInst>(Object) && !PointerMayBeCaptured(Object, /*ReturnCaptures=*/true)))
    return WriteBack::Always;
  // With no load, the value is likely in a phi already, and a second one would stop the vectoriser.
  return any_of(Cell, IsaPred<LoadInst>) && L.isInnermost() && L.getNumBlocks() <= MaxBlocksWithFlag
             ? WriteBack::IfStored
             : WriteBack::Never;
}

void Promoter::storeAtExits(const Accesses &Cell, SSAUpdater &Contents, WriteBack Kind,
                            Align Alignment, const AAMDNodes &Tags) {
  IRBuilder<> Builder(L.getHeader()->getContext());
  SSAUpdater WasStored;
  WasStored.Initialize(Builder.getInt1Ty(), "stored");
  WasStored.AddAvailableValue(L.getLoopPreheader(), Builder.getFalse());
  SmallVector<DebugLoc> Locations;
  for (Instruction *Store : make_filter_range(Cell, IsaPred<StoreInst>)) {
    WasStored.AddAvailableValue(Store->getParent(), Builder.getTrue());
    Locations.push_back(Store->getDebugLoc());
  }
  for (BasicBlock *Exit : Exits) {
    Value *Last = Contents.GetValueInMiddleOfBlock(Exit);
    Builder.SetInsertPoint(Exit->getFirstInsertionPt());
    if (Kind == WriteBack::IfStored) {
      DomTreeUpdater Updater(Ctx.DT, DomTreeUpdater::UpdateStrategy::Eager);
      Value *Flag = WasStored.GetValueInMiddleOfBlock(Exit);
      Builder.SetInsertPoint(SplitBlockAndInsertIfThen(Flag, Exit->getFirstInsertionPt(), false,
                                                       nullptr, &Updater, &Ctx.LI));
    }
    Builder.SetCurrentDebugLocation(DebugLoc::getMergedLocations(Locations));
    Builder.CreateAlignedStore(Last, getLoadStorePointerOperand(Cell.front()), Alignment)
        ->setAAMetadata(Tags);
  }
}

/// Replaces each load with the value last stored.
static void forwardToLoads(const Accesses &Cell, SSAUpdater &Contents) {
  SmallVector<std::pair<Instruction *, WeakTrackingVH>> Forwarded;
  StoreInst *Last = nullptr;
  for (Instruction *I : Cell) {
    if (auto *Store = dyn_cast<StoreInst>(I))
      Last = Store;
    else if (Last && Last->getParent() == I->getParent())
      Forwarded.emplace_back(I, Last->getValueOperand());
    else
      Forwarded.emplace_back(I, Contents.GetValueInMiddleOfBlock(I->getParent()));
  }
  for (auto &[Load, Value] : Forwarded)
    Load->replaceAllUsesWith(Value);
}

bool Promoter::promote(const Accesses &Cell) {
  if (none_of(Cell, IsaPred<StoreInst>))
    return false;
  // With no load to save, the store must leave the loop, and a call is all but sure to read it.
  if (none_of(Cell, IsaPred<LoadInst>) && isCallBound(L, Ctx.DT))
    return false;
  MemoryLocation Location = Memory.footprint(*Cell.front());
  Align Alignment = getLoadStoreAlignment(Cell.front());
  for (Instruction *I : Cell) {
    Location.AATags = Location.AATags.merge(Memory.footprint(*I).AATags);
    Alignment = std::min(Alignment, getLoadStoreAlignment(I));
  }
  SmallPtrSet<const Instruction *, 8> Members(from_range, Cell);
  auto IsMember = [&](const Instruction *I) { return Members.contains(I); };
  if (Memory.mayWrite(Location, IsMember)) {
    Ctx.reportMissed(L, "MayAlias", "a value stays in memory: another write may reach it");
    return false;
  }

  Value *Address = getLoadStorePointerOperand(Cell.front());
  Type *Ty = getLoadStoreType(Cell.front());
  IRBuilder<> Builder(L.getLoopPreheader()->getTerminator());
  Safety.computeLoopSafetyInfo(&L);
  auto IsReached = [&](Instruction *I) { return Safety.isGuaranteedToExecute(*I, &Ctx.DT, &L); };
  if (none_of(Cell, IsReached) &&
      !isSafeToLoadUnconditionally(Address, Ty, Alignment, Ctx.DL, &*Builder.GetInsertPoint(),
                                   &Ctx.AC, &Ctx.DT, &Ctx.TLI))
    return false;
  WriteBack Kind = chooseWriteBack(Cell, Memory.mayRead(Location, IsMember));
  if (Kind == WriteBack::Never && none_of(Cell, IsaPred<LoadInst>))
    return false;

  LoadInst *Initial = Builder.CreateAlignedLoad(Ty, Address, Alignment, "promoted");
  if (any_of(Cell, IsReached))
    Initial->setAAMetadata(Location.AATags);
  SSAUpdater Contents;
  Contents.Initialize(Ty, "promoted");
  Contents.AddAvailableValue(Initial->getParent(), Initial);
  for (Instruction *I : Cell)
    if (auto *Store = dyn_cast<StoreInst>(I))
      Contents.AddAvailableValue(Store->getParent(), Store->getValueOperand());
  if (Kind != WriteBack::Never)
    storeAtExits(Cell, Contents, Kind, Alignment, Initial->getAAMetadata());
  forwardToLoads(Cell, Contents);
  for (Instruction *I : Cell)
    if (Kind != WriteBack::Never || isa<LoadInst>(I)) {
      Memory.forget(I);
      I->eraseFromParent();
    }
  Ctx.report(L, "Promoted", "kept a value from memory in a register");
  return true;
}

bool sysu::promoteMemory(Loop &L, LoopContext &Ctx, LoopMemory &Memory) {
  if (Memory.writers().empty())
    return false;
  MapVector<std::pair<Value *, Type *>, Accesses> Cells;
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB)
      if (Value *Address = getLoadStorePointerOperand(&I);
          Address && L.isLoopInvariant(Address) && !I.isAtomic() && !I.isVolatile())
        Cells[{Address, getLoadStoreType(&I)}].push_back(&I);
  Promoter P(L, Ctx, Memory);
  bool Changed = false;
  for (const Accesses &Cell : make_second_range(Cells))
    Changed |= P.promote(Cell);
  return Changed;
}
