// From IR to the model. Each loop must have one exit, tested in every iteration. Within a loop any
// branches will do: blocks are visited in order, each gets the condition under which it runs, and
// their instructions become expressions and guarded accesses.

#include "Lift.h"
#include "AffineReader.h"
#include "Arrays.h"
#include "Reload.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace sysu::nest {

static bool isScalar(Type *Ty) {
  if (Ty->isPointerTy())
    return Ty->getPointerAddressSpace() == 0;
  return Ty->isFloatTy() || Ty->isDoubleTy() ||
         (Ty->isIntegerTy() && Ty->getIntegerBitWidth() <= 64);
}

/// The last argument of these says only whether some result is poison.
static bool hasPoisonFlag(Intrinsic::ID ID) {
  return ID == Intrinsic::abs || ID == Intrinsic::ctlz || ID == Intrinsic::cttz;
}

static bool isOnlyAFact(const Instruction &I) { return isa<AssumeInst, NoAliasScopeDeclInst>(I); }

bool canLift(const Instruction &I) {
  constexpr unsigned MaxCases = 8;
  if (isOnlyAFact(I) || isa<BranchInst>(I))
    return true;
  if (auto *Switch = dyn_cast<SwitchInst>(&I))
    return Switch->getNumCases() <= MaxCases && isScalar(Switch->getCondition()->getType());
  if (!all_of(I.operands(), [](const Use &U) { return isScalar(U->getType()); }))
    return false;
  if (auto *Store = dyn_cast<StoreInst>(&I))
    return Store->isSimple() && fillsItsBytes(Store->getValueOperand()->getType());
  if (!isScalar(I.getType()))
    return false;
  if (auto *Load = dyn_cast<LoadInst>(&I))
    return Load->isSimple() && fillsItsBytes(Load->getType());
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    return isTriviallyVectorizable(Call->getIntrinsicID()) && isSafeToSpeculativelyExecute(Call) &&
           all_of(drop_end(Call->args(), hasPoisonFlag(Call->getIntrinsicID())),
                  [&](const Use &U) { return U->getType() == I.getType(); }) &&
           Call->arg_size() <= 3 && !isVectorIntrinsicWithScalarOpAtArg(Call->getIntrinsicID(), 2, nullptr);
  if (auto *GEP = dyn_cast<GetElementPtrInst>(&I))
    return !GEP->getSourceElementType()->isScalableTy();
  return isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, SelectInst, FreezeInst, PHINode>(I);
}

namespace {

class Lifter {
public:
  Lifter(Loop &Root, FunctionAnalysisManager &FAM, Function &F, Nest &N)
      : Root(Root), N(N), Exprs(N.Exprs), LI(FAM.getResult<LoopAnalysis>(F)),
        SE(FAM.getResult<ScalarEvolutionAnalysis>(F)), AA(FAM.getResult<AAManager>(F)),
        DT(FAM.getResult<DominatorTreeAnalysis>(F)),
        PDT(FAM.getResult<PostDominatorTreeAnalysis>(F)), Reader(N, SE, Root), Arrays(N) {}

  Error run();

private:
  /// The loop being lifted, and the block within it.
  struct Scope {
    Loop &L;
    For &Model;
    /// The bounds of this loop and those around it.
    Constraints Bounds;
    const Expr *Guard;
    Constraints domain() const { return Bounds + constraintsOf(Guard); }
  };
  /// A load, a store, or a phi that stands for a load.
  struct MemoryUse {
    const SCEV *Address;
    Align Alignment;
    unsigned Array = 0;
  };

  bool findMemoryUses();
  Value *baseOf(const SCEV *Address) const;
  const Expr *placeOf(Instruction &I, const Scope &S);
  void liftAccess(Instruction &I, Scope &S);

  Error liftLoop(Loop &L, const Constraints &Outer, const Expr *Guard, Block &Into);
  bool readBounds(Loop &L, const Constraints &Domain, For &Model);
  void liftHeaderPhi(PHINode &Phi, Scope &S);
  void liftLiveOuts(Loop &L, For &Model);

  BasicBlock *nodeOf(BasicBlock *BB, const Loop &L) const;
  const Expr *branchCondition(BasicBlock *From, BasicBlock *To, const Scope &S);
  const Expr *edgeCondition(BasicBlock *From, BasicBlock *To, const Scope &S);
  bool findGuard(BasicBlock *BB, Scope &S);

  const Expr *valueOf(Value *V, unsigned Depth = 0);
  const Expr *liftCondition(Instruction &I, const Constraints &Domain, unsigned Depth);
  const Expr *liftInduction(Instruction &I, const Scope &S);
  const Expr *liftJoin(PHINode &Phi, const Scope &S);
  const Expr *liftAddress(GetElementPtrInst &GEP);
  const Expr *liftOperation(Instruction &I, const Expr *Guard);
  void liftInstruction(Instruction &I, Scope &S);

  Loop &Root;
  Nest &N;
  ExprBuilder &Exprs;
  LoopInfo &LI;
  ScalarEvolution &SE;
  AAResults &AA;
  DominatorTree &DT;
  PostDominatorTree &PDT;
  AffineReader Reader;
  ArrayTable Arrays;

  MapVector<Instruction *, MemoryUse> MemoryUses;
  DenseMap<Value *, const Expr *> Values;
  /// When a block runs; and when it does, given that its immediate dominator has.
  DenseMap<BasicBlock *, const Expr *> Guards, LocalGuards;
};

Value *Lifter::baseOf(const SCEV *Address) const {
  auto *Base = dyn_cast<SCEVUnknown>(SE.getPointerBase(Address));
  return Base ? Base->getValue() : nullptr;
}

bool Lifter::findMemoryUses() {
  constexpr size_t MaxArrays = 16;
  for (BasicBlock *BB : Root.blocks())
    for (Instruction &I : *BB) {
      if (Value *Pointer = getLoadStorePointerOperand(&I))
        MemoryUses[&I] = {SE.getSCEV(Pointer), getLoadStoreAlignment(&I)};
      else if (isa<PHINode>(I) && LI.isLoopHeader(BB) && fillsItsBytes(I.getType()))
        if (Reload R = asReload(cast<PHINode>(I), *LI.getLoopFor(BB), SE, AA); R.Address)
          MemoryUses[&I] = {R.Address, R.Alignment};
    }
  for (auto &[I, Use] : MemoryUses) {
    Value *Pointer = baseOf(Use.Address), *Base = Pointer;
    bool IsRows = Pointer && !Root.isLoopInvariant(Pointer);
    if (IsRows) {
      auto *Entry = MemoryUses.find(cast<Instruction>(Pointer));
      Base = Entry == MemoryUses.end() ? nullptr : baseOf(Entry->second.Address);
    }
    if (!Base || !Root.isLoopInvariant(Base) || N.Arrays.size() > MaxArrays)
      return false;
    Use.Array = Arrays.add(Base, IsRows, Pointer, *I);
  }
  return none_of(N.Arrays, [&](const Array &Rows) {
    return Rows.IsRows && any_of(N.Arrays, [&](const Array &Table) {
             return Table.Base == Rows.Base && !Table.IsRows && Table.IsWritten;
           });
  });
}

const Expr *Lifter::placeOf(Instruction &I, const Scope &S) {
  const MemoryUse &Use = MemoryUses.find(&I)->second;
  Type *Ty = isa<StoreInst>(I) ? getLoadStoreType(&I) : I.getType();
  const Expr *Base = valueOf(baseOf(Use.Address));
  std::optional<Poly> Offset;
  if (Base && (Base->Form == Expr::Invariant ||
               (Base->Form == Expr::Read && Base->Operands[0]->Operands[0]->Leaf)))
    Offset = Reader.readSigned(SE.removePointerBase(Use.Address), S.domain());
  if (!Offset && isa<PHINode>(I))
    return nullptr;
  const Expr *Place =
      Exprs.get({.Form = Expr::Place,
                 .Ty = Ty,
                 .Operands = {Offset ? Base : valueOf(getLoadStorePointerOperand(&I))},
                 .Detail = Use.Array,
                 .Polynomial = Offset.value_or(0),
                 .Alignment = std::min(Use.Alignment, Align(N.sizeOf(Ty)))});
  Arrays.addFootprint(Place, S.Guard, S.domain(), Offset.has_value());
  return Place;
}

void Lifter::liftAccess(Instruction &I, Scope &S) {
  const Expr *Place = placeOf(I, S);
  if (!Place)
    return;
  if (auto *Store = dyn_cast<StoreInst>(&I))
    S.Model.Body.push_back(Access{true, Place, S.Guard, valueOf(Store->getValueOperand())});
  else if (N.Arrays[Place->Detail].IsWritten)
    S.Model.Body.push_back(Access{false, Place, S.Guard, Values[&I] = N.newTemporary(Place->Ty)});
  else
    Values[&I] = Exprs.read(Place, S.Guard);
}

/// Conditions from before the nest are read too, since they may guard its loops. Null for a value
/// of the nest that has not been lifted yet.
const Expr *Lifter::valueOf(Value *V, unsigned Depth) {
  constexpr unsigned MaxDepth = 3;
  if (const Expr *Known = Values.lookup(V); Known || !Root.isLoopInvariant(V))
    return Known;
  const Expr *Lifted = nullptr;
  if (auto *I = dyn_cast<Instruction>(V); I && Depth < MaxDepth)
    Lifted = liftCondition(*I, {}, Depth + 1);
  return Values[V] = Lifted ? Lifted : Exprs.invariant(V);
}

const Expr *Lifter::liftCondition(Instruction &I, const Constraints &Domain, unsigned Depth) {
  Value *Left = nullptr, *Right = nullptr;
  if (!I.getType()->isIntegerTy(1))
    return nullptr;
  if (auto *Compare = dyn_cast<ICmpInst>(&I))
    return Reader.readComparison(*Compare, Domain);
  if (match(&I, m_LogicalAnd(m_Value(Left), m_Value(Right))))
    return Exprs.all({valueOf(Left, Depth), valueOf(Right, Depth)});
  if (match(&I, m_LogicalOr(m_Value(Left), m_Value(Right))))
    return Exprs.any({valueOf(Left, Depth), valueOf(Right, Depth)});
  return match(&I, m_Not(m_Value(Left))) ? Exprs.negation(valueOf(Left, Depth)) : nullptr;
}

const Expr *Lifter::liftInduction(Instruction &I, const Scope &S) {
  if (!SE.isSCEVable(I.getType()) || SE.isLoopInvariant(SE.getSCEV(&I), &Root))
    return nullptr;
  const SCEV *Evolution = SE.getSCEV(&I);
  bool IsPointer = I.getType()->isPointerTy();
  const SCEV *Integer = IsPointer ? SE.removePointerBase(Evolution) : Evolution;
  std::optional<Poly> Count = Reader.readWrapped(Integer, S.domain());
  const Expr *Base = IsPointer && baseOf(Evolution) ? valueOf(baseOf(Evolution)) : nullptr;
  if (!Count || (IsPointer && !Base))
    return nullptr;
  const Expr *Index = Exprs.index(*Count, Integer->getType());
  return Base ? Exprs.operation(Instruction::GetElementPtr, I.getType(), {Base, Index}) : Index;
}

const Expr *Lifter::liftJoin(PHINode &Phi, const Scope &S) {
  const Expr *Chosen = nullptr;
  for (auto [Incoming, From] : zip(Phi.incoming_values(), Phi.blocks())) {
    const Expr *Value = valueOf(Incoming);
    Chosen = Chosen ? Exprs.select(edgeCondition(From, Phi.getParent(), S), Value, Chosen) : Value;
  }
  return Chosen;
}

const Expr *Lifter::liftAddress(GetElementPtrInst &GEP) {
  auto *Wide = cast<IntegerType>(N.Layout.getIndexType(GEP.getType()));
  SmallMapVector<Value *, APInt, 4> Scaled;
  APInt Fixed(Wide->getBitWidth(), 0);
  GEP.collectOffset(N.Layout, Wide->getBitWidth(), Scaled, Fixed);
  const Expr *Offset = valueOf(ConstantInt::get(Wide, Fixed));
  for (auto &[Subscript, Scale] : Scaled) {
    const Expr *Term = valueOf(Subscript);
    if (Term->Ty != Wide)
      Term = Exprs.operation(Instruction::SExt, Wide, {Term});
    Term = Exprs.operation(Instruction::Mul, Wide, {Term, valueOf(ConstantInt::get(Wide, Scale))});
    Offset = Exprs.operation(Instruction::Add, Wide, {Offset, Term});
  }
  return Exprs.operation(Instruction::GetElementPtr, GEP.getType(),
                         {valueOf(GEP.getPointerOperand()), Offset});
}

/// Operations run unconditionally in the model, so they lose the flags that make poison, and a
/// division that did not happen divides by one.
const Expr *Lifter::liftOperation(Instruction &I, const Expr *Guard) {
  Expr New{.Form = Expr::Operation, .Ty = I.getType(), .Opcode = I.getOpcode()};
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  for (Value *Operand : Call ? Call->args() : I.operands())
    New.Operands.push_back(valueOf(Operand));
  if (Call)
    New.Detail = Call->getIntrinsicID();
  if (Call && hasPoisonFlag(New.Detail))
    New.Operands.back() = Exprs.negation(Exprs.truth());
  if (auto *Compare = dyn_cast<CmpInst>(&I))
    New.Detail = Compare->getPredicate();
  if (isa<FPMathOperator>(I)) {
    New.Flags = I.getFastMathFlags();
    New.Flags.setNoNaNs(false);
    New.Flags.setNoInfs(false);
  }
  if (New.mayTrap())
    New.Operands[1] = Exprs.select(Guard, New.Operands[1], valueOf(ConstantInt::get(New.Ty, 1)));
  return Exprs.get(New);
}

void Lifter::liftInstruction(Instruction &I, Scope &S) {
  Exprs.Location = I.getDebugLoc();
  bool OnlyExits = I.hasOneUse() && I.user_back() == S.L.getExitingBlock()->getTerminator();
  if (I.isTerminator() || isOnlyAFact(I) || OnlyExits)
    return;
  if (isa<LoadInst, StoreInst>(I))
    return liftAccess(I, S);
  const Expr *Lifted = nullptr;
  if (auto *Phi = dyn_cast<PHINode>(&I))
    Lifted = liftJoin(*Phi, S);
  else if (auto *GEP = dyn_cast<GetElementPtrInst>(&I))
    Lifted = liftAddress(*GEP);
  else if (I.getType()->isIntegerTy(1))
    Lifted = liftCondition(I, S.domain(), 0);
  else if (isa<TruncInst>(I))
    Lifted = liftInduction(I, S);
  Values[&I] = Lifted ? Lifted : liftOperation(I, S.Guard);
}

/// An inner loop is one node of its parent's body, named by its header.
BasicBlock *Lifter::nodeOf(BasicBlock *BB, const Loop &L) const {
  for (const Loop *Inner : L)
    if (Inner->contains(BB))
      return Inner->getHeader();
  return BB;
}

const Expr *Lifter::branchCondition(BasicBlock *From, BasicBlock *To, const Scope &S) {
  if (LI.getLoopFor(From) != &S.L || From->getUniqueSuccessor())
    return Exprs.truth();
  if (From == S.L.getExitingBlock())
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

bool Lifter::readBounds(Loop &L, const Constraints &Domain, For &Model) {
  BasicBlock *Exiting = L.getExitingBlock();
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

/// Leaves a phi that is neither a load nor an induction variable to be carried.
void Lifter::liftHeaderPhi(PHINode &Phi, Scope &S) {
  Exprs.Location = Phi.getDebugLoc();
  if (MemoryUses.contains(&Phi))
    liftAccess(Phi, S);
  else if (const Expr *Induction = liftInduction(Phi, S))
    Values[&Phi] = Induction;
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

Error Lifter::liftLoop(Loop &L, const Constraints &Outer, const Expr *Guard, Block &Into) {
  For Model;
  Model.Hint = Guard;
  Model.Location = L.getStartLoc();
  if (!readBounds(L, Outer + constraintsOf(Guard), Model))
    return createStringError("a loop's trip count is not affine");
  Scope S{L, Model, Outer + Model.Bounds, Guard};
  Guards[L.getHeader()] = Guard;

  SmallVector<PHINode *> CarriedPhis;
  for (PHINode &Phi : L.getHeader()->phis()) {
    liftHeaderPhi(Phi, S);
    if (Values.try_emplace(&Phi, N.newTemporary(Phi.getType())).second)
      CarriedPhis.push_back(&Phi);
  }
  LoopBlocksRPO Order(&L);
  Order.perform(&LI);
  for (BasicBlock *BB : Order) {
    bool IsHeader = BB == L.getHeader();
    if (nodeOf(BB, L) != BB)
      continue;
    if (!IsHeader && !findGuard(BB, S))
      return createStringError("a loop's body has a cycle with two entries");
    if (Loop *Inner = LI.getLoopFor(BB); Inner != &L) {
      if (Error Failure = liftLoop(*Inner, S.Bounds, S.Guard, Model.Body))
        return Failure;
      continue;
    }
    for (Instruction &I : make_range(IsHeader ? BB->getFirstNonPHIIt() : BB->begin(), BB->end()))
      liftInstruction(I, S);
  }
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
  if (!findMemoryUses())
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

} // namespace

Error lift(Loop &Root, FunctionAnalysisManager &FAM, Nest &N) {
  return Lifter(Root, FAM, *Root.getHeader()->getParent(), N).run();
}

} // namespace sysu::nest
