// From IR to the model. Each loop must end at one test, made in every iteration. Within a loop any
// branches will do: blocks are visited in order, each gets the condition under which it runs, and
// their instructions become expressions and guarded accesses.

#include "Lift.h"
#include "Lifter.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopIterator.h"

using namespace llvm;

namespace sysu::nest {

Lifter::Lifter(Loop &Root, FunctionAnalysisManager &FAM, Function &F, Nest &N)
    : Root(Root), N(N), Exprs(N.Exprs), LI(FAM.getResult<LoopAnalysis>(F)),
      SE(FAM.getResult<ScalarEvolutionAnalysis>(F)), AA(FAM.getResult<AAManager>(F)),
      DT(FAM.getResult<DominatorTreeAnalysis>(F)), PDT(FAM.getResult<PostDominatorTreeAnalysis>(F)),
      Reader(N, SE, Root, [this](Value *V) { return readSetting(V); }), Arrays(N) {}

BasicBlock *decidingBlock(const Loop &L) {
  SmallSetVector<BasicBlock *, 8> Reached;
  Reached.insert(L.getHeader());
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    if (L.isLoopExiting(Reached[Next]))
      return Reached[Next];
    Reached.insert_range(successors(Reached[Next]));
  }
  return nullptr;
}

/// An inner loop is one node of its parent's body, named by its header.
BasicBlock *Lifter::nodeOf(BasicBlock *BB, const Loop &L) const {
  for (const Loop *Inner : L)
    if (Inner->contains(BB))
      return Inner->getHeader();
  return BB;
}

const Expr *Lifter::branchCondition(BasicBlock *From, BasicBlock *To, const Scope &S) {
  if (const Loop *Inner = LI.getLoopFor(From); Inner != &S.L)
    return From == decidingBlock(*Inner) ? Exprs.truth() : Exprs.negation(Exprs.truth());
  if (From->getUniqueSuccessor())
    return Exprs.truth();
  if (From == S.Deciding)
    return Exprs.test(S.Model.Bounds.back() - 1);
  if (auto *Branch = dyn_cast<BranchInst>(From->getTerminator())) {
    const Expr *Condition = valueOf(Branch->getCondition());
    return Branch->getSuccessor(0) == To ? Condition : Exprs.negation(Condition);
  }
  auto *Switch = cast<SwitchInst>(From->getTerminator());
  bool IsDefault = Switch->getDefaultDest() == To;
  ExprList Cases;
  for (auto Case : Switch->cases())
    if ((Case.getCaseSuccessor() == To) != IsDefault)
      Cases.push_back(Exprs.compare(CmpInst::ICMP_EQ, valueOf(Switch->getCondition()),
                                    valueOf(Case.getCaseValue())));
  return IsDefault ? Exprs.negation(Exprs.any(Cases)) : Exprs.any(Cases);
}

/// When the edge is taken, given that the immediate dominator of \p To has run.
const Expr *Lifter::edgeCondition(BasicBlock *From, BasicBlock *To, const Scope &S) {
  auto Dominator = [&](BasicBlock *BB) { return nodeOf(DT[BB]->getIDom()->getBlock(), S.L); };
  ExprList Path{branchCondition(From, To, S)};
  for (BasicBlock *BB = nodeOf(From, S.L); BB != Dominator(To); BB = Dominator(BB))
    Path.push_back(LocalGuards.lookup(BB));
  std::reverse(Path.begin(), Path.end());
  return Exprs.all(Path);
}

/// Fails on an irreducible cycle.
bool Lifter::findGuard(BasicBlock *BB, Scope &S) {
  ExprList Edges;
  for (BasicBlock *From : predecessors(BB)) {
    if (nodeOf(From, S.L) == BB)
      continue;
    if (!Guards.contains(From))
      return false;
    Edges.push_back(edgeCondition(From, BB, S));
  }
  BasicBlock *Dominator = nodeOf(DT[BB]->getIDom()->getBlock(), S.L);
  LocalGuards[BB] = PDT.dominates(BB, Dominator) ? Exprs.truth() : Exprs.any(Edges);
  S.Guard = Exprs.all({Guards.lookup(Dominator), LocalGuards[BB]});
  Guards[BB] = S.Guard;
  return true;
}

/// Jump threading leaves loops with further exits, which repeat the deciding one's test.
bool Lifter::mayLeaveEarly(BasicBlock *BB, const Scope &S) {
  if (BB == S.Deciding || !S.L.isLoopExiting(BB))
    return false;
  auto *Branch = dyn_cast<BranchInst>(BB->getTerminator());
  if (!Branch || LI.getLoopFor(BB) != &S.L)
    return true;
  BasicBlock *Stays = Branch->getSuccessor(!S.L.contains(Branch->getSuccessor(0)));
  return !all_of(conjuncts(branchCondition(BB, Stays, S)), [&](const Expr *E) {
    return E->Form == Expr::Test &&
           N.Vars.implies(S.Bounds + constraintsOf(Guards.lookup(BB)), E->Polynomial);
  });
}

bool Lifter::readBounds(Loop &L, const Constraints &Domain, For &Model) {
  BasicBlock *Exiting = decidingBlock(L);
  if (!Exiting || LI.getLoopFor(Exiting) != &L || !DT.dominates(Exiting, L.getLoopLatch()))
    return false;
  auto *Branch = dyn_cast<BranchInst>(Exiting->getTerminator());
  auto *Compare = Branch ? dyn_cast<ICmpInst>(Branch->getCondition()) : nullptr;
  if (!Compare)
    return false;
  bool RepeatsIfTrue = L.contains(Branch->getSuccessor(0));
  return Reader.enterLoop(L,
                          RepeatsIfTrue ? Compare->getPredicate() : Compare->getInversePredicate(),
                          Compare->getOperand(0), Compare->getOperand(1), Domain, Model);
}

/// After a loop, its values are those of the last iteration.
void Lifter::liftLiveOuts(Loop &L, For &Model) {
  VarSet Temporaries = Model.definitions();
  Temporaries.reset(Model.Counter);
  Rewriter AtLast(Exprs, Model.Counter, Model.Bounds.back() + Poly::of(Model.Counter));
  auto Leave = [&](const Expr *E) {
    if (!E->uses(Temporaries))
      return AtLast(E);
    auto Found = find_if(Model.Carries, [&](const Carried &C) { return C.Next == E; });
    if (Found != Model.Carries.end())
      return Found->Final;
    const Expr *None = Exprs.invariant(Constant::getNullValue(E->Ty));
    Model.Carries.push_back({N.newTemporary(E->Ty), N.newTemporary(E->Ty), None, E});
    return Model.Carries.back().Final;
  };
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB) {
      if (all_of(I.users(), [&](User *U) { return L.contains(cast<Instruction>(U)); })) {
        Values.erase(&I);
        continue;
      }
      const Expr *After = Leave(Values.lookup(&I));
      Values[&I] = After;
      if (&L == &Root)
        N.Results.emplace_back(&I, After);
    }
}

Error Lifter::liftBody(Scope &S) {
  LoopBlocksRPO Order(&S.L);
  Order.perform(&LI);
  for (BasicBlock *BB : Order) {
    bool IsHeader = BB == S.L.getHeader();
    if (nodeOf(BB, S.L) != BB)
      continue;
    if (!IsHeader && !findGuard(BB, S))
      return createStringError("a loop's body has a cycle with two entries");
    if (Loop *Inner = LI.getLoopFor(BB); Inner != &S.L) {
      if (Error Failure = liftLoop(*Inner, S.Bounds, S.Guard, S.Model.Body))
        return Failure;
      continue;
    }
    for (Instruction &I : make_range(IsHeader ? BB->getFirstNonPHIIt() : BB->begin(), BB->end())) {
      Exprs.Location = I.getDebugLoc();
      if (!isa<MemIntrinsic>(I))
        liftInstruction(I, S);
      else if (!liftTransfer(cast<MemIntrinsic>(I), S))
        return createStringError("the extent of a memset or a memcpy is not affine");
    }
  }
  return Error::success();
}

Error Lifter::liftLoop(Loop &L, const Constraints &Outer, const Expr *Guard, Block &Into) {
  For Model;
  Model.Hint = Guard;
  Model.Location = L.getStartLoc();
  if (!readBounds(L, Outer + constraintsOf(Guard), Model))
    return createStringError("a loop's trip count is not affine");
  Scope S{L, decidingBlock(L), Model, Outer + Model.Bounds, Guard};
  Guards[L.getHeader()] = Guard;

  SmallVector<PHINode *> CarriedPhis;
  for (PHINode &Phi : L.getHeader()->phis()) {
    liftHeaderPhi(Phi, S);
    if (Values.try_emplace(&Phi, N.newTemporary(Phi.getType())).second)
      CarriedPhis.push_back(&Phi);
  }
  if (Error Failure = liftBody(S))
    return Failure;
  if (any_of(L.blocks(), [&](BasicBlock *BB) { return mayLeaveEarly(BB, S); }))
    return createStringError("a loop may end early");
  for (PHINode *Phi : CarriedPhis)
    Model.Carries.push_back({valueOf(Phi), N.newTemporary(Phi->getType()),
                             valueOf(Phi->getIncomingValueForBlock(L.getLoopPreheader())),
                             valueOf(Phi->getIncomingValueForBlock(L.getLoopLatch()))});
  Reader.leaveLoop(L);
  liftLiveOuts(L, Model);
  Into.push_back(std::move(Model));
  return Error::success();
}

Error Lifter::run() {
  if (!findArrays())
    return createStringError("a pointer does not lead to one array");
  if (Error Failure = liftLoop(Root, {}, Exprs.truth(), N.Code))
    return Failure;
  if (!Arrays.separate(AA))
    return createStringError("arrays may overlap, and their extents are not known");
  Rewriter Shape(Exprs);
  Arrays.findSubscripts(Shape);
  rewrite(N.Code.front(), Shape);
  return Error::success();
}

Error lift(Loop &Root, FunctionAnalysisManager &FAM, Nest &N) {
  return Lifter(Root, FAM, *Root.getHeader()->getParent(), N).run();
}

} // namespace sysu::nest
