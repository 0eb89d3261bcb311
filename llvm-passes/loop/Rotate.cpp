// sysu-loop-rotate: moves a loop's test from its top to its bottom.
//
//   while (c) { body }    =>    if (c) do { body } while (c);
//
// The body is then sure to run once the loop is entered, so that loads and divisions can be hoisted
// from it, and an iteration takes one branch instead of two. Every path runs the same instructions
// as before.

#include "loop/LoopCopy.h"
#include "loop/LoopFacts.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;
using namespace sysu;

constexpr unsigned MaxHeaderSize = 24;
constexpr unsigned MaxSpeculatedLatchSize = 3;

/// Gives each use of \p I outside its block whichever of it and its copy ran last.
static void mergeWithCopy(Instruction &I, BasicBlock *Guard, Value *Copy) {
  SSAUpdater Updater;
  Updater.Initialize(I.getType(), I.getName());
  Updater.AddAvailableValue(I.getParent(), &I);
  Updater.AddAvailableValue(Guard, Copy);
  for (Use *U : to_vector(make_pointer_range(I.uses()))) {
    auto *User = cast<Instruction>(U->getUser());
    if (User->getParent() != I.getParent() || isa<PHINode>(User))
      Updater.RewriteUse(*U);
  }
  Updater.UpdateDebugValues(&I);
}

static void rotate(Loop &L) {
  BasicBlock *Header = L.getHeader(), *Preheader = L.getLoopPreheader();
  Instruction *Backedge = L.getLoopLatch()->getTerminator();
  ValueToValueMapTy Map;
  BasicBlock *Guard = CloneBasicBlock(Header, Map, ".guard");
  Guard->insertInto(Header->getParent(), Header);
  for (PHINode &Phi : Header->phis()) {
    cast<PHINode>(Map[&Phi])->eraseFromParent();
    Map[&Phi] = Phi.removeIncomingValue(Preheader);
  }
  remapInstructionsInBlocks(Guard, Map);
  Preheader->getTerminator()->setSuccessor(0, Guard);
  for (BasicBlock *Successor : successors(Header))
    for (PHINode &Phi : Successor->phis())
      Phi.addIncoming(Phi.getIncomingValueForBlock(Header), Guard);
  for (Instruction &I : *Header)
    if (!I.getType()->isVoidTy())
      mergeWithCopy(I, Guard, Map[&I]);

  Header->getTerminator()->copyMetadata(*Backedge, LLVMContext::MD_loop);
  Backedge->setMetadata(LLVMContext::MD_loop, nullptr);
  Header->moveAfter(Backedge->getParent());
}

static bool canRotate(Loop &L, LoopContext &Ctx) {
  BasicBlock *Header = L.getHeader();
  auto *Test = dyn_cast<BranchInst>(Header->getTerminator());
  if (!Test || !L.isLoopExiting(Header) || !canCopy(*Header) ||
      any_of(*Header, IsaPred<NoAliasScopeDeclInst, AllocaInst>))
    return false;
  if (codeSize(*Header, Ctx.TTI) > MaxHeaderSize || Header->getParent()->hasMinSize()) {
    Ctx.reportMissed(L, "LargeHeader", "not rotated: the test is too large to copy");
    return false;
  }
  return true;
}

/// In `for (;; ++i) { ...; if (c) break; }` the test is at the bottom but for the increment.
static bool canSpeculateLatch(Loop &L) {
  BasicBlock *Latch = L.getLoopLatch(), *Test = Latch->getSinglePredecessor();
  return Test && L.isLoopExiting(Test) && isa<BranchInst>(Test->getTerminator()) &&
         Test->getTerminator()->getNumSuccessors() == 2 && Latch->getSingleSuccessor() &&
         !Latch->hasAddressTaken() && Latch->size() <= MaxSpeculatedLatchSize + 1 &&
         all_of(drop_end(*Latch), [](Instruction &I) {
           return isa<BinaryOperator, GetElementPtrInst, CastInst>(I) &&
                  isSafeToSpeculativelyExecute(&I);
         });
}

static void speculateLatch(Loop &L) {
  BasicBlock *Latch = L.getLoopLatch(), *Test = Latch->getSinglePredecessor();
  Instruction *Branch = Test->getTerminator();
  for (Instruction &I : make_early_inc_range(drop_end(*Latch)))
    I.moveBefore(Branch->getIterator());
  Branch->replaceSuccessorWith(Latch, L.getHeader());
  Branch->copyMetadata(*Latch->getTerminator(), LLVMContext::MD_loop);
  for (PHINode &Phi : L.getHeader()->phis())
    Phi.addIncoming(Phi.getIncomingValueForBlock(Latch), Test);
}

static LoopRewrite planRotation(Loop &L, LoopContext &Ctx) {
  BasicBlock *Latch = L.getLoopLatch();
  if (L.isLoopExiting(Latch) || !isa<BranchInst>(Latch->getTerminator()))
    return nullptr;
  // With nothing but an increment after the header, rotation would copy the whole body.
  bool BodyIsInHeader = Latch->getSinglePredecessor() == L.getHeader() && canSpeculateLatch(L) &&
                        any_of(*L.getHeader(), [](Instruction &I) { return I.mayWriteToMemory(); });
  bool Rotates = !BodyIsInHeader && canRotate(L, Ctx);
  if (!Rotates && !canSpeculateLatch(L))
    return nullptr;
  Ctx.report(L, "Rotated", "moved the loop's test to its bottom");
  return [&L, Rotates] { Rotates ? rotate(L) : speculateLatch(L); };
}

namespace sysu {
PreservedAnalyses runLoopRotate(Function &F, FunctionAnalysisManager &AM) {
  return reshapeLoops(F, AM, "sysu-loop-rotate", planRotation);
}
} // namespace sysu
