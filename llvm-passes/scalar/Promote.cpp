// sysu-promote: builds pruned SSA form for local variables, after Cytron et al.
//
//   then:  store 1, %x
//   else:  store 2, %x       =>    join:  %v = phi [1, %then], [2, %else]
//   join:  %v = load %x
//
// A variable gets a phi at each block of its stores' iterated dominance frontier where it is live.
// One walk of the dominator tree then renames all variables together. A variable that was never
// written reads as undef, not poison, since its bits may be merged with others that were.

#include "scalar/Promote.h"
#include "Preserved.h"
#include "Remarks.h"

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/Local.h"

#include <queue>

using namespace llvm;
using namespace sysu;

bool sysu::isPromotable(const AllocaInst &Variable) {
  Type *Ty = Variable.getAllocatedType();
  auto IsWholeAccess = [&](const User *U) {
    if (const auto *Load = dyn_cast<LoadInst>(U))
      return !Load->isVolatile() && Load->getType() == Ty;
    if (const auto *Store = dyn_cast<StoreInst>(U))
      return !Store->isVolatile() && Store->getValueOperand() != &Variable &&
             Store->getValueOperand()->getType() == Ty;
    return isa<LifetimeIntrinsic>(U);
  };
  return !Variable.isSwiftError() && all_of(Variable.users(), IsWholeAccess);
}

namespace {

using BlockSet = SmallPtrSet<BasicBlock *, 8>;

struct Variable {
  AllocaInst *Slot;
  TinyPtrVector<DbgVariableRecord *> Declares;
  /// Its value at the point that renaming has reached.
  Value *Current;
};

class Promoter {
public:
  Promoter(ArrayRef<AllocaInst *> Slots, DominatorTree &DT);
  void run();

private:
  void placePhis(Variable &Var);
  void renameAll();
  void rename(BasicBlock &BB);
  void assign(Variable &Var, Value *New);
  void erase(Variable &Var);
  void removeTrivialPhis();

  DominatorTree &DT;
  DIBuilder Debug;
  std::vector<Variable> Variables;
  DenseMap<const Value *, Variable *> VariableAt;
  DenseMap<BasicBlock *, SmallVector<std::pair<PHINode *, Variable *>, 2>> PhisOf;
  SmallVector<PHINode *> Phis;
  /// The values that assignments hid, to restore on leaving a subtree.
  SmallVector<std::pair<Variable *, Value *>> Hidden;
};

} // namespace

/// A lifetime marker writes undef, which keeps a loop's local from being carried round the loop.
static bool isWrite(const Instruction *Access) { return !isa<LoadInst>(Access); }

/// Extends \p LiveIn, the blocks that read before they write, backwards as far as the writers.
static void propagateLiveness(BlockSet &LiveIn, const BlockSet &Writers) {
  SmallVector<BasicBlock *> Work(LiveIn.begin(), LiveIn.end());
  while (!Work.empty())
    for (BasicBlock *Pred : predecessors(Work.pop_back_val()))
      if (!Writers.contains(Pred) && LiveIn.insert(Pred).second)
        Work.push_back(Pred);
}

/// The blocks of \p LiveIn in the iterated dominance frontier of \p Writers, after Sreedhar and
/// Gao: an edge out of a writer's subtree, to a block no deeper than the writer, reaches its
/// frontier. Deeper writers go first, so no subtree is walked twice. (LLVM 22's
/// ForwardIDFCalculator does not compile with GCC 16's standard library.)
static SmallVector<BasicBlock *> findJoins(const BlockSet &Writers, const BlockSet &LiveIn,
                                           const DominatorTree &DT) {
  auto IsShallower = [](const DomTreeNode *A, const DomTreeNode *B) {
    return std::pair(A->getLevel(), A->getDFSNumIn()) < std::pair(B->getLevel(), B->getDFSNumIn());
  };
  std::priority_queue<DomTreeNode *, SmallVector<DomTreeNode *>, decltype(IsShallower)> Roots;
  for (BasicBlock *BB : Writers)
    if (DT[BB])
      Roots.push(DT[BB]);
  SmallSetVector<BasicBlock *, 8> Joins;
  SmallPtrSet<DomTreeNode *, 32> Walked;
  while (!Roots.empty()) {
    SmallVector<DomTreeNode *> Work{Roots.top()};
    unsigned Level = Roots.top()->getLevel();
    for (Roots.pop(); !Work.empty();) {
      DomTreeNode *Node = Work.pop_back_val();
      if (!Walked.insert(Node).second)
        continue;
      append_range(Work, Node->children());
      for (BasicBlock *Next : successors(Node->getBlock()))
        if (DT[Next]->getLevel() <= Level && LiveIn.contains(Next) && Joins.insert(Next))
          Roots.push(DT[Next]);
    }
  }
  return Joins.takeVector();
}

Promoter::Promoter(ArrayRef<AllocaInst *> Slots, DominatorTree &DT)
    : DT(DT), Debug(*Slots.front()->getModule(), /*AllowUnresolved=*/false) {
  Variables.reserve(Slots.size());
  for (AllocaInst *Slot : Slots) {
    Variables.push_back({Slot, findDVRDeclares(Slot), UndefValue::get(Slot->getAllocatedType())});
    VariableAt[Slot] = &Variables.back();
  }
}

void Promoter::run() {
  DT.updateDFSNumbers();
  for (Variable &Var : Variables)
    placePhis(Var);
  renameAll();
  for (Variable &Var : Variables)
    erase(Var);
  removeTrivialPhis();
}

void Promoter::placePhis(Variable &Var) {
  BlockSet Writers, LiveIn;
  SmallDenseMap<BasicBlock *, Instruction *, 8> FirstAccess;
  SmallVector<Instruction *, 2> Stores;
  for (User *U : Var.Slot->users()) {
    auto *Access = cast<Instruction>(U);
    if (isWrite(Access))
      Writers.insert(Access->getParent());
    if (isa<StoreInst>(Access))
      Stores.push_back(Access);
    Instruction *&First = FirstAccess[Access->getParent()];
    if (!First || Access->comesBefore(First))
      First = Access;
  }
  for (auto [BB, First] : FirstAccess)
    if (!isWrite(First))
      LiveIn.insert(BB);

  auto FollowsOnlyStore = [&](BasicBlock *BB) {
    return Stores.size() == 1 && DT.properlyDominates(Stores.front()->getParent(), BB);
  };
  if (all_of(LiveIn, FollowsOnlyStore))
    return;

  propagateLiveness(LiveIn, Writers);
  for (BasicBlock *Join : findJoins(Writers, LiveIn, DT)) {
    Phis.push_back(PHINode::Create(Var.Slot->getAllocatedType(), 2, Var.Slot->getName()));
    PhisOf[Join].emplace_back(Phis.back(), &Var);
  }
}

void Promoter::renameAll() {
  SmallVector<size_t> HiddenAtLevel;
  for (DomTreeNode *Node : depth_first(DT.getRootNode())) {
    if (unsigned Level = Node->getLevel(); Level < HiddenAtLevel.size()) {
      for (; Hidden.size() > HiddenAtLevel[Level]; Hidden.pop_back())
        Hidden.back().first->Current = Hidden.back().second;
      HiddenAtLevel.truncate(Level);
    }
    HiddenAtLevel.push_back(Hidden.size());
    rename(*Node->getBlock());
  }
}

void Promoter::assign(Variable &Var, Value *New) {
  Hidden.emplace_back(&Var, std::exchange(Var.Current, New));
}

void Promoter::rename(BasicBlock &BB) {
  if (auto Found = PhisOf.find(&BB); Found != PhisOf.end()) {
    for (auto [Phi, Var] : reverse(Found->second)) {
      Phi->insertBefore(BB.begin());
      assign(*Var, Phi);
      for (DbgVariableRecord *Declare : Var->Declares)
        ConvertDebugDeclareToDebugValue(Declare, Phi, Debug);
      for (BasicBlock *Pred : predecessors(&BB))
        if (!DT.isReachableFromEntry(Pred))
          Phi->addIncoming(PoisonValue::get(Phi->getType()), Pred);
    }
  }

  for (Instruction &I : make_early_inc_range(BB)) {
    Value *Address = isa<LifetimeIntrinsic>(I) ? I.getOperand(0) : getLoadStorePointerOperand(&I);
    Variable *Var = Address ? VariableAt.lookup(Address) : nullptr;
    if (!Var)
      continue;
    if (auto *Store = dyn_cast<StoreInst>(&I)) {
      assign(*Var, Store->getValueOperand());
      for (DbgVariableRecord *Declare : Var->Declares)
        ConvertDebugDeclareToDebugValue(Declare, Store, Debug);
    } else if (isWrite(&I)) {
      assign(*Var, UndefValue::get(Var->Slot->getAllocatedType()));
    } else {
      I.replaceAllUsesWith(Var->Current);
    }
    I.eraseFromParent();
  }

  for (BasicBlock *Succ : successors(&BB))
    if (auto Found = PhisOf.find(Succ); Found != PhisOf.end())
      for (auto [Phi, Var] : Found->second)
        Phi->addIncoming(Var->Current, &BB);
}

void Promoter::erase(Variable &Var) {
  for (DbgVariableRecord *Declare : Var.Declares)
    Declare->eraseFromParent();
  // Accesses in unreachable blocks were not renamed.
  while (!Var.Slot->use_empty()) {
    auto *Access = cast<Instruction>(Var.Slot->user_back());
    if (!isWrite(Access))
      Access->replaceAllUsesWith(PoisonValue::get(Access->getType()));
    Access->eraseFromParent();
  }
  Var.Slot->eraseFromParent();
}

void Promoter::removeTrivialPhis() {
  for (PHINode *Phi : Phis)
    if (Value *Only = Phi->hasConstantValue(); Only && DT.dominates(Only, Phi)) {
      Phi->replaceAllUsesWith(Only);
      Phi->eraseFromParent();
    }
}

void sysu::promoteToRegisters(ArrayRef<AllocaInst *> Variables, DominatorTree &DT) {
  if (!Variables.empty())
    Promoter(Variables, DT).run();
}

namespace sysu {

PreservedAnalyses runPromote(Function &F, FunctionAnalysisManager &AM) {
  Remarks Report("sysu-promote", F, AM);
  // Promoting a pointer can free the variable that it pointed to.
  for (bool Changed = false;; Changed = true) {
    SmallVector<AllocaInst *> Variables;
    for (Instruction &I : F.getEntryBlock())
      if (auto *Slot = dyn_cast<AllocaInst>(&I); Slot && isPromotable(*Slot))
        Variables.push_back(Slot);
    if (Variables.empty())
      return preservedCFG(Changed);
    Report.done("Promoted", Variables.front(),
                "promoted " + Twine(Variables.size()) + " variables to registers");
    promoteToRegisters(Variables, AM.getResult<DominatorTreeAnalysis>(F));
  }
}

} // namespace sysu
