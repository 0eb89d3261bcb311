// The inliner's cost model. It reads the callee as the call would see it: instructions that fold
// under the constant arguments are free, as are the blocks that they cut off and the accesses to
// the caller's stack slots, which promotion removes afterwards.

#include "InlineCost.h"
#include "Paths.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace sysu;

namespace {

constexpr int ColdBudget = 4;
constexpr int SizeBudget = 8;
constexpr int PlainBudget = 40;
constexpr int HintedBudget = 70;
constexpr int BudgetPerLoopLevel = 80;
constexpr unsigned RewardedLoopLevels = 3;
constexpr unsigned MaxTightLoopBlocks = 16;
/// A caller of this size has half the budget, and one past the maximum takes only bodies that are
/// no larger than their calls.
constexpr int LargeCallerSize = 1000, MaxCallerSize = 6000;
/// The only call of a local function moves its body and copies nothing.
constexpr int OnlyCallBudget = 3000;

/// The call, and the registers that are saved around it.
constexpr int CallOverhead = 5;

int callCost(const CallBase &Call) { return CallOverhead + static_cast<int>(Call.arg_size()); }

class GrowthEstimator {
public:
  GrowthEstimator(CallBase &Call, const TargetTransformInfo &TTI)
      : Callee(*Call.getCalledFunction()), TTI(TTI), Growth(-callCost(Call)) {
    for (auto [Formal, Actual] : zip(Callee.args(), Call.args())) {
      if (Formal.hasPassPointeeByValueCopyAttr())
        continue;
      if (auto *C = dyn_cast<Constant>(Actual))
        Known[&Formal] = C;
      else if (isa<AllocaInst>(Actual->stripInBoundsConstantOffsets()))
        StackSlots.insert(&Formal);
    }
  }

  std::optional<int> estimate(int Budget) {
    Live.insert(&Callee.getEntryBlock());
    for (size_t Next = 0; Next < Live.size(); ++Next)
      for (Instruction &I : *Live[Next]) {
        Growth += I.isTerminator() ? followTerminator(I) : cost(I);
        if (Growth > Budget)
          return std::nullopt;
      }
    return Growth;
  }

private:
  Value *resolve(Value *V) const {
    Constant *C = Known.lookup(V);
    return C ? C : V;
  }

  bool folds(Instruction &I) {
    if (I.mayHaveSideEffects() || none_of(I.operands(), [&](Value *V) { return Known.count(V); }))
      return false;
    auto Operands = map_to_vector(I.operands(), [&](Value *V) { return resolve(V); });
    Value *Simpler = simplifyInstructionWithOperands(&I, Operands, Callee.getDataLayout());
    if (auto *C = dyn_cast_or_null<Constant>(Simpler))
      Known[&I] = C;
    return Simpler;
  }

  int cost(Instruction &I) {
    if (isa<PHINode, AllocaInst>(I) || folds(I))
      return 0;
    if (auto *GEP = dyn_cast<GetElementPtrInst>(&I)) {
      if (!all_of(GEP->indices(), [&](Value *V) { return isa<Constant>(resolve(V)); }))
        return 1;
      if (StackSlots.contains(GEP->getPointerOperand()))
        StackSlots.insert(GEP);
      return 0;
    }
    if (Value *Address = getLoadStorePointerOperand(&I))
      return !StackSlots.contains(Address);
    if (auto *Intrinsic = dyn_cast<IntrinsicInst>(&I))
      return isa<MemIntrinsic>(I) ? CallOverhead : !Intrinsic->isAssumeLikeIntrinsic();
    if (auto *Call = dyn_cast<CallBase>(&I))
      return callCost(*Call);
    if (isa<CastInst>(I))
      return TTI.getInstructionCost(&I, TargetTransformInfo::TCK_CodeSize) != 0;
    return !isa<FreezeInst, ExtractValueInst>(I);
  }

  /// Marks the successors that can be taken, and returns the terminator's cost.
  int followTerminator(Instruction &I) {
    if (BasicBlock *Only = decidedSuccessor(I, [&](Value *V) { return resolve(V); })) {
      Live.insert(Only);
      return 0;
    }
    Live.insert_range(successors(&I));
    if (auto *Call = dyn_cast<CallBase>(&I))
      return callCost(*Call);
    return I.getNumSuccessors() ? static_cast<int>(I.getNumSuccessors()) - 1 : 0;
  }

  Function &Callee;
  const TargetTransformInfo &TTI;
  int Growth;
  DenseMap<Value *, Constant *> Known;
  SmallPtrSet<Value *, 8> StackSlots;
  SmallSetVector<BasicBlock *, 16> Live;
};

bool isCold(const CallBase &Call) {
  return Call.hasFnAttr(Attribute::Cold) || isa<UnreachableInst>(Call.getParent()->getTerminator());
}

} // namespace

unsigned sysu::tightLoopDepth(const Loop *L) {
  return L && L->getNumBlocks() <= MaxTightLoopBlocks ? L->getLoopDepth() : 0;
}

int sysu::inlineBudget(const CallBase &Call, unsigned TightLoopDepth, int CallerSize) {
  const Function &Callee = *Call.getCalledFunction();
  if (CallerSize > MaxCallerSize)
    return 0;
  if (Callee.hasLocalLinkage() && Callee.hasOneUse())
    return OnlyCallBudget;
  if (isCold(Call))
    return ColdBudget;
  if (Call.getCaller()->hasOptSize())
    return SizeBudget;
  int Budget = Callee.hasFnAttribute(Attribute::InlineHint) ? HintedBudget : PlainBudget;
  Budget += BudgetPerLoopLevel * static_cast<int>(std::min(TightLoopDepth, RewardedLoopLevels));
  return CallerSize > LargeCallerSize ? Budget / 2 : Budget;
}

std::optional<int> sysu::inlineGrowth(CallBase &Call, const TargetTransformInfo &TTI, int Budget) {
  return GrowthEstimator(Call, TTI).estimate(Budget);
}
