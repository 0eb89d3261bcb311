// sysu-reuse-calls: lets a loop reuse the result of a costly call whose inputs have not changed.
//
//   loop { r = f(x); }   =>   loop { if (first || x != last) { r = f(x); last = x; } }
//
// The call stays where it was, so it need not be safe to run early, or even known to end. The pass
// runs before the inliner, while the callee's loops are still one call. The arguments are those
// that seldom change: loop invariants, and numbers that come from variables at fixed addresses.

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;

namespace {

/// Marks a call that has its test, so that a second run adds none.
constexpr const char *ReusedAttribute = "sysu-reused";
constexpr unsigned MaxExpressionDepth = 4;
constexpr int MaxScannedInstructions = 50000;

bool isCostly(Function &Callee) {
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> BackEdges;
  FindFunctionBackedges(Callee, BackEdges);
  return !BackEdges.empty() || !Callee.doesNotRecurse();
}

bool isReusable(const CallInst &Call) {
  Function *Callee = Call.getCalledFunction();
  return Callee && !Callee->isDeclaration() && Call.onlyReadsMemory() && !Call.use_empty() &&
         Call.getType()->isSingleValueType() && !Call.hasOperandBundles() && !Call.isConvergent() &&
         !Call.isStrictFP() && !Call.hasByValArgument() && !Call.hasFnAttr(ReusedAttribute);
}

class Finder {
public:
  explicit Finder(AAResults &AA) : AA(AA) {}

  /// The outermost loop around \p Call in which its inputs are steady, if any.
  Loop *steadyLoop(CallInst &Call, Loop *Innermost) {
    Loop *Found = nullptr;
    for (Loop *L = Innermost; L && hasSteadyInputs(Call, *L); L = L->getParentLoop())
      Found = L;
    return Found;
  }

private:
  bool hasSteadyInputs(CallInst &Call, const Loop &L) {
    auto IsSteady = [&](Value *V) {
      return L.isLoopInvariant(V) || (V->getType()->isIntegerTy() && seldomChanges(V, L, 0));
    };
    if (!L.getLoopPredecessor() || !all_of(Call.args(), IsSteady))
      return false;
    if (Call.doesNotAccessMemory())
      return true;
    std::optional<SmallVector<const Value *>> Objects = objectsReadBy(Call);
    return noWriter(L, [&](Instruction &Writer) {
      if (!Objects || Writer.isAtomic())
        return true;
      return any_of(*Objects, [&](const Value *Object) {
        return isModSet(AA.getModRefInfo(&Writer, MemoryLocation::getBeforeOrAfter(Object)));
      });
    });
  }

  /// The globals and arguments through which \p Call reads, if its callee's loads tell them all.
  std::optional<SmallVector<const Value *>> objectsReadBy(CallInst &Call) {
    Function &Callee = *Call.getCalledFunction();
    SmallVector<const Value *> Objects;
    for (Instruction &I : instructions(Callee)) {
      auto *Inner = dyn_cast<CallBase>(&I);
      auto *Load = dyn_cast<LoadInst>(&I);
      if (--Budget < 0)
        return std::nullopt;
      if (Load && Load->isSimple()) {
        getUnderlyingObjects(Load->getPointerOperand(), Objects);
      } else if (Inner && Inner->getCalledFunction() == &Callee) {
        for (Value *Actual : Inner->args())
          if (Actual->getType()->isPointerTy())
            getUnderlyingObjects(Actual, Objects);
      } else if (I.mayReadFromMemory() && !I.isLifetimeStartOrEnd()) {
        return std::nullopt;
      }
    }
    erase_if(Objects, IsaPred<AllocaInst>);
    if (!Callee.hasExactDefinition() || !all_of(Objects, IsaPred<GlobalVariable, Argument>))
      return std::nullopt;
    erase_if(Objects, IsaPred<Argument>);
    for (Value *Actual : Call.args())
      if (Actual->getType()->isPointerTy())
        Objects.push_back(Actual);
    return Objects;
  }

  /// A guess, which the test at run time makes safe: the loop does not itself assign the variables.
  bool seldomChanges(Value *V, const Loop &L, unsigned Depth) {
    if (L.isLoopInvariant(V))
      return true;
    if (auto *Load = dyn_cast<LoadInst>(V)) {
      Value *Address = Load->getPointerOperand();
      return L.isLoopInvariant(Address) && noWriter(L, [&](Instruction &Writer) {
               return getLoadStorePointerOperand(&Writer) == Address;
             });
    }
    return Depth < MaxExpressionDepth && isa<BinaryOperator, CastInst>(V) &&
           all_of(
               cast<User>(V)->operands(),
               [&](Value *Operand) { return seldomChanges(Operand, L, Depth + 1); });
  }

  bool noWriter(const Loop &L, function_ref<bool(Instruction &)> Interferes) {
    for (BasicBlock *BB : L.blocks())
      for (Instruction &I : *BB)
        if (--Budget < 0 || (I.mayWriteToMemory() && Interferes(I)))
          return false;
    return true;
  }

  AAResults &AA;
  int Budget = MaxScannedInstructions;
};

/// A call, and what its test needs to know of the loop.
struct Reuse {
  CallInst *Call;
  Instruction *LoopEntry;
  SmallVector<unsigned> VaryingArguments;

  Reuse(CallInst &Call, const Loop &L)
      : Call(&Call), LoopEntry(L.getLoopPredecessor()->getTerminator()) {
    for (auto [Index, Actual] : enumerate(Call.args()))
      if (!L.isLoopInvariant(Actual))
        VaryingArguments.push_back(Index);
  }

  void apply() const {
    IRBuilder<> B(Call);
    Instruction *Jump = SplitBlockAndInsertIfThen(B.getTrue(), Call, /*Unreachable=*/false);
    BasicBlock *Run = Jump->getParent(), *Test = Run->getSinglePredecessor();
    BasicBlock *Done = Call->getParent();
    Call->moveBefore(Jump->getIterator());
    Call->addFnAttr(Attribute::get(B.getContext(), ReusedAttribute));

    // What Latest was the last time that control came by, or Initial the first time.
    auto Previous = [&](Value *Latest, Constant *Initial) {
      SSAUpdater Updater;
      Updater.Initialize(Latest->getType(), "previous");
      Updater.AddAvailableValue(LoopEntry->getParent(), Initial);
      Updater.AddAvailableValue(Done, Latest);
      return Updater.GetValueInMiddleOfBlock(Test);
    };
    B.SetInsertPoint(Test->getTerminator());
    Value *MustRun = Previous(B.getFalse(), B.getTrue());
    for (unsigned Index : VaryingArguments) {
      Value *Actual = B.CreateFreeze(Call->getArgOperand(Index));
      Call->setArgOperand(Index, Actual);
      Value *Last = Previous(Actual, Constant::getNullValue(Actual->getType()));
      MustRun = B.CreateOr(MustRun, B.CreateICmpNE(Actual, Last));
    }
    cast<BranchInst>(Test->getTerminator())->setCondition(MustRun);

    B.SetInsertPoint(Done->begin());
    PHINode *Result = B.CreatePHI(Call->getType(), 2, "reused");
    Call->replaceAllUsesWith(Result);
    Result->addIncoming(Call, Run);
    Result->addIncoming(Previous(Result, Constant::getNullValue(Call->getType())), Test);
  }
};

} // namespace

namespace sysu {

PreservedAnalyses runReuseCalls(Function &F, FunctionAnalysisManager &AM) {
  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I); Call && isReusable(*Call))
      Calls.push_back(Call);
  if (Calls.empty() || F.hasOptSize() || F.callsFunctionThatReturnsTwice())
    return PreservedAnalyses::all();

  auto &LI = AM.getResult<LoopAnalysis>(F);
  Finder Inputs(AM.getResult<AAManager>(F));
  SmallVector<Reuse> Found;
  for (CallInst *Call : Calls)
    if (Loop *L = Inputs.steadyLoop(*Call, LI.getLoopFor(Call->getParent())))
      if (isCostly(*Call->getCalledFunction()))
        Found.emplace_back(*Call, *L);
  for (const Reuse &R : Found) {
    R.apply();
    OptimizationRemarkEmitter(&F, nullptr).emit([&] {
      return OptimizationRemark("sysu-reuse-calls", "Reused", R.Call)
             << ore::NV("Callee", R.Call->getCalledFunction())
             << " runs again only when its arguments change";
    });
  }
  return Found.empty() ? PreservedAnalyses::all() : PreservedAnalyses::none();
}

} // namespace sysu
