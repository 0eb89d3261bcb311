// sysu-memoise: makes a branching recursion that changes nothing remember its results.
//
//   f(x)               the tree of calls looks small ? f.plain(x) : f.outermost(x)
//   f.outermost(x)     { Table t; return f.memoised(x, &t); }
//   f.memoised(x, t)   the old body, in which a call f(y) has become
//                        t holds y ? its result : t has credit ? t[y] = f.memoised(y, t) :
//                        f.plain(y)
//   f.plain(x)         the old function
//
// The table lives in the frame of the outermost call. Memory cannot change while that call runs, so
// a function that reads memory is as good as a pure one, and threads and signal handlers each have
// their own table. A call is skipped only if the same call has returned before, so a recursion
// that does not end still does not.

#include "Changes.h"
#include "MemoTable.h"
#include "RecursionHeight.h"
#include "analysis/Calls.h"

#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/CaptureTracking.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace sysu;

namespace {

/// Marks the plain copy, which a second run of the pass must leave alone.
constexpr const char *PlainAttribute = "sysu-not-memoised";
constexpr size_t MaxSelfCalls = 16;
constexpr size_t MaxKeys = 6;
/// A tree of height h has some 2^h calls, of which 2^(h - Log2Share) may be spent on trying a
/// table.
constexpr uint64_t MinHeight = 11, Log2Share = 6, Log2MaxCredit = 13;
constexpr uint64_t CreditIfHeightUnknown = 512;

struct Recursion {
  Recursion(Function &F, const LoopInfo &LI)
      : F(F), Calls(selfCallsOf(F)), Height(RecursionHeight::find(F, Calls)) {
    for (Argument &A : F.args())
      if (!A.use_empty() && !isPassedUnchanged(A, Calls))
        Keys.push_back(A.getArgNo());
    CallsInLoop = any_of(Calls, [&](CallBase *Call) { return LI.getLoopFor(Call->getParent()); });
  }

  /// Whether one run of the body may make two calls.
  bool branches() const {
    return CallsInLoop || any_of(Calls, [&](CallBase *First) {
             return any_of(Calls, [&](CallBase *Second) {
               return First != Second && isPotentiallyReachable(First, Second);
             });
           });
  }

  template <typename Predicate> bool anyKey(Predicate Holds) const {
    return any_of(Calls, [&](CallBase *Call) {
      return any_of(Keys, [&](unsigned I) { return Holds(*F.getArg(I), Call->getArgOperand(I)); });
    });
  }

  Function &F;
  CallList Calls;
  std::optional<RecursionHeight> Height;
  /// The arguments that differ between calls.
  SmallVector<unsigned> Keys;
  bool CallsInLoop;
};

/// Whether equal bits in \p Actual mean an equal call. A pointer must stay within the object that
/// the outermost call was given.
bool isKey(const Argument &Formal, Value *Actual) {
  if (Formal.getType()->isPointerTy())
    return getUnderlyingObject(Actual) == &Formal;
  return MemoTable::canHold(Formal.getType());
}

bool stepsFrom(const Argument &Formal, Value *Actual) {
  auto Self = m_Specific(&Formal);
  return match(Actual, m_c_Add(Self, m_Value())) || match(Actual, m_Sub(Self, m_Value())) ||
         match(Actual, m_c_FAdd(Self, m_Value())) || match(Actual, m_FSub(Self, m_Value())) ||
         isa<GetElementPtrInst>(Actual);
}

/// Whether two calls are likely to meet the same arguments. They are not in a walk over a tree,
/// which loads its next argument, or in divide and conquer, which cuts a range in two.
bool subproblemsMayOverlap(const Recursion &R) {
  if (R.anyKey([](const Argument &, Value *Actual) { return isa<LoadInst>(Actual); }))
    return false;
  // A loop that rebinds an argument was a tail call, and not a choice among subproblems.
  bool TriesSeveral = R.CallsInLoop && !R.anyKey([](const Argument &Formal, Value *) {
    return any_of(Formal.users(), IsaPred<PHINode>) && none_of(Formal.users(), IsaPred<CallInst>);
  });
  return TriesSeveral || R.Keys.size() == 1 || R.anyKey(stepsFrom);
}

/// Whether callees can see a frame of \p F, which is memory that does change.
bool sharesItsFrame(const Function &F) {
  return any_of(F.args(), [](const Argument &A) { return A.hasPointeeInMemoryValueAttr(); }) ||
         any_of(instructions(F), [](const Instruction &I) {
           return isa<AllocaInst>(I) && PointerMayBeCaptured(&I, /*ReturnCaptures=*/true);
         });
}

bool isPlainCall(const CallBase *Call) { return isa<CallInst>(Call) && !Call->hasOperandBundles(); }

/// Why \p R is left alone, or null.
const char *obstacle(const Recursion &R) {
  const Function &F = R.F;
  if (!F.onlyReadsMemory() || !F.hasNoSync() || !F.doesNotThrow() ||
      F.hasFnAttribute(Attribute::StrictFP))
    return "it has effects";
  if (F.isVarArg() || isTiedByMustTail(F) || !canCopyBody(F) || !all_of(R.Calls, isPlainCall) ||
      sharesItsFrame(F) || mayBeReenteredIndirectly(F))
    return "its calls are not plain self-calls";
  if (!MemoTable::canHold(F.getReturnType()) || R.Keys.empty() || R.Keys.size() > MaxKeys ||
      R.anyKey([](const Argument &Formal, Value *Actual) { return !isKey(Formal, Actual); }))
    return "its arguments or result do not fit in a table";
  if (!subproblemsMayOverlap(R))
    return "its calls are unlikely to repeat";
  return nullptr;
}

/// A copy of \p F that takes the table as its last argument. It still calls \p F.
Function *copyWithTable(Function &F) {
  SmallVector<Type *> Types(F.getFunctionType()->params());
  Types.push_back(F.getDataLayout().getAllocaPtrType(F.getContext()));
  Function *Copy = Function::Create(FunctionType::get(F.getReturnType(), Types, /*isVarArg=*/false),
                                    F.getLinkage(), F.getAddressSpace(), F.getName() + ".memoised",
                                    F.getParent());
  ValueToValueMapTy Map;
  for (auto [Old, New] : zip(F.args(), Copy->args())) {
    New.setName(Old.getName());
    Map[&Old] = &New;
  }
  SmallVector<ReturnInst *> Returns;
  CloneFunctionInto(Copy, &F, Map, CloneFunctionChangeType::LocalChangesOnly, Returns);
  makeLocal(*Copy);
  Copy->setMemoryEffects(F.getMemoryEffects() | MemoryEffects::argMemOnly());
  Copy->removeFnAttr(Attribute::Speculatable);
  for (Argument &A : Copy->args())
    A.removeAttr(Attribute::Captures);
  Copy->getArg(F.arg_size())->setName("table");
  return Copy;
}

CallInst *emitCall(IRBuilderBase &B, Function &Callee, ArrayRef<Value *> Actuals) {
  CallInst *Call = B.CreateCall(&Callee, Actuals.take_front(Callee.arg_size()));
  Call->setCallingConv(Callee.getCallingConv());
  return Call;
}

/// Makes a call in \p Memoised go through the table. A tail call does not, so that it stays one.
void rewriteCall(CallBase &Call, const Recursion &R, const MemoTable &Layout, Function &Memoised,
                 Function &Plain) {
  IRBuilder<> B(&Call);
  SmallVector<Value *> Actuals(Call.args());
  Value *Table = Actuals.emplace_back(Memoised.getArg(R.F.arg_size()));
  auto Compute = [&] { return emitCall(B, Memoised, Actuals); };
  Value *Result;
  if (isTailCall(Call)) {
    Result = Compute();
  } else {
    SmallVector<Value *> Keys;
    for (unsigned Index : R.Keys)
      Keys.push_back(Actuals[Index] = B.CreateFreeze(Actuals[Index]));
    Result =
        Layout.emitLookup(B, Table, Keys, Compute, [&] { return emitCall(B, Plain, Actuals); });
  }
  Call.replaceAllUsesWith(Result);
  Call.eraseFromParent();
}

/// Empties \p F, and points \p B at its new entry block.
void startAfresh(Function &F, IRBuilderBase &B) {
  SmallVector<BasicBlock *> OldBlocks(make_pointer_range(F));
  B.SetInsertPoint(BasicBlock::Create(F.getContext(), "start", &F, &F.getEntryBlock()));
  DeleteDeadBlocks(OldBlocks);
  if (DISubprogram *Source = F.getSubprogram())
    B.SetCurrentDebugLocation(DILocation::get(F.getContext(), Source->getScopeLine(), 0, Source));
}

/// The height of a binary tree with about as many calls.
Value *emitBinaryHeight(IRBuilderBase &B, const Recursion &R) {
  Value *Height = R.Height->emit(B);
  return R.CallsInLoop || R.Calls.size() > 2 ? B.CreateAdd(Height, B.CreateLShr(Height, 1))
                                             : Height;
}

Function *makeOutermost(const Recursion &R, const MemoTable &Layout, Function &Memoised) {
  Function *Outermost = makeLocalCopy(R.F, ".outermost");
  // Out of line, callers still see a call without effects, and their frames stay small.
  Outermost->removeFnAttr(Attribute::AlwaysInline);
  Outermost->addFnAttr(Attribute::NoInline);
  IRBuilder<> B(R.F.getContext());
  startAfresh(*Outermost, B);
  Value *Credit = B.getInt64(CreditIfHeightUnknown);
  if (R.Height) {
    Value *Log2Credit = B.CreateSub(emitBinaryHeight(B, R), B.getInt64(Log2Share));
    Credit = B.CreateShl(B.getInt64(1), B.CreateBinaryIntrinsic(Intrinsic::umin, Log2Credit,
                                                                B.getInt64(Log2MaxCredit)));
  }
  SmallVector<Value *> Actuals(make_pointer_range(Outermost->args()));
  Actuals.push_back(Layout.emitEmptyTable(B, Credit));
  B.CreateRet(emitCall(B, Memoised, Actuals));
  return Outermost;
}

void replaceBodyWithChoice(const Recursion &R, Function &Outermost, Function &Plain) {
  IRBuilder<> B(R.F.getContext());
  startAfresh(R.F, B);
  SmallVector<Value *> Actuals(make_pointer_range(R.F.args()));
  if (R.Height) {
    BasicBlock *Small = BasicBlock::Create(B.getContext(), "small", &R.F);
    BasicBlock *Large = BasicBlock::Create(B.getContext(), "large", &R.F);
    B.CreateCondBr(B.CreateICmpULT(emitBinaryHeight(B, R), B.getInt64(MinHeight)), Small, Large);
    B.SetInsertPoint(Small);
    B.CreateRet(emitCall(B, Plain, Actuals));
    B.SetInsertPoint(Large);
  }
  B.CreateRet(emitCall(B, Outermost, Actuals));
}

void memoise(const Recursion &R) {
  Function &F = R.F;
  SmallVector<Type *> KeyTypes;
  for (unsigned Index : R.Keys)
    KeyTypes.push_back(F.getArg(Index)->getType());
  MemoTable Layout(KeyTypes, F.getReturnType(), F.getDataLayout());

  Function *Plain = makeLocalCopy(F, ".plain");
  Plain->addFnAttr(PlainAttribute);
  for (CallBase *Call : callsTo(F, *Plain))
    Call->setCalledFunction(Plain);
  Function *Memoised = copyWithTable(F);
  for (CallBase *Call : callsTo(F, *Memoised))
    rewriteCall(*Call, R, Layout, *Memoised, *Plain);
  replaceBodyWithChoice(R, *makeOutermost(R, Layout, *Memoised), *Plain);
}

} // namespace

namespace sysu {

PreservedAnalyses runMemoise(Module &M, ModuleAnalysisManager &AM) {
  Changes Log("sysu-memoise", M, AM);
  for (Function *F : selfRecursiveFunctions(M)) {
    if (F->hasFnAttribute(PlainAttribute) || F->getReturnType()->isVoidTy())
      continue;
    Recursion R(*F, Log.get<LoopAnalysis>(*F));
    if (R.Calls.size() > MaxSelfCalls || !R.branches())
      continue;
    if (const char *Why = obstacle(R)) {
      Log.reportMissed(*F, "'" + F->getName() + "' is not memoised: " + Why);
      continue;
    }
    memoise(R);
    Log.report(*F, "memoised '" + F->getName() + "'");
  }
  return Log.preserved();
}

} // namespace sysu
