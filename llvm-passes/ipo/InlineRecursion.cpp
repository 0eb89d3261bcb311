// sysu-inline-recursion: inlines a small branching recursion into itself.
//
// Most calls in a tree of calls are leaves, which save registers, test and return. With a level or
// two of the body inlined, the leaves are tests in their callers.

#include "Changes.h"
#include "analysis/Calls.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace sysu;

namespace {

/// Marks a function that has had its levels, so that a second run adds none.
constexpr const char *UnrolledAttribute = "sysu-recursion-inlined";
constexpr unsigned MaxGrownSize = 240;
constexpr unsigned MaxLevels = 3;

/// How many levels of \p F fit into it.
unsigned affordableLevels(const Function &F, unsigned Calls) {
  unsigned Size = F.getInstructionCount(), Bodies = 1, Leaves = 1, Levels = 0;
  for (; Levels < MaxLevels; ++Levels) {
    Leaves *= Calls;
    Bodies += Leaves;
    if (Bodies * Size > MaxGrownSize)
      break;
  }
  return Levels;
}

/// Stack slots would be multiplied in every frame of a deep recursion.
bool isInlinable(Function &F, const CallList &Calls) {
  return !F.isVarArg() && !F.hasFnAttribute(UnrolledAttribute) && !isTiedByMustTail(F) &&
         canCopyBody(F) && !F.callsFunctionThatReturnsTwice() &&
         none_of(Calls, [](CallBase *Call) { return Call->isNoInline(); }) &&
         none_of(F.args(), [](Argument &A) { return A.hasPassPointeeByValueCopyAttr(); }) &&
         none_of(instructions(F), IsaPred<AllocaInst>) && !mayBeReenteredIndirectly(F);
}

void inlineLevels(Function &F, unsigned Levels) {
  Function *Body = makeLocalCopy(F, ".level");
  for (unsigned Level = 0; Level < Levels; ++Level)
    for (CallBase *Call : selfCallsOf(F)) {
      Call->setCalledFunction(Body);
      InlineFunctionInfo Info;
      if (!InlineFunction(*Call, Info).isSuccess())
        Call->setCalledFunction(&F);
    }
  Body->eraseFromParent();
  F.addFnAttr(UnrolledAttribute);
}

} // namespace

namespace sysu {

PreservedAnalyses runInlineRecursion(Module &M, ModuleAnalysisManager &AM) {
  Changes Log("sysu-inline-recursion", M, AM);
  for (Function *F : selfRecursiveFunctions(M)) {
    CallList Calls = selfCallsOf(*F);
    unsigned Levels = affordableLevels(*F, Calls.size());
    if (!Levels || !isInlinable(*F, Calls))
      continue;
    inlineLevels(*F, Levels);
    Log.report(*F, "inlined " + Twine(Levels) + " levels of '" + F->getName() + "' into itself");
  }
  return Log.preserved();
}

} // namespace sysu
