// The rules of sysu-combine that move an operation across a phi.

#include "scalar/combine/Combiner.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace sysu;

/// Rules look at a phi each time an input changes, so they pass over the very wide ones.
static constexpr unsigned MaxInputs = 64;

Constant *sysu::foldWith(Use &U, Value *Operand, Combiner &B) {
  auto &I = *cast<Instruction>(U.getUser());
  SmallVector<Constant *, 2> Operands;
  for (Use &Other : I.operands())
    if (!match(&Other == &U ? Operand : Other.get(), m_ImmConstant(Operands.emplace_back())))
      return nullptr;
  return ConstantFoldInstOperands(&I, Operands, B.layout(), B.query().TLI,
                                  /*AllowNonDeterministic=*/false);
}

std::optional<unsigned> sysu::soleDifference(Instruction &A, Instruction &C) {
  if (!isa<BinaryOperator, CastInst, CmpInst, GetElementPtrInst>(A) || A.isIntDivRem() ||
      !A.isSameOperationAs(&C) || !A.hasOneUser() || !C.hasOneUser() || A.getNumOperands() > 2)
    return std::nullopt;
  unsigned Index = A.getOperand(0) == C.getOperand(0);
  if (Index == A.getNumOperands() ||
      (Index == 0 && A.getNumOperands() == 2 && A.getOperand(1) != C.getOperand(1)))
    return std::nullopt;
  // A constant is often free where it stands, and a local's address keeps it in registers.
  auto IsBetterFixed = [](Value *V) { return isa<Constant, AllocaInst>(V); };
  if (IsBetterFixed(A.getOperand(Index)) || IsBetterFixed(C.getOperand(Index)) || isa<TruncInst>(A))
    return std::nullopt;
  return Index;
}

/// Whether \p Phi carries a value round a loop. Loop passes want those as they were written.
static bool isLoopCarried(PHINode &Phi, Combiner &B) {
  return any_of(Phi.blocks(),
                [&](BasicBlock *Pred) { return B.query().DT->dominates(Phi.getParent(), Pred); });
}

static PHINode *makePhiLike(PHINode &Like, ArrayRef<Value *> Inputs, Combiner &B) {
  B.SetInsertPoint(&Like);
  PHINode *Phi = B.CreatePHI(Inputs.front()->getType(), Inputs.size());
  for (auto [Input, Pred] : zip(Inputs, Like.blocks()))
    Phi->addIncoming(Input, Pred);
  B.SetInsertPoint(Like.getParent(), Like.getParent()->getFirstInsertionPt());
  return Phi;
}

/// phi [x + a], [x + b]  =>  x + phi [a], [b]
static Value *sinkCommonOperation(PHINode &Phi, Combiner &B) {
  auto *First = dyn_cast<Instruction>(Phi.getIncomingValue(0));
  std::optional<unsigned> Index;
  for (Value *Input : Phi.incoming_values()) {
    if (!First || !isa<Instruction>(Input))
      return nullptr;
    if (Input == First)
      continue;
    std::optional<unsigned> Differs = soleDifference(*First, *cast<Instruction>(Input));
    if (!Differs || (Index && Index != Differs))
      return nullptr;
    Index = Differs;
  }
  if (!Index || isLoopCarried(Phi, B))
    return nullptr;
  // In an irreducible loop the shared operand may be one that this block makes anew.
  if (First->getNumOperands() == 2)
    if (auto *Shared = dyn_cast<Instruction>(First->getOperand(1 - *Index));
        Shared && Shared->getParent() == Phi.getParent())
      return nullptr;

  Instruction *Merged = First->clone();
  SmallVector<Value *> Inputs;
  for (Value *Input : Phi.incoming_values()) {
    Inputs.push_back(cast<Instruction>(Input)->getOperand(*Index));
    Merged->andIRFlags(Input);
  }
  Merged->setOperand(*Index, makePhiLike(Phi, Inputs, B));
  return B.Insert(Merged);
}

/// Phis that pass one value round among themselves are that value.
static Value *collapseCycle(PHINode &Phi, Combiner &B) {
  constexpr size_t MaxPhis = 12;
  SmallSetVector<PHINode *, MaxPhis> Cycle;
  Cycle.insert(&Phi);
  Value *Only = nullptr;
  for (size_t Next = 0; Next < Cycle.size(); ++Next) {
    if (Cycle.size() > MaxPhis || Cycle[Next]->getNumIncomingValues() > MaxInputs)
      return nullptr;
    for (Value *Input : Cycle[Next]->incoming_values()) {
      auto *Other = dyn_cast<PHINode>(Input);
      if (Other && !B.query().DT->properlyDominates(Other->getParent(), Phi.getParent()))
        Cycle.insert(Other);
      else if (Only && Only != Input)
        return nullptr;
      else
        Only = Input;
    }
  }
  return Only && B.query().DT->dominates(Only, &Phi) ? Only : nullptr;
}

Value *sysu::combinePhi(PHINode &I, Combiner &B) {
  if (I.getNumIncomingValues() > MaxInputs || I.getParent()->isEHPad())
    return nullptr;
  return B.firstOf(I, collapseCycle, sinkCommonOperation);
}

/// phi [3], [x] == 3  =>  phi [true], [x == 3], which sysu-jump-threading can follow.
Value *sysu::foldIntoPhi(Instruction &I, Combiner &B) {
  auto *Phi = dyn_cast<PHINode>(I.getOperand(0));
  if (!Phi || Phi->getNumIncomingValues() > MaxInputs || !Phi->hasOneUse() || I.isIntDivRem() ||
      Phi->getParent()->isEHPad() || isLoopCarried(*Phi, B))
    return nullptr;
  SmallVector<Value *> Inputs;
  for (Value *Input : Phi->incoming_values())
    Inputs.push_back(foldWith(I.getOperandUse(0), Input, B));
  auto *Unfolded = find(Inputs, nullptr);
  if (Unfolded == Inputs.end())
    return makePhiLike(*Phi, Inputs, B);

  // One input may need a copy of the operation, if that runs no more often than the original.
  unsigned Index = Unfolded - Inputs.begin();
  auto *Jump = dyn_cast<BranchInst>(Phi->getIncomingBlock(Index)->getTerminator());
  if (count(Inputs, nullptr) > 1 || Inputs.size() == 1 || !Jump || Jump->isConditional() ||
      I.getParent() != Phi->getParent() || !isa<CmpInst, TruncInst>(I))
    return nullptr;
  Instruction *Copy = I.clone();
  Copy->setOperand(0, Phi->getIncomingValue(Index));
  B.SetInsertPoint(Jump);
  *Unfolded = B.Insert(Copy);
  return makePhiLike(*Phi, Inputs, B);
}
