// The solver behind sysu-sccp. A value with no state has not been made yet; states only grow.
// Undef and poison count as any value at all, which loses little and can never be wrong.

#include "scalar/ConstantSolver.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace sysu;

ConstantSolver::State ConstantSolver::anything(Type *Ty) {
  if (Ty->isIntegerTy())
    return {ConstantRange::getFull(Ty->getIntegerBitWidth())};
  return {};
}

ConstantSolver::State ConstantSolver::exactly(Constant *C) {
  if (!C->getType()->isIntegerTy())
    return {.Only = isa<UndefValue>(C) || C->containsUndefOrPoisonElement() ? nullptr : C};
  auto *Number = dyn_cast<ConstantInt>(C);
  return Number ? State{ConstantRange(Number->getValue())} : anything(C->getType());
}

std::optional<ConstantSolver::State> ConstantSolver::stateOf(Value *V) const {
  if (auto *C = dyn_cast<Constant>(V))
    return exactly(C);
  return isa<Instruction, Argument>(V) ? States.lookup(V) : anything(V->getType());
}

Constant *ConstantSolver::constantOf(Value *V) const {
  std::optional<State> Known = stateOf(V);
  if (!Known || !Known->Range)
    return Known ? Known->Only : nullptr;
  const APInt *Only = Known->Range->getSingleElement();
  return Only ? ConstantInt::get(V->getType(), *Only) : nullptr;
}

ConstantRange ConstantSolver::rangeOf(Value *V) const {
  return *stateOf(V).value_or(anything(V->getType())).Range;
}

bool ConstantSolver::join(std::optional<State> &Into, const State &New) {
  if (!Into) {
    Into = State{New.Range, New.Only};
    return true;
  }
  if (!Into->Range)
    return Into->Only != New.Only && std::exchange(Into->Only, nullptr);
  if (Into->Range->contains(*New.Range))
    return false;

  // A range that keeps growing jumps to "not negative", and then to everything.
  constexpr unsigned MaxExactChanges = 3;
  ConstantRange Union = Into->Range->unionWith(*New.Range);
  unsigned Bits = Union.getBitWidth();
  if (++Into->Changes > MaxExactChanges)
    Union = Union.isAllNonNegative() ? ConstantRange(APInt::getZero(Bits), APInt::getSignMask(Bits))
                                     : ConstantRange::getFull(Bits);
  Into->Range = Union;
  return true;
}

void ConstantSolver::merge(Value *Into, const std::optional<State> &New) {
  if (New && join(States[Into], *New))
    ChangedValues.push_back(Into);
}

void ConstantSolver::mergeResult(Function &F, const std::optional<State> &New) {
  if (!New || !join(Results[&F], *New))
    return;
  for (User *U : F.users())
    if (auto *Call = dyn_cast<CallBase>(U);
        Call && Call->getCalledFunction() == &F && Visited.contains(Call->getParent()))
      merge(Call, Results[&F]);
}

void ConstantSolver::addRoot(Function &F) {
  for (Argument &A : F.args())
    merge(&A,
          A.getType()->isIntegerTy() && A.getRange() ? State{A.getRange()} : anything(A.getType()));
  markExecutable(F.getEntryBlock());
}

void ConstantSolver::markExecutable(BasicBlock &BB) {
  if (Executable.insert(&BB).second)
    NewBlocks.push_back(&BB);
}

void ConstantSolver::markEdge(BasicBlock &From, BasicBlock &To) {
  if (!Feasible.insert({&From, &To}).second)
    return;
  for (PHINode &Phi : To.phis())
    merge(&Phi, stateOf(Phi.getIncomingValueForBlock(&From)));
  markExecutable(To);
}

void ConstantSolver::solve() {
  while (!NewBlocks.empty() || !ChangedValues.empty()) {
    if (ChangedValues.empty()) {
      BasicBlock *BB = NewBlocks.front();
      NewBlocks.pop_front();
      Visited.insert(BB);
      for (Instruction &I : make_range(BB->getFirstNonPHIIt(), BB->end()))
        visit(I);
      continue;
    }
    // A phi takes in just the input that changed, so that a wide one costs no more than its width.
    Value *Changed = ChangedValues.pop_back_val();
    for (Use &U : Changed->uses()) {
      auto *User = cast<Instruction>(U.getUser());
      auto *Phi = dyn_cast<PHINode>(User);
      if (Phi && Feasible.contains({Phi->getIncomingBlock(U), Phi->getParent()}))
        merge(Phi, stateOf(Changed));
      else if (!Phi && Visited.contains(User->getParent()))
        visit(*User);
    }
  }
}

void ConstantSolver::visit(Instruction &I) {
  if (auto *Call = dyn_cast<CallBase>(&I))
    visitCall(*Call);
  else if (!I.getType()->isVoidTy())
    merge(&I, evaluate(I));
  if (I.isTerminator())
    visitTerminator(I);
}

void ConstantSolver::visitCall(CallBase &Call) {
  Function *Callee = Call.getCalledFunction();
  if (ArgumentsTracked.contains(Callee)) {
    for (Argument &A : Callee->args())
      merge(&A, A.hasPassPointeeByValueCopyAttr() ? anything(A.getType())
                                                  : stateOf(Call.getArgOperand(A.getArgNo())));
    markExecutable(Callee->getEntryBlock());
  }
  if (!Call.getType()->isVoidTy())
    merge(&Call, ResultTracked.contains(Callee) ? Results.lookup(Callee) : evaluate(Call));
}

void ConstantSolver::visitTerminator(Instruction &End) {
  BasicBlock &BB = *End.getParent();
  if (isa<ReturnInst>(End) && End.getNumOperands() && ResultTracked.contains(BB.getParent()))
    return mergeResult(*BB.getParent(), stateOf(End.getOperand(0)));
  auto *Branch = dyn_cast<BranchInst>(&End);
  auto *Switch = dyn_cast<SwitchInst>(&End);
  if (!Switch && !(Branch && Branch->isConditional())) {
    for (BasicBlock *Succ : successors(&BB))
      markEdge(BB, *Succ);
    return;
  }
  std::optional<State> Chooser = stateOf(Switch ? Switch->getCondition() : Branch->getCondition());
  if (!Chooser)
    return;
  if (Branch) {
    for (bool Truth : {true, false})
      if (Chooser->Range->contains(APInt(1, Truth)))
        markEdge(BB, *Branch->getSuccessor(!Truth));
    return;
  }
  uint64_t Covered = 0;
  for (auto Case : Switch->cases())
    if (Chooser->Range->contains(Case.getCaseValue()->getValue())) {
      markEdge(BB, *Case.getCaseSuccessor());
      ++Covered;
    }
  if (!Covered || Chooser->Range->isSizeLargerThan(Covered))
    markEdge(BB, *Switch->getDefaultDest());
}

std::optional<ConstantRange> ConstantSolver::evaluateRange(Instruction &I) const {
  unsigned Bits = I.getType()->getIntegerBitWidth();
  if (const MDNode *Declared = I.getMetadata(LLVMContext::MD_range))
    return getConstantRangeFromMetadata(*Declared);
  if (I.getNumOperands() == 0 || !I.getOperand(0)->getType()->isIntegerTy())
    return std::nullopt;
  ConstantRange L = rangeOf(I.getOperand(0));
  if (auto *Cast = dyn_cast<CastInst>(&I))
    return L.castOp(Cast->getOpcode(), Bits);
  if (auto *Op = dyn_cast<BinaryOperator>(&I)) {
    auto *Flagged = dyn_cast<OverflowingBinaryOperator>(Op);
    ConstantRange R = rangeOf(I.getOperand(1));
    return Flagged ? L.overflowingBinaryOp(Op->getOpcode(), R, Flagged->getNoWrapKind())
                   : L.binaryOp(Op->getOpcode(), R);
  }
  if (auto *Compare = dyn_cast<ICmpInst>(&I)) {
    ConstantRange R = rangeOf(I.getOperand(1));
    bool Holds = L.icmp(Compare->getPredicate(), R);
    if (Holds || L.icmp(Compare->getInversePredicate(), R))
      return ConstantRange(APInt(1, Holds));
  }
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call || !ConstantRange::isIntrinsicSupported(Call->getIntrinsicID()))
    return std::nullopt;
  return ConstantRange::intrinsic(Call->getIntrinsicID(),
                                  map_to_vector(Call->args(), [&](Use &U) { return rangeOf(U); }));
}

std::optional<ConstantSolver::State> ConstantSolver::evaluate(Instruction &I) const {
  if (auto *Choice = dyn_cast<SelectInst>(&I);
      Choice && !Choice->getCondition()->getType()->isVectorTy()) {
    std::optional<State> Cond = stateOf(Choice->getCondition()), Result;
    for (bool Truth : {true, false})
      if (std::optional<State> Arm = stateOf(I.getOperand(Truth ? 1 : 2));
          Cond && Arm && Cond->Range->contains(APInt(1, Truth)))
        join(Result, *Arm);
    return Result;
  }
  // A frozen poison is any value, whatever range its operand has when it is not poison.
  if (I.mayWriteToMemory() || I.isEHPad() || isa<AllocaInst, FreezeInst>(I) ||
      (isa<CallBase>(I) && !isa<IntrinsicInst>(I)))
    return anything(I.getType());

  SmallVector<Constant *, 4> Operands;
  for (Value *Operand : I.operand_values()) {
    if (isa<Instruction, Argument>(Operand) && !States.contains(Operand))
      return std::nullopt;
    Operands.push_back(constantOf(Operand));
  }
  if (!is_contained(Operands, nullptr))
    if (Constant *Folded = ConstantFoldInstOperands(&I, Operands, I.getDataLayout(), nullptr,
                                                    /*AllowNonDeterministic=*/false))
      return exactly(Folded);
  std::optional<ConstantRange> Range = I.getType()->isIntegerTy() ? evaluateRange(I) : std::nullopt;
  return Range && !Range->isEmptySet() ? State{Range} : anything(I.getType());
}
