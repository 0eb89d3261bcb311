// sysu-tail-recursion and sysu-tail-calls: a call that ends a function needs no frame of its own.
//
//   f(n) { if (n == 0) return 1;          for (acc = 1; n != 0; n--) acc *= n;
//          return n * f(n - 1); }    =>   return acc * 1;
//
// The first makes a function's last call of itself into a loop; one associative operation may stand
// between the call and the return. The second marks other calls `tail`, so that the back end may
// make them jumps. Both need to know that the callee cannot see the caller's locals.

#include "Preserved.h"
#include "Remarks.h"
#include "analysis/Calls.h"
#include "analysis/PointerUses.h"
#include "scalar/Blocks.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace sysu;

/// The calls in \p F that can do without its frame.
static SmallVector<CallInst *> callsFreeOfFrame(Function &F) {
  if (F.getFnAttribute("disable-tail-calls").getValueAsBool() || F.isVarArg() ||
      F.callsFunctionThatReturnsTwice() || F.isPresplitCoroutine() ||
      any_of(F.args(), [](Argument &A) { return A.hasPassPointeeByValueCopyAttr(); }))
    return {};
  SmallPtrSet<Instruction *, 16> UsesFrame;
  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(F)) {
    if (auto *Call = dyn_cast<CallInst>(&I);
        Call && !Call->isNoTailCall() && !Call->hasOperandBundles() && !isa<IntrinsicInst>(I))
      Calls.push_back(Call);
    auto *Local = dyn_cast<AllocaInst>(&I);
    if (!Local)
      continue;
    PointerUses Uses(*Local);
    if (Uses.Escapes || !Local->isStaticAlloca())
      return {};
    UsesFrame.insert_range(Uses.Readers);
    UsesFrame.insert_range(Uses.Writers);
  }
  erase_if(Calls, [&](CallInst *Call) { return UsesFrame.contains(Call); });
  return Calls;
}

namespace {
struct TailCall {
  CallInst *Call;
  /// Combines the call's result with another value, to give the function's own.
  BinaryOperator *Accumulation;
};
} // namespace

/// The return that \p BB ends in, or jumps straight to.
static ReturnInst *returnAfter(BasicBlock &BB) {
  BasicBlock *Next = jumpTarget(BB);
  if (!Next)
    return dyn_cast<ReturnInst>(BB.getTerminator());
  return dyn_cast<ReturnInst>(
      find_if_not(*Next, [](Instruction &I) { return isa<PHINode, LifetimeIntrinsic>(I); }));
}

static std::optional<TailCall> asTailCall(CallInst &Call) {
  BasicBlock &BB = *Call.getParent();
  ReturnInst *Return = returnAfter(BB);
  if (!Return)
    return std::nullopt;
  Value *Result = Return->getReturnValue();
  if (Result && Return->getParent() != &BB)
    Result = Result->DoPHITranslation(Return->getParent(), &BB);

  TailCall Tail{&Call, nullptr};
  auto *Op = dyn_cast_or_null<BinaryOperator>(Result);
  if (Op && Op->getParent() == &BB && Op->isAssociative() && Op->getType()->isIntegerTy() &&
      Op->hasOneUse() && Call.hasOneUse() && Call.user_back() == Op)
    Tail.Accumulation = Op;
  else if (Result == &Call ? !Call.hasOneUse()
                           : !Call.use_empty() || (Result && !isa<UndefValue>(Result)))
    return std::nullopt;

  // What else follows the call will come before it.
  for (Instruction &I :
       make_range(std::next(Call.getIterator()), BB.getTerminator()->getIterator()))
    if (!isa<LifetimeIntrinsic>(I) &&
        (I.mayReadOrWriteMemory() || !isSafeToSpeculativelyExecute(&I)))
      return std::nullopt;
  return Tail;
}

/// Makes the body of \p F a block that can be jumped to, below the locals, and returns it.
static BasicBlock *makeLoopHeader(Function &F) {
  BasicBlock *Header = &F.getEntryBlock();
  auto *Entry = BasicBlock::Create(F.getContext(), "", &F, Header);
  Entry->takeName(Header);
  Header->setName("again");
  Instruction *Jump = BranchInst::Create(Header, Entry);
  for (Instruction &I : make_early_inc_range(*Header))
    if (isa<AllocaInst>(I))
      I.moveBefore(Jump->getIterator());
  return Header;
}

/// \p Calls accumulate with \p Opcode, or not at all.
static void makeLoop(Function &F, ArrayRef<TailCall> Calls,
                     std::optional<Instruction::BinaryOps> Opcode) {
  BasicBlock *Header = makeLoopHeader(F);
  IRBuilder<> B(Header, Header->begin());
  SmallVector<PHINode *> Arguments;
  for (Argument &A : F.args()) {
    Arguments.push_back(B.CreatePHI(A.getType(), Calls.size() + 1, A.getName() + ".now"));
    A.replaceAllUsesWith(Arguments.back());
    Arguments.back()->addIncoming(&A, &F.getEntryBlock());
  }
  PHINode *Total = Opcode ? B.CreatePHI(F.getReturnType(), Calls.size() + 1, "total") : nullptr;
  if (Total)
    Total->addIncoming(ConstantExpr::getBinOpIdentity(*Opcode, Total->getType()),
                       &F.getEntryBlock());

  for (auto [Call, Accumulation] : Calls) {
    BasicBlock *BB = Call->getParent();
    for (auto [Phi, Passed] : zip(Arguments, Call->args()))
      Phi->addIncoming(Passed, BB);
    if (BasicBlock *Next = jumpTarget(*BB))
      Next->removePredecessor(BB, /*KeepOneInputPHIs=*/true);
    ReplaceInstWithInst(BB->getTerminator(), BranchInst::Create(Header));
    if (Accumulation) {
      Accumulation->replaceUsesOfWith(Call, Total);
      Accumulation->dropPoisonGeneratingFlags();
    }
    if (Total)
      Total->addIncoming(Accumulation ? static_cast<Value *>(Accumulation) : Total, BB);
    if (!Call->use_empty())
      Call->replaceAllUsesWith(PoisonValue::get(Call->getType()));
    Call->eraseFromParent();
  }
  for (BasicBlock &BB : F)
    if (auto *Return = dyn_cast<ReturnInst>(BB.getTerminator()); Return && Total) {
      B.SetInsertPoint(Return);
      Return->setOperand(0, B.CreateBinOp(*Opcode, Total, Return->getReturnValue()));
    }
  EliminateUnreachableBlocks(F);
}

namespace sysu {

PreservedAnalyses runTailRecursion(Function &F, FunctionAnalysisManager &AM) {
  if (selfCallsOf(F).empty() || F.isInterposable())
    return PreservedAnalyses::all();
  Remarks Report("sysu-tail-recursion", F, AM);
  SmallVector<TailCall> Calls;
  std::optional<Instruction::BinaryOps> Opcode;
  for (CallInst *Call : callsFreeOfFrame(F)) {
    std::optional<TailCall> Tail =
        Call->getCalledFunction() == &F ? asTailCall(*Call) : std::nullopt;
    if (!Tail)
      continue;
    if (BinaryOperator *Op = Tail->Accumulation) {
      if (Opcode.value_or(Op->getOpcode()) != Op->getOpcode() || isTiedByMustTail(F))
        continue;
      Opcode = Op->getOpcode();
    }
    Report.done("Loop", Call, "turned a recursive call into a loop");
    Calls.push_back(*Tail);
  }
  if (!Calls.empty())
    makeLoop(F, Calls, Opcode);
  return preservedUnless(!Calls.empty());
}

PreservedAnalyses runTailCalls(Function &F, FunctionAnalysisManager &AM) {
  Remarks Report("sysu-tail-calls", F, AM);
  bool Changed = false;
  for (CallInst *Call : callsFreeOfFrame(F))
    if (!Call->isTailCall() && returnAfter(*Call->getParent())) {
      Report.done("Marked", Call, "marked a call as needing nothing of its caller's frame");
      Call->setTailCall();
      Changed = true;
    }
  return preservedCFG(Changed);
}

} // namespace sysu
