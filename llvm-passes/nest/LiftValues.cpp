// Instructions as expressions.

#include "Lift.h"
#include "Lifter.h"

#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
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

/// Short copies, such as those of structures, are better left whole.
static bool isWorthALoop(const MemIntrinsic &Call) {
  constexpr unsigned MinBytes = 128;
  auto *Length = dyn_cast<ConstantInt>(Call.getLength());
  auto *Fill = dyn_cast<MemSetInst>(&Call);
  auto *Copy = dyn_cast<MemCpyInst>(&Call);
  return !Call.isVolatile() && !Call.getDestAddressSpace() && (!Length || Length->uge(MinBytes)) &&
         (Fill ? isa<ConstantInt>(Fill->getValue()) : Copy && !Copy->getSourceAddressSpace());
}

static bool worksLaneByLane(const IntrinsicInst &Call) {
  Intrinsic::ID ID = Call.getIntrinsicID();
  return isTriviallyVectorizable(ID) && isSafeToSpeculativelyExecute(&Call) &&
         all_of(drop_end(Call.args(), hasPoisonFlag(ID)), [&](const Use &U) {
           return U->getType() == Call.getType() &&
                  !isVectorIntrinsicWithScalarOpAtArg(ID, U.getOperandNo(), nullptr);
         });
}

bool canLift(const Instruction &I) {
  constexpr unsigned MaxCases = 8;
  if (isOnlyAFact(I) || isa<BranchInst>(I))
    return true;
  if (auto *Call = dyn_cast<MemIntrinsic>(&I))
    return isWorthALoop(*Call);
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
    return worksLaneByLane(*Call);
  if (auto *GEP = dyn_cast<GetElementPtrInst>(&I))
    return !GEP->getSourceElementType()->isScalableTy();
  return isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, SelectInst, FreezeInst, PHINode>(I);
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

/// The commonest input needs no condition, so that `if (a && b) x = y` is one select.
const Expr *Lifter::liftJoin(PHINode &Phi, const Scope &S) {
  Value *Commonest = *max_element(Phi.incoming_values(), [&](Value *A, Value *B) {
    return count(Phi.incoming_values(), A) < count(Phi.incoming_values(), B);
  });
  const Expr *Chosen = valueOf(Commonest);
  for (auto [Incoming, From] : zip(Phi.incoming_values(), Phi.blocks()))
    if (Incoming != Commonest)
      Chosen = Exprs.select(edgeCondition(From, Phi.getParent(), S), valueOf(Incoming), Chosen);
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
  bool OnlyExits = I.hasOneUse() && I.user_back() == S.Deciding->getTerminator();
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

/// Leaves a phi that is neither a load nor an induction variable to be carried.
void Lifter::liftHeaderPhi(PHINode &Phi, Scope &S) {
  Exprs.Location = Phi.getDebugLoc();
  if (Reads.contains(&Phi))
    liftAccess(Phi, S);
  else if (const Expr *Induction = liftInduction(Phi, S))
    Values[&Phi] = Induction;
}

} // namespace sysu::nest
