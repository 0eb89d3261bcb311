// Versioning and peeling: the two ways in which the loop passes copy a loop.

#include "loop/LoopCopy.h"
#include "loop/LoopFacts.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace sysu;

LoopCopy::LoopCopy(Loop &L, StringRef Suffix) : Map(std::make_unique<ValueToValueMapTy>()) {
  BasicBlock *Preheader = L.getLoopPreheader();
  for (BasicBlock *BB : L.blocks()) {
    BasicBlock *Copy = CloneBasicBlock(BB, *Map, Suffix);
    Copy->insertInto(Preheader->getParent(), Preheader);
    (*Map)[BB] = Copy;
    Blocks.push_back(Copy);
  }
  remapInstructionsInBlocks(Blocks, *Map);

  // A `restrict` scope that opens in the loop holds for one iteration only.
  SmallVector<MDNode *> Scopes;
  identifyNoAliasScopesToClone(L.getBlocks(), Scopes);
  cloneAndAdaptNoAliasScopes(Scopes, Blocks, Preheader->getContext(), Suffix);

  for (BasicBlock *BB : L.blocks())
    for (BasicBlock *Exit : successors(BB))
      if (!L.contains(Exit))
        for (PHINode &Phi : Exit->phis())
          Phi.addIncoming((*this)[Phi.getIncomingValueForBlock(BB)], (*this)[BB]);
}

LoopCopy LoopCopy::version(Loop &L, Value *Condition) {
  BasicBlock *Guard = splitPreheader(L), *Preheader = L.getLoopPreheader();
  LoopCopy Copy(L, ".v");
  BasicBlock *Header = Copy[L.getHeader()];
  auto *Entry = BasicBlock::Create(Guard->getContext(), "version", Guard->getParent(), Header);
  BranchInst::Create(Header, Entry)->setDebugLoc(Guard->getTerminator()->getDebugLoc());
  Header->replacePhiUsesWith(Preheader, Entry);
  Copy.Entry = Entry;
  branchOn(*Guard, Condition, Entry, Preheader);
  return Copy;
}

LoopCopy LoopCopy::peel(Loop &L) {
  BasicBlock *Entry = splitPreheader(L), *Preheader = L.getLoopPreheader();
  LoopCopy Copy(L, "");
  BasicBlock *Header = Copy[L.getHeader()];
  Instruction *Backedge = Copy[L.getLoopLatch()]->getTerminator();
  Copy.Entry = Entry;
  Entry->getTerminator()->setSuccessor(0, Header);
  Backedge->replaceSuccessorWith(Header, Preheader);
  Backedge->setMetadata(LLVMContext::MD_loop, nullptr);

  for (PHINode &Phi : L.getHeader()->phis())
    Copy[&Phi]->replaceAllUsesWith(startOf(Phi, L)); // The map follows the replacement.
  for (PHINode &Phi : L.getHeader()->phis())
    Phi.setIncomingValueForBlock(Preheader, Copy[nextOf(Phi, L)]);
  while (isa<PHINode>(Header->front()))
    Header->front().eraseFromParent();
  return Copy;
}

BasicBlock *sysu::splitPreheader(Loop &L) {
  BasicBlock *Old = L.getLoopPreheader();
  Old->splitBasicBlock(Old->getTerminator(), "preheader");
  return Old;
}

void sysu::bypass(Loop &L, Value *Condition,
                  function_ref<Value *(PHINode &, BasicBlock *)> ResultFor) {
  BasicBlock *Exit = L.getUniqueExitBlock(), *Guard = splitPreheader(L);
  branchOn(*Guard, Condition, Exit, L.getLoopPreheader());
  for (PHINode &Result : Exit->phis())
    Result.addIncoming(ResultFor(Result, Guard), Guard);
}

void sysu::decideExit(BranchInst &Branch, const BranchInst &Original, const Loop &L, bool Stay) {
  bool StaysIfTrue = L.contains(Original.getSuccessor(0));
  Branch.setCondition(ConstantInt::getBool(Branch.getContext(), Stay == StaysIfTrue));
}

void sysu::redirectBackedge(Loop &L, const LoopCopy &Copy, Value *Condition, BasicBlock *After) {
  auto *Branch = cast<BranchInst>(Copy[L.getLoopLatch()]->getTerminator());
  L.getExitBlock()->removePredecessor(Branch->getParent(), /*KeepOneInputPHIs=*/true);
  Branch->setCondition(Condition);
  Branch->setSuccessor(0, Copy[L.getHeader()]);
  Branch->setSuccessor(1, After);
  Branch->setMetadata(LLVMContext::MD_prof, nullptr);
}

void sysu::branchOn(BasicBlock &BB, Value *Condition, BasicBlock *IfTrue, BasicBlock *IfFalse) {
  Instruction *Old = BB.getTerminator();
  IRBuilder<>(Old).CreateCondBr(Condition, IfTrue, IfFalse);
  Old->eraseFromParent();
}
