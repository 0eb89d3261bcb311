// sysu-jump-threading: sends a path past a test whose answer it already knows.
//
//   a:     br %join                           a:  br %no
//   join:  %ok = phi [false, %a], ...   =>
//          br %ok, %yes, %no
//
// The path gets its own copy of the block, which must therefore be small. No path is threaded
// through or into a loop's header: that would give the loop a second way in or round.

#include "Preserved.h"
#include "Remarks.h"
#include "scalar/Blocks.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace sysu;

namespace {

constexpr unsigned MaxCopied = 8, MaxPredecessors = 128, MaxBranchesAbove = 6, MaxDepth = 4;

/// What is known in a block when it is entered from one predecessor.
class Path {
public:
  /// Looks at \p Steps edges, going up from the one into \p BB.
  Path(BasicBlock &Pred, BasicBlock &BB, unsigned Steps);
  Value *evaluate(Value *V, unsigned Depth = 0) const;

private:
  Value *applyFacts(Value *V) const;
  Constant *decide(CmpPredicate Pred, Value *L, Value *R) const;

  BasicBlock &From, &BB;
  const DataLayout &DL;
  SmallVector<Fact, MaxBranchesAbove> Facts;
};

} // namespace

Path::Path(BasicBlock &Pred, BasicBlock &BB, unsigned Steps)
    : From(Pred), BB(BB), DL(BB.getDataLayout()) {
  BasicBlock *Above = &Pred, *Below = &BB;
  for (unsigned Step = 0; Above && Step < Steps; ++Step) {
    if (std::optional<Fact> Found = factOnEdge(*Above, *Below))
      Facts.push_back(*Found);
    Below = std::exchange(Above, Above->getSinglePredecessor());
  }
}

Value *Path::applyFacts(Value *V) const {
  if (isa<Constant>(V))
    return V;
  for (auto [Subject, Equal] : Facts) {
    ConstantInt *C;
    if (Subject == V)
      return Equal;
    if (match(Subject, m_SpecificICmp(Equal->isOneValue() ? ICmpInst::ICMP_EQ : ICmpInst::ICMP_NE,
                                      m_Specific(V), m_ConstantInt(C))))
      return C;
    if (V->getType()->isIntegerTy(1) && Subject->getType() == V->getType())
      if (std::optional<bool> Truth = isImpliedCondition(Subject, V, DL, Equal->isOneValue()))
        return ConstantInt::getBool(V->getType(), *Truth);
  }
  return V;
}

Constant *Path::decide(CmpPredicate Pred, Value *L, Value *R) const {
  for (auto [Subject, Equal] : Facts)
    if (Subject->getType()->isIntegerTy(1))
      if (auto Truth = isImpliedCondition(Subject, Pred, L, R, DL, Equal->isOneValue()))
        return ConstantInt::getBool(L->getContext(), *Truth);
  return nullptr;
}

Value *Path::evaluate(Value *V, unsigned Depth) const {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || I->getParent() != &BB || isa<PHINode>(I))
    return applyFacts(V->DoPHITranslation(&BB, &From));
  if (Depth == MaxDepth || I->getType()->isVectorTy() ||
      !isa<BinaryOperator, CastInst, CmpInst, SelectInst>(I))
    return V;
  SmallVector<Value *, 3> Operands;
  for (Value *Operand : I->operand_values())
    Operands.push_back(evaluate(Operand, Depth + 1));
  Value *Result =
      equal(Operands, I->operand_values())
          ? nullptr
          : simplifyInstructionWithOperands(I, Operands, SimplifyQuery(DL).getWithoutUndef());
  if (auto *Compare = dyn_cast<ICmpInst>(I); Compare && !Result)
    Result = decide(Compare->getCmpPredicate(), Operands[0], Operands[1]);
  return Result ? Result : V;
}

static bool isCheapToCopy(BasicBlock &BB) {
  unsigned Size = 0;
  for (Instruction &I : make_range(BB.getFirstNonPHIIt(), BB.getTerminator()->getIterator())) {
    auto *Call = dyn_cast<CallInst>(&I);
    if (isa<AllocaInst, NoAliasScopeDeclInst>(I) || I.getType()->isTokenTy() ||
        (Call && (Call->cannotDuplicate() || Call->isConvergent() || Call->canReturnTwice())))
      return false;
    Size += isa<LifetimeIntrinsic>(I) ? 0 : Call ? 4 : 1;
    if (Size > MaxCopied)
      return false;
  }
  return true;
}

/// A value of \p BB now has a twin in \p Copy, and its users further down need whichever ran.
static void repairUses(BasicBlock &BB, BasicBlock &Copy, ValueToValueMapTy &Twins) {
  for (Instruction &I : BB) {
    SmallVector<Use *> Outside;
    for (Use &U : I.uses()) {
      auto *User = cast<Instruction>(U.getUser());
      auto *Phi = dyn_cast<PHINode>(User);
      if ((Phi ? Phi->getIncomingBlock(U) : User->getParent()) != &BB)
        Outside.push_back(&U);
    }
    if (Outside.empty() && !I.isUsedByMetadata())
      continue;
    SSAUpdater Values;
    Values.Initialize(I.getType(), I.getName());
    Values.AddAvailableValue(&BB, &I);
    Values.AddAvailableValue(&Copy, Twins[&I]);
    for (Use *U : Outside)
      Values.RewriteUse(*U);
    Values.UpdateDebugValues(&I);
  }
}

static void thread(ArrayRef<BasicBlock *> Preds, BasicBlock &BB, BasicBlock &Target) {
  BasicBlock *Copy = SplitBlockPredecessors(&BB, Preds, ".threaded");
  Instruction *Jump = Copy->getTerminator();
  ValueToValueMapTy Twins;
  for (Instruction &I : drop_end(BB)) {
    if (auto *Phi = dyn_cast<PHINode>(&I)) {
      Twins[Phi] = Phi->removeIncomingValue(Copy, /*DeletePHIIfEmpty=*/false);
      continue;
    }
    Instruction *Twin = I.clone();
    Twin->insertBefore(Jump->getIterator());
    Twin->setName(I.getName());
    Twins[&I] = Twin;
    RemapFlags Flags = RF_IgnoreMissingLocals | RF_NoModuleLevelChanges;
    RemapInstruction(Twin, Twins, Flags);
    RemapDbgRecordRange(BB.getModule(), Twin->cloneDebugInfoFrom(&I), Twins, Flags);
  }
  Jump->setSuccessor(0, &Target);
  for (PHINode &Phi : Target.phis()) {
    Value *Input = Phi.getIncomingValueForBlock(&BB), *Twin = Twins.lookup(Input);
    Phi.addIncoming(Twin ? Twin : Input, Copy);
  }
  repairUses(BB, *Copy, Twins);
}

static BasicBlock *targetFor(Instruction &End, ConstantInt &Condition) {
  auto *Switch = dyn_cast<SwitchInst>(&End);
  return Switch ? Switch->findCaseValue(&Condition)->getCaseSuccessor()
                : End.getSuccessor(Condition.isZero());
}

static unsigned threadThrough(BasicBlock &BB, const BlockOrder &Order, Remarks &Report) {
  Instruction &End = *BB.getTerminator();
  if ((!twoWayBranch(BB) && !isa<SwitchInst>(End)) || Order.isLoopHeader(&BB) || BB.isEHPad() ||
      !BB.hasNPredecessorsOrMore(2) || BB.hasNPredecessorsOrMore(MaxPredecessors) ||
      isa<Constant>(End.getOperand(0)))
    return 0;
  // An inner loop's guard often decides the outer loop's test, which must stay that loop's one
  // exit.
  bool IsLatch =
      any_of(successors(&BB), [&](BasicBlock *Succ) { return Order.isLoopHeader(Succ); });
  unsigned Steps = IsLatch ? 0 : MaxBranchesAbove;
  SmallSetVector<BasicBlock *, 8> Preds(from_range, predecessors(&BB));
  SmallMapVector<BasicBlock *, SmallVector<BasicBlock *>, 2> PredsFor;
  SmallDenseMap<BasicBlock *, ConstantInt *> ConditionFor;
  for (BasicBlock *Pred : Preds)
    if (auto *Known = dyn_cast<ConstantInt>(Path(*Pred, BB, Steps).evaluate(End.getOperand(0)));
        Known && isa<BranchInst, SwitchInst>(Pred->getTerminator())) {
      PredsFor[targetFor(End, *Known)].push_back(Pred);
      ConditionFor[targetFor(End, *Known)] = Known;
    }

  unsigned Threaded = 0;
  size_t Left = Preds.size();
  for (auto &[Target, Group] : PredsFor) {
    if (Group.size() == Left) {
      End.setOperand(0, ConditionFor[Target]); // The last paths keep the block itself.
    } else if (!Order.isLoopHeader(Target) && isCheapToCopy(BB)) {
      thread(Group, BB, *Target);
      Left -= Group.size();
    } else {
      continue;
    }
    Report.done("Threaded", &End, "sent a path past a test whose answer it knows");
    ++Threaded;
  }
  ConstantFoldTerminator(&BB);
  return Threaded;
}

namespace sysu {

PreservedAnalyses runJumpThreading(Function &F, FunctionAnalysisManager &AM) {
  // Repairing the uses after one thread may visit every block.
  constexpr size_t MaxBlocksVisited = 2'000'000;
  Remarks Report("sysu-jump-threading", F, AM);
  BlockOrder Order(F);
  size_t Threaded = 0, Limit = MaxBlocksVisited / F.size();
  for (BasicBlock *BB : Order)
    if (Threaded <= Limit)
      Threaded += threadThrough(*BB, Order, Report);
  if (Threaded)
    EliminateUnreachableBlocks(F);
  return preservedUnless(Threaded);
}

} // namespace sysu
