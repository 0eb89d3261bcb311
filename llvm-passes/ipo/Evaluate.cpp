// sysu-evaluate: runs a call with constant arguments at compile time.
//
//   %r = call i32 @gcd(i32 84, i32 36)   =>   12
//
// Every instruction on the way must fold to a well-defined constant, so the run stops at the first
// effect, unknown load or undefined operation. Reaching the return proves that the call ends.

#include "Changes.h"
#include "Paths.h"
#include "analysis/Calls.h"

#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

#include <map>

using namespace llvm;
using namespace sysu;

namespace {

constexpr int MaxStepsPerCall = 10000;
constexpr int MaxStepsPerModule = 50000;
constexpr unsigned MaxDepth = 100;

using Constants = SmallVector<Constant *, 4>;

class Interpreter {
public:
  explicit Interpreter(Changes &Log) : Log(Log) {}

  /// The result of \p Call, or null.
  Constant *evaluate(CallInst &Call) {
    int Allowed = std::min(MaxStepsPerCall, StepsInModule);
    Steps = Allowed;
    Constant *Result = execute(Call, Frame(), 0);
    StepsInModule -= Allowed - Steps;
    return Result;
  }

private:
  using Frame = SmallDenseMap<Value *, Constant *, 16>;

  static Constant *valueOf(Value *V, const Frame &Values) {
    auto *C = isa<Constant>(V) ? cast<Constant>(V) : Values.lookup(V);
    return C && !isa<UndefValue>(C) && !C->containsUndefOrPoisonElement() ? C : nullptr;
  }

  Constant *execute(Instruction &I, const Frame &Values, unsigned Depth) {
    Constants Operands;
    for (Value *Operand : I.operands())
      if (!Operands.emplace_back(valueOf(Operand, Values)))
        return nullptr;
    auto *Call = dyn_cast<CallInst>(&I);
    Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    if (Callee && !Callee->isDeclaration())
      return Call->hasOperandBundles() ? nullptr : recall(*Callee, Operands, Depth + 1);
    if (I.mayHaveSideEffects())
      return nullptr;
    return ConstantFoldInstOperands(&I, Operands, I.getDataLayout(),
                                    &Log.get<TargetLibraryAnalysis>(*I.getFunction()),
                                    /*AllowNonDeterministic=*/false);
  }

  /// Runs each distinct call once. \p Operands end with the callee. A call that is under way
  /// counts as failed, and rightly: meeting it again means that it never ends.
  Constant *recall(Function &F, const Constants &Operands, unsigned Depth) {
    if (Depth > MaxDepth || !hasTrustedBody(F) || F.isVarArg())
      return nullptr;
    auto [Entry, IsNew] = Results.try_emplace(Operands, nullptr);
    if (IsNew)
      Entry->second = run(F, Operands, Depth);
    return Entry->second;
  }

  Constant *run(Function &F, const Constants &Actuals, unsigned Depth) {
    Frame Values;
    for (auto [Formal, Actual] : zip(F.args(), Actuals))
      Values[&Formal] = Formal.hasPassPointeeByValueCopyAttr() ? nullptr : Actual;
    for (BasicBlock *BB = &F.getEntryBlock(); BB && --Steps > 0;) {
      for (Instruction &I :
           make_range(BB->getFirstNonPHIIt(), BB->getTerminator()->getIterator())) {
        Constant *Result = --Steps > 0 ? execute(I, Values, Depth) : nullptr;
        if (!Result)
          return nullptr;
        Values[&I] = Result;
      }
      if (auto *Return = dyn_cast<ReturnInst>(BB->getTerminator()))
        return Return->getReturnValue() ? valueOf(Return->getReturnValue(), Values) : nullptr;
      BasicBlock *Next =
          decidedSuccessor(*BB->getTerminator(), [&](Value *V) { return valueOf(V, Values); });
      if (Next)
        assignPhis(*BB, *Next, Values);
      BB = Next;
    }
    return nullptr;
  }

  static void assignPhis(BasicBlock &From, BasicBlock &To, Frame &Values) {
    Constants Incoming;
    for (PHINode &Phi : To.phis())
      Incoming.push_back(valueOf(Phi.getIncomingValueForBlock(&From), Values));
    for (auto [Phi, Value] : zip(To.phis(), Incoming))
      Values[&Phi] = Value;
  }

  Changes &Log;
  int Steps = 0;
  int StepsInModule = MaxStepsPerModule;
  std::map<Constants, Constant *> Results;
};

bool isWorthTrying(const CallInst &Call) {
  const Function *Callee = Call.getCalledFunction();
  return Callee && !Callee->isDeclaration() && Call.onlyReadsMemory() && !Call.isMustTailCall();
}

} // namespace

namespace sysu {

PreservedAnalyses runEvaluate(Module &M, ModuleAnalysisManager &AM) {
  Changes Log("sysu-evaluate", M, AM);
  Interpreter Machine(Log);
  // Reading every function takes longer than finding the few that have such a call.
  SmallPtrSet<Function *, 16> Callers;
  for (Function &Callee : M)
    if (!Callee.isDeclaration() && Callee.onlyReadsMemory())
      for (User *U : Callee.users())
        if (auto *Call = dyn_cast<CallInst>(U); Call && all_of(Call->args(), IsaPred<Constant>))
          Callers.insert(Call->getFunction());
  for (Function &F : make_filter_range(M, [&](Function &F) { return Callers.contains(&F); }))
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      auto *Call = dyn_cast<CallInst>(&I);
      if (!Call || F.hasOptNone() || !isWorthTrying(*Call))
        continue;
      if (Constant *Result = Machine.evaluate(*Call)) {
        Log.report(*Call, "evaluated '" + Call->getCalledFunction()->getName() + "'");
        Call->replaceAllUsesWith(Result);
        Call->eraseFromParent();
      }
    }
  return Log.preserved();
}

} // namespace sysu
