// sysu-form-switch: turns a chain of tests of one value into a switch.
//
//   if (x == 1) a; else if (x == 2 || x == 5) b; else c;    =>    switch x: 1 a, 2 b, 5 b, else c
//
// Each block of the chain stays, as a jump to where its test led. So the phis there need not
// change, and sysu-simplify-cfg removes the jumps that it can.

#include "Preserved.h"
#include "Remarks.h"
#include "scalar/Blocks.h"

#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace sysu;

namespace {

/// A block that ends by comparing Subject with Label.
struct Link {
  BranchInst *Branch;
  Value *Subject;
  ConstantInt *Label;
  BasicBlock *IfEqual, *Otherwise;

  static std::optional<Link> at(BasicBlock &BB) {
    Link L{twoWayBranch(BB)};
    CmpPredicate Pred;
    if (!L.Branch || L.Branch->hasMetadata(LLVMContext::MD_loop) ||
        !match(L.Branch->getCondition(),
               m_OneUse(m_ICmp(Pred, m_Value(L.Subject), m_ConstantInt(L.Label)))) ||
        !ICmpInst::isEquality(Pred) || L.Subject->getType()->isVectorTy())
      return std::nullopt;
    L.IfEqual = L.Branch->getSuccessor(Pred == ICmpInst::ICMP_NE);
    L.Otherwise = L.Branch->getSuccessor(Pred == ICmpInst::ICMP_EQ);
    return L;
  }
};

} // namespace

static SmallVector<Link> chainFrom(BasicBlock &Head) {
  SmallVector<Link> Chain;
  SmallPtrSet<ConstantInt *, 8> Labels;
  for (std::optional<Link> L = Link::at(Head); L; L = Link::at(*L->Otherwise)) {
    BasicBlock &BB = *L->Branch->getParent();
    bool Continues =
        Chain.empty() || (L->Subject == Chain.front().Subject && BB.getSinglePredecessor() &&
                          &BB.front() == L->Branch->getCondition() && hasNItems(BB, 2));
    if (!Continues || !Labels.insert(L->Label).second)
      break;
    Chain.push_back(*L);
  }
  return Chain;
}

static void formSwitch(ArrayRef<Link> Chain) {
  const Link &First = Chain.front(), &Last = Chain.back();
  BasicBlock *LastBlock = Last.Branch->getParent();
  auto *Default = BasicBlock::Create(LastBlock->getContext(), "default", LastBlock->getParent(),
                                     LastBlock->getNextNode());
  BranchInst::Create(Last.Otherwise, Default);
  Last.Otherwise->replacePhiUsesWith(LastBlock, Default);

  SwitchInst *Switch = SwitchInst::Create(First.Subject, Default, Chain.size());
  for (const Link &L : Chain) {
    bool IsFirst = &L == &First;
    Switch->addCase(L.Label, IsFirst ? L.IfEqual : L.Branch->getParent());
    auto *Compare = cast<Instruction>(L.Branch->getCondition());
    ReplaceInstWithInst(L.Branch, IsFirst ? static_cast<Instruction *>(Switch)
                                          : BranchInst::Create(L.IfEqual));
    Compare->eraseFromParent();
  }
}

namespace sysu {

PreservedAnalyses runFormSwitch(Function &F, FunctionAnalysisManager &AM) {
  constexpr size_t MinCases = 3;
  Remarks Report("sysu-form-switch", F, AM);
  bool Changed = false;
  for (BasicBlock *BB : BlockOrder(F))
    if (SmallVector<Link> Chain = chainFrom(*BB); Chain.size() >= MinCases) {
      Report.done("Formed", BB->getTerminator(),
                  "made a switch of " + Twine(Chain.size()) + " tests");
      formSwitch(Chain);
      Changed = true;
    }
  return preservedUnless(Changed);
}

} // namespace sysu
