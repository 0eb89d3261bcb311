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
#include "scalar/Blocks.h"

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

ConstantRange Combiner::range(const Value *V, bool Signed) const {
  KnownBits Bits = known(V);
  // Only poison has a bit that is both zero and one.
  return Bits.hasConflict() ? ConstantRange::getFull(Bits.getBitWidth())
                            : ConstantRange::fromKnownBits(Bits, Signed);
}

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

/// A branch on `not c` swaps its targets; a switch on `x + k` moves its cases.
static Value *combineTerminator(Instruction &I, Combiner &B) {
  using namespace PatternMatch;
  Value *X;
  const APInt *Offset;
  if (auto *Branch = dyn_cast<BranchInst>(&I);
      Branch && Branch->isConditional() && match(Branch->getCondition(), m_Not(m_Value(X)))) {
    Branch->swapSuccessors();
    B.revisit(Branch->getCondition());
    Branch->setCondition(X);
    return &I;
  }
  auto *Switch = dyn_cast<SwitchInst>(&I);
  if (!Switch || !match(Switch->getCondition(), m_Add(m_Value(X), m_APInt(Offset))))
    return nullptr;
  for (auto Case : Switch->cases())
    Case.setValue(B.getInt(Case.getCaseValue()->getValue() - *Offset));
  return B.setOperand(I, 0, X);
}

Value *Combiner::applyRules(Instruction &I) {
  switch (I.getOpcode()) {
  case Instruction::Add:
    return combineAdd(cast<BinaryOperator>(I), *this);
  case Instruction::Sub:
    return combineSub(cast<BinaryOperator>(I), *this);
  case Instruction::Mul:
    return combineMul(cast<BinaryOperator>(I), *this);
  case Instruction::ICmp:
    return combineCompare(cast<ICmpInst>(I), *this);
  case Instruction::Select:
    return combineSelect(cast<SelectInst>(I), *this);
  case Instruction::PHI:
    return combinePhi(cast<PHINode>(I), *this);
  case Instruction::GetElementPtr:
    return combineAddress(cast<GetElementPtrInst>(I), *this);
  case Instruction::Load:
    return combineLoad(cast<LoadInst>(I), *this);
  case Instruction::Call:
    return combineCall(cast<CallInst>(I), *this);
  default:
    break;
  }
  if (I.isIntDivRem())
    return combineDivision(cast<BinaryOperator>(I), *this);
  if (I.isBitwiseLogicOp())
    return combineLogic(cast<BinaryOperator>(I), *this);
  if (I.isShift())
    return combineShift(cast<BinaryOperator>(I), *this);
  if (I.isCast())
    return combineCast(cast<CastInst>(I), *this);
  return I.isTerminator() ? combineTerminator(I, *this) : combineFloat(I, *this);
}

Value *Combiner::rewrite(Instruction &I) {
  SetInsertPoint(&I);
  Query.CxtI = &I;
  if (!I.use_empty())
    if (Value *Simpler = simplifyInstruction(&I, Query))
      return Simpler;
  if (moveConstantRight(I))
    return &I;
  if (Value *New = applyRules(I))
    return New;
  return isa<BinaryOperator, CastInst, CmpInst>(I) ? firstOf(I, foldIntoSelect, foldIntoPhi)
                                                   : nullptr;
}

bool Combiner::run(Remarks &Report) {
  BlockOrder Order(F);
  for (BasicBlock *BB : reverse(Order))
    for (Instruction &I : reverse(*BB))
      Work.push_back(&I);
  Queued.reserve(Work.size());
  Queued.insert_range(Work);

  // Bounds the work even if two rules should undo each other.
  size_t Budget = 32 * Work.size() + 256;
  bool Changed = false;
  for (; !Work.empty() && Budget; --Budget) {
    Instruction *I = Work.pop_back_val();
    if (!Queued.erase(I) || !Order.isReachable(I->getParent()))
      continue;
    if (isInstructionTriviallyDead(I, Query.TLI)) {
      erase(*I);
      Changed = true;
    } else if (Value *New = rewrite(*I)) {
      Report.done("Combined", I, Twine("rewrote ") + I->getOpcodeName());
      if (std::exchange(Retired, nullptr)) {
        erase(*I);
      } else if (New == I) {
        revisit(I);
        revisitUsers(*I);
      } else {
        replace(*I, New);
        // What is left of it goes at once, so that its operands lose the use.
        if (isInstructionTriviallyDead(I, Query.TLI))
          erase(*I);
      }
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
  return settled(preservedCFG(Combiner(F, Query).run(Report)));
}

} // namespace sysu
