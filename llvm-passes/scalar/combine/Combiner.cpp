// sysu-combine: rewrites short expressions into cheaper and more regular ones, until no rule fits.
//
//   %a = add %x, 1
//   %b = add %a, 2      =>    %b = add %x, 3
//
// This file is the work list; the rules are in the files beside it, by subject. A replacement may
// be less poisonous than what it replaces, never more: so a rule drops the flags that it cannot
// prove, and does not make a second use of a value that might be undef.

#include "scalar/combine/Combiner.h"
#include "Preserved.h"
#include "Remarks.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace sysu;

Combiner::Combiner(Function &F, const SimplifyQuery &Query)
    : IRBuilder(F.getContext(), TargetFolder(Query.DL),
                IRBuilderCallbackInserter([this](Instruction *New) { revisit(New); })),
      F(F), Query(Query) {}

KnownBits Combiner::known(const Value *V) const { return computeKnownBits(V, Query); }

bool Combiner::isWorthRetyping(Type *From, Type *To) const {
  if (!From->isIntegerTy() || !To->isIntegerTy())
    return false;
  auto IsNative = [&](unsigned Bits) {
    return layout().isLegalInteger(Bits) || Bits == 1 || Bits == 8 || Bits == 16 || Bits == 32;
  };
  unsigned FromBits = From->getIntegerBitWidth(), ToBits = To->getIntegerBitWidth();
  return IsNative(ToBits) || (!IsNative(FromBits) && ToBits <= FromBits);
}

void Combiner::revisit(Value *V) {
  if (auto *I = dyn_cast<Instruction>(V); I && Queued.insert(I).second)
    Touched.push_back(I);
}

void Combiner::revisitUsers(Instruction &I) {
  for (User *U : I.users())
    revisit(U);
}

Instruction *Combiner::setOperand(Instruction &I, unsigned Index, Value *New) {
  revisit(I.getOperand(Index));
  I.setOperand(Index, New);
  return &I;
}

void Combiner::replace(Instruction &Old, Value *New) {
  revisitUsers(Old);
  if (isa<Instruction>(New) && !New->hasName())
    New->takeName(&Old);
  Old.replaceAllUsesWith(New);
}

void Combiner::erase(Instruction &I) {
  salvageDebugInfo(I);
  SmallVector<Value *, 4> Operands(I.operand_values());
  Queued.erase(&I);
  llvm::erase(Operands, &I);
  I.eraseFromParent();
  // An operand may now be dead, or have the single use that many rules ask for.
  for (Value *Operand : Operands) {
    if (!isa<Instruction>(Operand))
      continue;
    if (Operand->use_empty())
      revisit(Operand);
    else if (Operand->hasOneUse())
      revisit(Operand->user_back());
  }
}

/// Puts a constant on the right of an operation that lets it.
static bool moveConstantRight(Instruction &I) {
  if (!isa<CmpInst>(I) && !I.isCommutative())
    return false;
  if (!isa<Constant>(I.getOperand(0)) || isa<Constant>(I.getOperand(1)))
    return false;
  if (auto *Compare = dyn_cast<CmpInst>(&I)) {
    Compare->swapOperands();
    return true;
  }
  if (auto *Call = dyn_cast<CallBase>(&I))
    Call->setAttributes({});
  I.getOperandUse(0).swap(I.getOperandUse(1));
  return true;
}

Value *Combiner::rewrite(Instruction &I) {
  SetInsertPoint(&I);
  Query.CxtI = &I;
  if (!I.use_empty())
    if (Value *Simpler = simplifyInstruction(&I, Query))
      return Simpler;
  if (moveConstantRight(I))
    return &I;
  return nullptr;
}

bool Combiner::run(Remarks &Report) {
  for (BasicBlock *BB : post_order(&F))
    for (Instruction &I : reverse(*BB))
      Work.push_back(&I);
  Queued.reserve(Work.size());
  Queued.insert_range(Work);

  // Bounds the work even if two rules should undo each other.
  size_t Budget = 32 * Work.size() + 256;
  bool Changed = false;
  for (; !Work.empty() && Budget; --Budget) {
    Instruction *I = Work.pop_back_val();
    if (!Queued.erase(I) || !Query.DT->isReachableFromEntry(I->getParent()))
      continue;
    if (isInstructionTriviallyDead(I, Query.TLI)) {
      erase(*I);
      Changed = true;
    } else if (Value *New = rewrite(*I)) {
      Report.done("Combined", I, Twine("rewrote ") + I->getOpcodeName());
      revisit(I);
      if (New == I)
        revisitUsers(*I);
      else
        replace(*I, New);
      Changed = true;
    }
    append_range(Work, reverse(Touched));
    Touched.clear();
  }
  if (!Work.empty())
    Report.missed("OutOfBudget", &F.front().front(), "stopped combining: out of budget");
  return Changed;
}

namespace sysu {

PreservedAnalyses runCombine(Function &F, FunctionAnalysisManager &AM) {
  SimplifyQuery Query(F.getDataLayout(), &AM.getResult<TargetLibraryAnalysis>(F),
                      &AM.getResult<DominatorTreeAnalysis>(F),
                      &AM.getResult<AssumptionAnalysis>(F));
  Remarks Report("sysu-combine", F, AM);
  return preservedCFG(Combiner(F, Query).run(Report));
}

} // namespace sysu
