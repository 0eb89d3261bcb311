// sysu-loop-delete: removes a loop that has no effect, gives no result, and is sure to end.

#include "loop/LoopCopy.h"
#include "loop/LoopFacts.h"

using namespace llvm;
using namespace sysu;

static LoopRewrite planDeletion(Loop &L, LoopContext &Ctx) {
  BasicBlock *Exit = L.getUniqueExitBlock();
  auto IsKnownBeforehand = [&](PHINode &Result) {
    return all_equal(Result.incoming_values()) && L.isLoopInvariant(Result.getIncomingValue(0));
  };
  if (!Exit || Exit->isEHPad() || !all_of(Exit->phis(), IsKnownBeforehand) || hasSideEffects(L))
    return nullptr;
  if (!mustEnd(L, Ctx)) {
    Ctx.reportMissed(L, "MayNotEnd", "a loop without effects stays: it may never end");
    return nullptr;
  }
  Ctx.report(L, "Deleted", "deleted a loop without effects");
  return [&L] {
    bypass(L, ConstantInt::getTrue(L.getHeader()->getContext()),
           [](PHINode &Result, BasicBlock *) { return Result.getIncomingValue(0); });
  };
}

namespace sysu {
PreservedAnalyses runLoopDelete(Function &F, FunctionAnalysisManager &AM) {
  return reshapeLoops(F, AM, "sysu-loop-delete", planDeletion);
}
} // namespace sysu
