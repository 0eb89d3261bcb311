// sysu-specialise: copies a function for the calls that tell it something useful about its
// arguments.
//
//   call void @step(ptr @a, ptr @b)   =>   call void @step.specialised(ptr @a, ptr @b)
//
// In the copy an argument is a global array, a function, or an integer that it tests or divides
// by; or it is `noalias`, because the caller passes an array that nothing else can point into.
// Calls that know the same share a copy, which is how a recursive copy comes to call itself.

#include "Changes.h"
#include "analysis/Calls.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/CaptureTracking.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace sysu;

namespace {

constexpr unsigned MaxCopiesPerFunction = 4;
constexpr unsigned MaxCopiedSize = 1200;
/// The module may grow by this many instructions, and by a twentieth of its size.
constexpr unsigned BaseGrowth = 4000;

/// What a call knows about one argument.
struct Fact {
  Constant *Value = nullptr;
  bool IsDistinct = false;

  bool operator==(const Fact &) const = default;
};
using Facts = SmallVector<Fact, 4>;

/// What a function could make of knowing an argument.
enum class Interest { None, Array, Callee, Number };

struct Candidate {
  unsigned Size = 0;
  /// Empty if the function is not to be copied.
  SmallVector<Interest, 4> Interests;
  SmallVector<std::pair<Facts, Function *>, 2> Copies;
};

bool isCalled(const Use &U) {
  auto *Call = dyn_cast<CallBase>(U.getUser());
  return Call && Call->isCallee(&U);
}

bool isDivisor(const Use &U) {
  return cast<Instruction>(U.getUser())->isIntDivRem() && U.getOperandNo() == 1;
}

/// Whether \p U picks a path once and for all. A loop bound does not.
bool selectsPath(const Use &U) {
  auto *Compare = dyn_cast<ICmpInst>(U.getUser());
  return isa<SwitchInst>(U.getUser()) ||
         (Compare && Compare->isEquality() && isa<Constant>(Compare->getOperand(1)));
}

bool handsOn(const Use &U) {
  auto *Call = dyn_cast<CallBase>(U.getUser());
  return Call && Call->getCalledFunction() && !Call->getCalledFunction()->isDeclaration();
}

Interest interestIn(const Argument &A, bool Repeats) {
  if (A.use_empty() || A.hasPointeeInMemoryValueAttr() || A.hasSwiftErrorAttr())
    return Interest::None;
  if (any_of(A.uses(), isCalled))
    return Interest::Callee;
  if (A.getType()->isPointerTy())
    return Repeats || any_of(A.uses(), handsOn) ? Interest::Array : Interest::None;
  bool HasFewCalls = !A.getParent()->hasNUsesOrMore(MaxCopiesPerFunction + 1);
  if (Repeats && (any_of(A.uses(), isDivisor) || (HasFewCalls && any_of(A.uses(), selectsPath))))
    return Interest::Number;
  return Interest::None;
}

class Specialiser {
public:
  Specialiser(Module &M, Changes &Log) : Log(Log), Room(BaseGrowth + M.getInstructionCount() / 20) {
    for (Function &F : M)
      if (!F.isDeclaration() && !F.hasOptNone())
        Callers.push_back(&F);
  }

  void run() {
    for (size_t Next = 0; Next < Callers.size(); ++Next) {
      // Redirecting drops the caller's analyses, so all its calls are judged first.
      SmallVector<std::pair<CallBase *, Function *>> Redirections;
      for (Instruction &I : instructions(Callers[Next]))
        if (auto *Call = dyn_cast<CallBase>(&I))
          if (Function *Copy = copyFor(*Call))
            Redirections.emplace_back(Call, Copy);
      for (auto [Call, Copy] : Redirections) {
        Log.report(*Call,
                   "specialised '" + Call->getCalledFunction()->getName() + "' for this call");
        redirectCall(*Call, *Copy);
      }
    }
  }

private:
  Candidate &candidate(Function &F) {
    auto [Entry, IsNew] = Candidates.try_emplace(&F);
    Candidate &C = Entry->second;
    if (!IsNew || !hasTrustedBody(F) || F.isVarArg() || F.hasOptSize() ||
        F.hasFnAttribute(Attribute::Cold))
      return C;
    C.Size = F.getInstructionCount();
    if (C.Size > MaxCopiedSize || !canCopyBody(F))
      return C;
    CallList SelfCalls = selfCallsOf(F);
    bool Repeats = !SelfCalls.empty() || !Log.get<LoopAnalysis>(F).empty();
    for (Argument &A : F.args())
      C.Interests.push_back(isPassedUnchanged(A, SelfCalls) ? interestIn(A, Repeats)
                                                            : Interest::None);
    return C;
  }

  static bool isGlobalArray(const Value *Pointer) {
    auto *Global = dyn_cast<GlobalVariable>(Pointer);
    return Global && !Global->isConstant() && !Global->isThreadLocal() &&
           Global->getValueType()->isArrayTy();
  }

  /// Whether the callee can reach the array behind argument \p Index in no other way.
  bool isDistinctArray(CallBase &Call, unsigned Index) {
    const Value *Object = getUnderlyingObject(Call.getArgOperand(Index));
    auto *Slot = dyn_cast<AllocaInst>(Object);
    if (!isIdentifiedFunctionLocal(Object) ||
        Call.getCalledFunction()->getArg(Index)->hasNoAliasAttr() ||
        (Slot && !Slot->isArrayAllocation() && !Slot->getAllocatedType()->isArrayTy()))
      return false;
    Function &Caller = *Call.getFunction();
    bool HasRival = false;
    for (auto [OtherIndex, Other] : enumerate(Call.args())) {
      if (OtherIndex == Index || Other->getType()->isIntegerTy() ||
          Other->getType()->isFloatingPointTy())
        continue;
      if (!Other->getType()->isPointerTy() || !Log.get<AAManager>(Caller).isNoAlias(Object, Other))
        return false;
      HasRival = true;
    }
    return HasRival &&
           !PointerMayBeCapturedBefore(Object, /*ReturnCaptures=*/true, &Call,
                                       &Log.get<DominatorTreeAnalysis>(Caller), /*IncludeI=*/true);
  }

  Fact factAbout(CallBase &Call, unsigned Index, Interest Wanted) {
    Value *Actual = Call.getArgOperand(Index);
    if ((Wanted == Interest::Callee && isa<Function>(Actual)) ||
        (Wanted == Interest::Number && isa<ConstantInt>(Actual)) ||
        (Wanted == Interest::Array && isGlobalArray(Actual)))
      return {.Value = cast<Constant>(Actual)};
    return {.IsDistinct = Wanted == Interest::Array && isDistinctArray(Call, Index)};
  }

  Function *copyFor(CallBase &Call) {
    Function *Callee = Call.getCalledFunction();
    if (!Callee || Call.isMustTailCall() || Call.hasOperandBundles())
      return nullptr;
    Candidate &C = candidate(*Callee);
    Facts Known;
    for (auto [Index, Wanted] : enumerate(C.Interests))
      Known.push_back(factAbout(Call, Index, Wanted));
    if (all_of(Known, [](Fact F) { return F == Fact(); }))
      return nullptr;
    for (auto &[Assumed, Copy] : C.Copies)
      if (Assumed == Known)
        return Copy;
    if (C.Copies.size() == MaxCopiesPerFunction || C.Size > Room) {
      Log.reportMissed(*Callee, "'" + Callee->getName() + "' gets no more copies: no room is left");
      return nullptr;
    }
    Room -= C.Size;
    return C.Copies.emplace_back(Known, makeCopy(*Callee, Known)).second;
  }

  Function *makeCopy(Function &F, const Facts &Known) {
    Function *Copy = makeLocalCopy(F, ".specialised");
    for (auto [Formal, Assumed] : zip(Copy->args(), Known))
      if (Assumed.Value)
        bindArgument(Formal, *Assumed.Value);
      else if (Assumed.IsDistinct)
        Formal.addAttr(Attribute::NoAlias);
    Callers.push_back(Copy);
    return Copy;
  }

  Changes &Log;
  unsigned Room;
  SmallVector<Function *> Callers;
  DenseMap<Function *, Candidate> Candidates;
};

} // namespace

namespace sysu {

PreservedAnalyses runSpecialise(Module &M, ModuleAnalysisManager &AM) {
  Changes Log("sysu-specialise", M, AM);
  Specialiser(M, Log).run();
  return Log.preserved();
}

} // namespace sysu
