// sysu-loop-predicate: removes a branch on the order of two elements of one array. That is how
// sorting and merging decide, and a processor guesses it wrong half of the time.
//
//   if (a[i] < a[j]) t[k] = a[i++];    =>    c = a[i] < a[j];  t[k] = c ? a[i] : a[j];
//   else t[k] = a[j++];                      i += c;  j += !c;
//
// An access that only one arm makes goes to a slot of the function's own when that arm is not
// taken, so the program's memory is read and written exactly as before.

#include "loop/LoopDriver.h"
#include "loop/LoopFacts.h"

#include "llvm/Analysis/Loads.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace sysu;

constexpr unsigned MaxArmSize = 10, MaxBlocks = 10, SlotBytes = 8;

/// The object that \p V was loaded from, in this iteration or an earlier one; or null.
static const Value *sourceOf(Value *V, unsigned Depth = 0) {
  if (auto *Load = dyn_cast<LoadInst>(V))
    return getUnderlyingObject(Load->getPointerOperand());
  if (auto *Phi = dyn_cast<PHINode>(V); Phi && Depth < 2)
    for (Value *Incoming : Phi->incoming_values())
      if (const Value *Object = sourceOf(Incoming, Depth + 1))
        return Object;
  return nullptr;
}

static bool ordersElements(Value *Condition) {
  auto *Compare = dyn_cast<CmpInst>(Condition);
  const Value *Array =
      Compare && Compare->isRelational() ? sourceOf(Compare->getOperand(0)) : nullptr;
  return Array && Array == sourceOf(Compare->getOperand(1));
}

static bool canPredicate(Instruction &I) {
  if (!isa<LoadInst, StoreInst>(I))
    return !I.mayReadOrWriteMemory() && !isa<PHINode, CallBase>(I) && !I.isIntDivRem() &&
           isSafeToSpeculativelyExecute(&I);
  Type *Ty = getLoadStoreType(&I);
  const DataLayout &DL = I.getDataLayout();
  return !I.isVolatile() && !I.isAtomic() && (Ty->isIntOrPtrTy() || Ty->isFloatingPointTy()) &&
         DL.getTypeStoreSize(Ty) <= SlotBytes &&
         getLoadStoreAddressSpace(&I) == DL.getAllocaAddrSpace() &&
         !(isa<LoadInst>(I) && mustSuppressSpeculation(cast<LoadInst>(I)));
}

/// Where control meets again after \p Arm of \p Branch, which is \p Arm itself if that is empty.
static BasicBlock *joinAfter(BasicBlock *Arm) {
  if (!Arm->getSinglePredecessor())
    return Arm;
  bool IsShort =
      !Arm->hasAddressTaken() && Arm->size() <= MaxArmSize && all_of(drop_end(*Arm), canPredicate);
  return IsShort && isa<BranchInst>(Arm->getTerminator()) ? Arm->getSingleSuccessor() : nullptr;
}

/// The only access of \p Arm, if that is a store.
static StoreInst *onlyStore(BasicBlock &Arm) {
  auto Accesses = make_filter_range(Arm, IsaPred<LoadInst, StoreInst>);
  return hasSingleElement(Accesses) ? dyn_cast<StoreInst>(&*Accesses.begin()) : nullptr;
}

static void predicate(BranchInst &Branch, BasicBlock *Join) {
  BasicBlock *Head = Branch.getParent();
  IRBuilder<> Builder(&Branch);
  // Frozen, so that no select becomes a maximum, which the back end would make a branch again.
  Value *Condition = Builder.CreateFreeze(Branch.getCondition());
  MDNode *Unpredictable = MDBuilder(Builder.getContext()).createUnpredictable();
  auto Choose = [&](Value *IfTrue, Value *IfFalse) {
    if (IfTrue == IfFalse)
      return IfTrue;
    Instruction *Choice = Builder.Insert(SelectInst::Create(Condition, IfTrue, IfFalse));
    Choice->setMetadata(LLVMContext::MD_unpredictable, Unpredictable);
    return cast<Value>(Choice);
  };
  auto Spare = [&](Instruction &Access) {
    AllocaInst *Slot = IRBuilder<>(&Head->getParent()->front().front())
                           .CreateAlloca(Builder.getInt64Ty(), nullptr, "spare");
    Slot->setAlignment(std::max(Align(SlotBytes), getLoadStoreAlignment(&Access)));
    return Slot;
  };

  BasicBlock *Arms[2];
  for (unsigned Side : {0, 1})
    Arms[Side] = Branch.getSuccessor(Side) == Join ? Head : Branch.getSuccessor(Side);
  StoreInst *First = is_contained(Arms, Head) ? nullptr : onlyStore(*Arms[0]);
  StoreInst *Second = First ? onlyStore(*Arms[1]) : nullptr;
  bool Paired = Second && First->isSameOperationAs(Second);
  for (auto [Side, Arm] : enumerate(Arms)) {
    if (Arm == Head)
      continue;
    for (Instruction &I : make_early_inc_range(drop_end(*Arm))) {
      if (Paired && isa<StoreInst>(I))
        continue;
      if (Value *Address = getLoadStorePointerOperand(&I)) {
        I.setOperand(isa<StoreInst>(I),
                     Side ? Choose(Spare(I), Address) : Choose(Address, Spare(I)));
        I.dropUnknownNonDebugMetadata();
      }
      I.dropDbgRecords();
      I.moveBefore(Branch.getIterator());
    }
  }
  if (Paired) {
    Value *Stored = Choose(First->getValueOperand(), Second->getValueOperand());
    Builder.CreateAlignedStore(
        Stored, Choose(First->getPointerOperand(), Second->getPointerOperand()), First->getAlign());
  }

  // The branch is left to go one way, and that way brings the chosen values.
  for (PHINode &Phi : Join->phis())
    Phi.setIncomingValueForBlock(Arms[0], Choose(Phi.getIncomingValueForBlock(Arms[0]),
                                                 Phi.getIncomingValueForBlock(Arms[1])));
  if (Paired)
    First->eraseFromParent();
  Branch.setCondition(Builder.getTrue());
}

static LoopRewrite planPredication(Loop &L, LoopContext &Ctx) {
  if (!L.isInnermost() || L.getNumBlocks() > MaxBlocks || hasDisableAllTransformsHint(&L))
    return nullptr;
  for (BasicBlock *BB : L.blocks()) {
    auto *Branch = dyn_cast<BranchInst>(BB->getTerminator());
    if (!Branch || BB->getUniqueSuccessor() || L.isLoopExiting(BB) ||
        Branch->hasMetadata(LLVMContext::MD_prof) || !ordersElements(Branch->getCondition()))
      continue;
    BasicBlock *Join = joinAfter(Branch->getSuccessor(0));
    if (!Join || Join != joinAfter(Branch->getSuccessor(1)) || Join == L.getHeader() ||
        makesCalls(L) || !hasIrregularState(L, Ctx))
      continue;
    Ctx.report(L, "Predicated", "removed a branch on the order of two elements");
    return [Branch, Join] { predicate(*Branch, Join); };
  }
  return nullptr;
}

namespace sysu {
PreservedAnalyses runLoopPredicate(Function &F, FunctionAnalysisManager &AM) {
  return reshapeLoops(F, AM, "sysu-loop-predicate", planPredication);
}
} // namespace sysu
