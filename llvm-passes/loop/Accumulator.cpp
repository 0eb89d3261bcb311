// Recognises the sums that a loop accumulates.

#include "loop/Accumulator.h"
#include "loop/LoopFacts.h"

#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace sysu;

bool Accumulator::contains(Value *V) const {
  auto *I = dyn_cast<Instruction>(V);
  return I && Chain.contains(I);
}

std::optional<Accumulator> Accumulator::match(PHINode &Phi, const Loop &L,
                                              function_ref<bool(const Instruction &)> IsLink) {
  constexpr unsigned MaxLength = 256;
  if (!Phi.getType()->isIntegerTy())
    return std::nullopt;
  Accumulator Sum{&Phi, {}};
  Sum.Chain.insert(&Phi);
  for (unsigned Next = 0; Next < Sum.Chain.size(); ++Next) {
    if (Next == MaxLength)
      return std::nullopt;
    for (User *U : Sum.Chain[Next]->users())
      if (L.contains(cast<Instruction>(U)))
        Sum.Chain.insert(cast<Instruction>(U));
  }
  auto IsSum = [&](Value *V) { return Sum.contains(V); };
  auto HoldsSumOnce = [&](Instruction *I) {
    if (isa<PHINode>(I))
      return all_of(I->operands(), IsSum);
    if (isa<SelectInst>(I))
      return !IsSum(I->getOperand(0)) && all_of(drop_begin(I->operands()), IsSum);
    if (count_if(I->operands(), IsSum) != 1)
      return false;
    return I->getOpcode() == Instruction::Add ||
           (IsSum(I->getOperand(0)) &&
            (I->getOpcode() == Instruction::Sub || (IsLink && IsLink(*I))));
  };
  if (!IsSum(nextOf(Phi, L)) || !all_of(drop_begin(Sum.Chain), HoldsSumOnce))
    return std::nullopt;
  return Sum;
}

bool Accumulator::leavesCleanly(BasicBlock &Exit) const {
  return all_of(Exit.phis(), [&](PHINode &Result) {
    return all_equal(map_range(Result.incoming_values(), [&](Value *V) { return contains(V); }));
  });
}

void Accumulator::restartFromZero(const Loop &L, BasicBlock &Exit) const {
  Value *Start = startOf(*Phi, L);
  Phi->setIncomingValueForBlock(L.getLoopPreheader(), Constant::getNullValue(Phi->getType()));
  for (Instruction *Step : Chain)
    Step->dropPoisonGeneratingFlags();
  IRBuilder<> Builder(&*Exit.getFirstInsertionPt());
  for (PHINode &Result : Exit.phis())
    if (contains(Result.getIncomingValue(0))) {
      auto *Total = Builder.Insert(BinaryOperator::CreateAdd(Start, Start), "total");
      Result.replaceAllUsesWith(Total);
      Total->setOperand(1, &Result);
    }
}
