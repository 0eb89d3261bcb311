// sysu-recursion-to-loop: turns a recursion with one call, and work left after it, into two loops.
//
//   f(x) { if (base(x)) return b(x);            for (; !base(x); x = next(x)) push(x);
//          return after(x, f(next(x))); }  =>   for (r = b(x); !empty(); ) r = after(pop(), r);
//
// The stack is a small array in the frame. When it is full the function does call itself, so any
// depth works, at one call for many levels.

#include "Changes.h"
#include "analysis/Calls.h"

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace sysu;

namespace {

constexpr unsigned StackLevels = 32;
constexpr size_t MaxSavedValues = 6;
/// In a larger function the call is a small share of the time.
constexpr unsigned MaxSize = 150;

/// Whether one frame can stand for many.
bool canShareFrame(const Function &F) {
  if (F.isVarArg() || F.hasPersonalityFn() || F.callsFunctionThatReturnsTwice() ||
      isTiedByMustTail(F) || !canCopyBody(F) || mayBeReenteredIndirectly(F))
    return false;
  return none_of(F.args(),
                 [](const Argument &A) {
                   return A.hasPointeeInMemoryValueAttr() || A.hasSwiftErrorAttr();
                 }) &&
         none_of(instructions(F), [](const Instruction &I) {
           auto *Call = dyn_cast<CallBase>(&I);
           return isa<AllocaInst, NoAliasScopeDeclInst>(I) || I.getType()->isTokenTy() ||
                  (Call && Call->getIntrinsicID() == Intrinsic::frameaddress) ||
                  (Call && Call->getIntrinsicID() == Intrinsic::returnaddress);
         });
}

class Converter {
public:
  explicit Converter(CallBase &Call) : Call(Call), F(*Call.getFunction()), B(&Call) {}

  /// Finds the code after the call and the values that it needs. Returns an obstacle, or null.
  const char *analyse() {
    for (BasicBlock *Next : successors(Call.getParent()))
      After.insert_range(depth_first(Next));
    if (After.contains(Call.getParent()))
      return "the call is in a loop";
    for (Instruction &I : make_range(std::next(Call.getIterator()), Call.getParent()->end()))
      noteOperands(I);
    for (BasicBlock *BB : After)
      for (Instruction &I : *BB)
        noteOperands(I);
    if (Saved.size() > MaxSavedValues || any_of(Saved, [](Value *V) {
          return !V->getType()->isIntOrPtrTy() && !V->getType()->isFloatingPointTy();
        }))
      return "too much is live across the call";
    return nullptr;
  }

  void convert() {
    BasicBlock *Resume = Call.getParent()->splitBasicBlock(Call.getNextNode(), "resume");
    After.insert(Resume);
    openDescent();
    BasicBlock *Pop = BasicBlock::Create(F.getContext(), "pop", &F);
    openAscent(Pop);
    copyCodeAfterCall(Resume, Pop);
    replaceCall();
    for (BasicBlock &BB : F)
      if (auto *Return = dyn_cast<ReturnInst>(BB.getTerminator()); Return && &BB != Exit) {
        B.SetInsertPoint(Return);
        ascend(Return->getReturnValue(), Copies.contains(&BB) ? Below : Depth);
        Return->eraseFromParent();
      }
    removeUnreachableBlocks(F);
  }

private:
  bool isAfterCall(const Instruction &I) const {
    return I.getParent() == Call.getParent() ? !I.comesBefore(&Call)
                                             : After.contains(I.getParent());
  }

  void noteOperands(Instruction &I) {
    for (Use &U : I.operands()) {
      if (auto *Phi = dyn_cast<PHINode>(&I))
        if (!isAfterCall(*Phi->getIncomingBlock(U)->getTerminator()))
          continue;
      auto *Formal = dyn_cast<Argument>(U);
      auto *Definition = dyn_cast<Instruction>(U);
      if (Formal ? varies(*Formal) : Definition && !isAfterCall(*Definition))
        Saved.insert(U);
    }
  }

  bool varies(const Argument &A) const { return Call.getArgOperand(A.getArgNo()) != &A; }

  Value *savedAddress(Value *Level, unsigned Index) {
    return B.CreateInBoundsGEP(StackType, Stack, {B.getInt32(0), Level, B.getInt32(Index)});
  }

  /// Makes the old entry block the header of the loop that goes down.
  void openDescent() {
    Descend = &F.getEntryBlock();
    BasicBlock *Entry = BasicBlock::Create(F.getContext(), "outermost", &F, Descend);
    SmallVector<Type *> Types;
    for (Value *V : Saved)
      Types.push_back(V->getType());
    StackType = ArrayType::get(StructType::get(F.getContext(), Types), StackLevels);
    B.SetInsertPoint(Entry);
    Stack = B.CreateAlloca(StackType, nullptr, "stack");
    B.CreateBr(Descend);

    B.SetInsertPoint(Descend->begin());
    Depth = B.CreatePHI(B.getInt64Ty(), 2, "depth");
    Depth->addIncoming(B.getInt64(0), Entry);
    for (Argument &A : F.args()) {
      // `noalias` spoke of one level, and the function is now many.
      A.removeAttr(Attribute::NoAlias);
      if (!varies(A))
        continue;
      PHINode *Current = Arguments[&A] = B.CreatePHI(A.getType(), 2, A.getName());
      A.replaceAllUsesWith(Current);
      Current->addIncoming(&A, Entry);
    }
  }

  /// The value that stands for \p V now that the arguments are phis.
  Value *current(Value *V) const {
    PHINode *Phi = Arguments.lookup(dyn_cast<Argument>(V));
    return Phi ? Phi : V;
  }

  /// Makes the header of the loop that comes up: it returns, or resumes the level below.
  void openAscent(BasicBlock *Pop) {
    Ascend = BasicBlock::Create(F.getContext(), "ascend", &F, Pop);
    Exit = BasicBlock::Create(F.getContext(), "exit", &F);
    B.SetInsertPoint(Ascend);
    B.SetCurrentDebugLocation(Call.getDebugLoc());
    Pending = B.CreatePHI(B.getInt64Ty(), 3, "pending");
    if (!Call.getType()->isVoidTy())
      Result = B.CreatePHI(Call.getType(), 3, "result");
    B.CreateCondBr(B.CreateIsNull(Pending), Exit, Pop);
    B.SetInsertPoint(Exit);
    Result ? B.CreateRet(Result) : B.CreateRetVoid();
  }

  /// The code after the call may share blocks with the base cases, so the ascent gets its own copy.
  void copyCodeAfterCall(BasicBlock *Resume, BasicBlock *Pop) {
    ValueToValueMapTy Map;
    B.SetInsertPoint(Pop);
    Below = B.CreateNUWSub(Pending, B.getInt64(1), "below");
    for (auto [Index, V] : enumerate(Saved))
      Map[current(V)] = B.CreateLoad(V->getType(), savedAddress(Below, Index), V->getName());
    if (Result)
      Map[&Call] = Result;
    for (BasicBlock *BB : After) {
      BasicBlock *Copy = CloneBasicBlock(BB, Map, ".up", &F);
      Map[BB] = Copy;
      Copies.insert(Copy);
    }
    B.CreateBr(cast<BasicBlock>(Map[Resume]));
    for (BasicBlock *Copy : Copies)
      for (PHINode &Phi : Copy->phis())
        Phi.removeIncomingValueIf(
            [&](unsigned Index) { return !After.contains(Phi.getIncomingBlock(Index)); });
    for (BasicBlock *Copy : Copies)
      forgetUnsavedVariables(*Copy, Map);
    remapInstructionsInBlocks(Copies.getArrayRef(), Map);
  }

  static void forgetUnsavedVariables(BasicBlock &BB, const ValueToValueMapTy &Map) {
    for (Instruction &I : BB)
      for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
        if (any_of(Record.location_ops(),
                   [&](Value *V) { return isa<Instruction>(V) && !Map.count(V); }))
          Record.setKillLocation();
  }

  void replaceCall() {
    BasicBlock *Push = Call.getParent();
    BasicBlock *Full = Push->splitBasicBlock(&Call, "full");
    Push->getTerminator()->eraseFromParent();
    B.SetInsertPoint(Push);
    for (auto [Index, V] : enumerate(Saved))
      B.CreateStore(current(V), savedAddress(Depth, Index));
    Value *Deeper = B.CreateNUWAdd(Depth, B.getInt64(1), "deeper");
    B.CreateCondBr(B.CreateICmpEQ(Deeper, B.getInt64(StackLevels)), Full, Descend,
                   MDBuilder(F.getContext()).createUnlikelyBranchWeights());
    Depth->addIncoming(Deeper, Push);
    for (auto [Formal, Phi] : Arguments)
      Phi->addIncoming(Call.getArgOperand(Formal->getArgNo()), Push);

    Full->getTerminator()->eraseFromParent();
    B.SetInsertPoint(Full);
    ascend(&Call, Deeper);
    Call.setIsNoInline(); // Also keeps a second run of this pass away.
  }

  void ascend(Value *Returned, Value *Levels) {
    Pending->addIncoming(Levels, B.GetInsertBlock());
    if (Result)
      Result->addIncoming(Returned, B.GetInsertBlock());
    B.CreateBr(Ascend);
  }

  CallBase &Call;
  Function &F;
  IRBuilder<> B;
  SmallSetVector<BasicBlock *, 8> After, Copies;
  SmallSetVector<Value *, 8> Saved;
  MapVector<Argument *, PHINode *> Arguments;
  Type *StackType = nullptr;
  Value *Stack = nullptr, *Below = nullptr;
  BasicBlock *Descend = nullptr, *Ascend = nullptr, *Exit = nullptr;
  PHINode *Depth = nullptr, *Pending = nullptr, *Result = nullptr;
};

} // namespace

namespace sysu {

PreservedAnalyses runRecursionToLoop(Module &M, ModuleAnalysisManager &AM) {
  Changes Log("sysu-recursion-to-loop", M, AM);
  for (Function *F : selfRecursiveFunctions(M)) {
    CallList Calls = selfCallsOf(*F);
    CallBase &Call = *Calls.front();
    if (Calls.size() != 1 || Call.isNoInline() || Call.hasOperandBundles() ||
        F->getInstructionCount() > MaxSize || !canShareFrame(*F) || isTailCall(Call))
      continue;
    Converter C(Call);
    if (const char *Why = C.analyse()) {
      Log.reportMissed(*F, "'" + F->getName() + "' stays recursive: " + Why);
      continue;
    }
    C.convert();
    Log.report(*F, "turned the recursion of '" + F->getName() + "' into loops");
  }
  return Log.preserved();
}

} // namespace sysu
