// sysu-fixed-point: skips to a loop's last iteration once an iteration changes nothing.
//
//   for (i = 0; i < n; i++)        for (i = 0; i < n; i++)
//     x = g(x);               =>     { old = x; x = g(x); if (same bits) i = n - 1; }
//
// Iterations that converge, and sums whose terms have become too small to count, end that way. The
// loop has no effects and its counters serve only to end it, so every further iteration would
// repeat this one. The last one still runs, and so whatever the loop hands on is unchanged.

#include "Countdown.h"
#include "loop/LoopFacts.h"

#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace sysu;

namespace {

constexpr unsigned PollInterval = 64;
constexpr unsigned MinTrips = 1024;

/// Integer state seldom settles, and has closed forms and vectors to hope for instead.
bool isFloatingPhi(const Instruction &I) {
  return isa<PHINode>(I) && I.getType()->isFPOrFPVectorTy();
}

Value *emitIsUnchanged(IRBuilderBase &B, ArrayRef<PHINode *> State, const Loop &L) {
  SmallVector<Value *> Unchanged;
  for (PHINode *Phi : State) {
    Type *Bits = B.getIntNTy(Phi->getDataLayout().getTypeSizeInBits(Phi->getType()));
    Value *Old = B.CreateBitOrPointerCast(Phi, Bits);
    Unchanged.push_back(B.CreateICmpEQ(Old, B.CreateBitOrPointerCast(nextOf(*Phi, L), Bits)));
  }
  return B.CreateFreeze(B.CreateAnd(Unchanged), "settled");
}

LoopRewrite planSkip(Loop &L, LoopContext &Ctx) {
  if (none_of(L.getHeader()->phis(), isFloatingPhi) || hasSideEffects(L))
    return nullptr;
  std::optional<Countdown> Found = Countdown::find(L, Ctx, /*Period=*/1, MinTrips);
  if (!Found)
    return nullptr;
  Found->expand(Ctx);
  Ctx.report(L, "Skips", "the loop skips to its end once its values stop changing");
  return [&L, Count = *Found] {
    Count.addPoll(PollInterval, [&](IRBuilderBase &B, Value *, Value *Left) {
      return B.CreateSelect(emitIsUnchanged(B, Count.state(), L), Left, B.getInt64(0));
    });
  };
}

} // namespace

namespace sysu {

PreservedAnalyses runFixedPoint(Function &F, FunctionAnalysisManager &AM) {
  if (none_of(instructions(F), isFloatingPhi))
    return PreservedAnalyses::all();
  return reshapeLoops(F, AM, "sysu-fixed-point", planSkip);
}

} // namespace sysu
