// sysu-globals: simplifies the local variables of a module whose every access is in sight.
//
//   never changed     becomes a constant, and its loads fold
//   never read        loses its stores
//   used only in a function that runs once      becomes a stack slot of that function

#include "Changes.h"
#include "analysis/Calls.h"
#include "analysis/PointerUses.h"

#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace sysu;

namespace {

/// Zeros take no room in the file until they are made constant.
constexpr uint64_t MaxConstantZeroBytes = 4096;

/// Whether \p I does nothing but write into \p GV.
bool onlyWrites(const Instruction &I, const GlobalVariable &GV) {
  const Value *Address = nullptr;
  if (auto *Store = dyn_cast<StoreInst>(&I))
    Address = Store->getPointerOperand();
  else if (auto *Fill = dyn_cast<MemIntrinsic>(&I))
    Address = Fill->getRawDest();
  return Address && getUnderlyingObject(Address) == &GV;
}

/// What \p GV holds at first at \p Address, if that is known.
Constant *initialValue(GlobalVariable &GV, Value *Address, Type *Ty) {
  const DataLayout &DL = GV.getDataLayout();
  APInt Offset(DL.getIndexTypeSizeInBits(GV.getType()), 0);
  if (Address->stripAndAccumulateConstantOffsets(DL, Offset, /*AllowNonInbounds=*/true) == &GV)
    return ConstantFoldLoadFromConst(GV.getInitializer(), Ty, Offset, DL);
  if (getUnderlyingObject(Address) == &GV)
    return ConstantFoldLoadFromUniformValue(GV.getInitializer(), Ty, DL);
  return nullptr;
}

bool rewritesInitialValue(Instruction &I, GlobalVariable &GV) {
  auto *Store = dyn_cast<StoreInst>(&I);
  if (!Store)
    return false;
  Value *Stored = Store->getValueOperand();
  return Stored == initialValue(GV, Store->getPointerOperand(), Stored->getType());
}

/// A leak checker counts a pointer in a global as a reference to its block.
bool mayKeepHeapAlive(const Instruction *I) {
  auto *Store = dyn_cast<StoreInst>(I);
  return Store && Store->getValueOperand()->getType()->isPointerTy() &&
         !isa<Constant>(Store->getValueOperand());
}

void makeConstant(GlobalVariable &GV, const PointerUses &Uses, Changes &Log) {
  Log.report(*Uses.Readers.front(), "'" + GV.getName() + "' never changes");
  GV.setConstant(!GV.getInitializer()->isNullValue() ||
                 GV.getDataLayout().getTypeAllocSize(GV.getValueType()) <= MaxConstantZeroBytes);
  for (Instruction *Store : Uses.Writers) {
    Log.touch(*Store->getFunction());
    Store->eraseFromParent();
  }
  for (Instruction *Reader : Uses.Readers) {
    Log.touch(*Reader->getFunction());
    if (auto *Load = dyn_cast<LoadInst>(Reader))
      if (Constant *Value = initialValue(GV, Load->getPointerOperand(), Load->getType())) {
        Load->replaceAllUsesWith(Value);
        Load->eraseFromParent();
      }
  }
}

void deleteStores(GlobalVariable &GV, const PointerUses &Uses, Changes &Log) {
  for (Instruction *Writer : Uses.Writers)
    if (onlyWrites(*Writer, GV) && !mayKeepHeapAlive(Writer)) {
      Log.report(*Writer, "deleted a store to '" + GV.getName() + "', which is never read");
      Writer->eraseFromParent();
    }
}

/// The function that runs once and alone loads and stores the scalar \p GV, if there is one.
Function *soleOwner(GlobalVariable &GV) {
  if (!GV.getValueType()->isSingleValueType() ||
      GV.getAddressSpace() != GV.getDataLayout().getAllocaAddrSpace())
    return nullptr;
  Function *Owner = nullptr;
  for (User *U : GV.users()) {
    if (!isa<LoadInst, StoreInst>(U) || (Owner && cast<Instruction>(U)->getFunction() != Owner))
      return nullptr;
    Owner = cast<Instruction>(U)->getFunction();
  }
  bool Fit = Owner && Owner->hasFnAttribute(RunsOnceAttribute) && !Owner->hasOptNone() &&
             !Owner->callsFunctionThatReturnsTwice();
  return Fit ? Owner : nullptr;
}

void moveToStack(GlobalVariable &GV, Function &Owner, Changes &Log) {
  Log.report(Owner, "'" + GV.getName() + "' is now local to '" + Owner.getName() + "'");
  IRBuilder<> B(&Owner.getEntryBlock(), Owner.getEntryBlock().begin());
  AllocaInst *Slot = B.CreateAlloca(GV.getValueType(), nullptr, GV.getName());
  Slot->setAlignment(GV.getDataLayout().getPreferredAlign(&GV));
  B.SetInsertPointPastAllocas(&Owner);
  B.CreateStore(GV.getInitializer(), Slot);
  for (Use &U : make_early_inc_range(GV.uses()))
    U.set(Slot);
}

void simplify(GlobalVariable &GV, Changes &Log) {
  PointerUses Uses(GV);
  if (Uses.Escapes || Uses.IsOrdered)
    return;
  if (Uses.Readers.empty())
    deleteStores(GV, Uses, Log);
  else if (all_of(Uses.Writers, [&](Instruction *I) { return rewritesInitialValue(*I, GV); }))
    makeConstant(GV, Uses, Log);
  else if (Function *Owner = soleOwner(GV))
    moveToStack(GV, *Owner, Log);
}

} // namespace

namespace sysu {

PreservedAnalyses runGlobals(Module &M, ModuleAnalysisManager &AM) {
  Changes Log("sysu-globals", M, AM);
  for (GlobalVariable &GV : M.globals())
    if (isPrivateVariable(GV))
      simplify(GV, Log);
  return Log.preserved();
}

} // namespace sysu
