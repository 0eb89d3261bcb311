#include "Countdown.h"
#include "loop/LoopFacts.h"

#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace sysu;

static bool hasComparableBits(const PHINode *Phi) {
  Type *Ty = Phi->getType();
  return Ty->isPointerTy() ||
         (!Ty->isScalableTy() && (Ty->isIntOrIntVectorTy() || Ty->isFPOrFPVectorTy()));
}

std::optional<Countdown> Countdown::find(Loop &L, LoopContext &Ctx, unsigned Period,
                                         unsigned MinTrips) {
  if (!exitingLatchBranch(L) || !L.getExitingBlock() || !mayGrow(L))
    return std::nullopt;
  Countdown Found(L);
  for (PHINode &Phi : L.getHeader()->phis()) {
    const SCEVAddRecExpr *Affine = Ctx.getAffine(&Phi, L);
    if (Affine && Ctx.canExpand(Affine->getStepRecurrence(Ctx.SE), L))
      Found.Counters.push_back({&Phi});
    else
      Found.State.push_back(&Phi);
  }
  if (!all_of(Found.State, hasComparableBits) || !Found.countersOnlyEndLoop(Ctx, Period))
    return std::nullopt;
  const SCEV *Count = Ctx.SE.getBackedgeTakenCount(&L);
  unsigned MaxTrips = Ctx.SE.getSmallConstantMaxTripCount(&L);
  if (isa<SCEVCouldNotCompute>(Count) || Ctx.SE.getTypeSizeInBits(Count->getType()) > 64 ||
      !Ctx.canExpand(Count, L) || (MaxTrips && MaxTrips < MinTrips))
    return std::nullopt;
  return Found;
}

bool Countdown::countersOnlyEndLoop(LoopContext &Ctx, unsigned Period) const {
  auto SeesOnlyLowBits = [&](Instruction *I) {
    const APInt *Mask = nullptr;
    bool IsNarrow = isa<TruncInst>(I)
                        ? I->getType()->isIntegerTy(1) && Period > 1
                        : match(I, m_And(m_Value(), m_APInt(Mask))) && Mask->ult(Period);
    return IsNarrow && Ctx.getAffine(I->getOperand(0), *L);
  };
  SmallSetVector<Instruction *, 8> Dependent;
  for (const Counter &C : Counters)
    Dependent.insert(C.Phi);
  for (size_t Next = 0; Next < Dependent.size(); ++Next)
    for (User *U : Dependent[Next]->users()) {
      auto *I = cast<Instruction>(U);
      if (!L->contains(I) || I == exitingLatchBranch(*L) || Dependent.contains(I) ||
          SeesOnlyLowBits(I))
        continue;
      if (isa<PHINode>(I) || I->isTerminator() || I->mayHaveSideEffects())
        return false;
      Dependent.insert(I);
    }
  return true;
}

void Countdown::expand(LoopContext &Ctx) {
  Type *Wide = Type::getInt64Ty(L->getHeader()->getContext());
  BackedgeCount = Ctx.expand(Ctx.SE.getNoopOrZeroExtend(Ctx.SE.getBackedgeTakenCount(L), Wide), *L);
  for (Counter &C : Counters)
    C.Step = Ctx.expand(Ctx.getAffine(C.Phi, *L)->getStepRecurrence(Ctx.SE), *L);
}

void Countdown::addPoll(unsigned Interval, Poll Test) const {
  BasicBlock *Header = L->getHeader(), *Latch = L->getLoopLatch();
  auto Block = [&](const char *Name) {
    return BasicBlock::Create(Header->getContext(), Name, Header->getParent(),
                              Latch->getNextNode());
  };
  BasicBlock *Again = Block("again"), *Polling = Block("poll"), *Tick = Block("tick");
  Instruction *Branch = Latch->getTerminator();
  IRBuilder<> B(Branch);

  PHINode *Iteration = PHINode::Create(B.getInt64Ty(), 2, "iteration", Header->begin());
  B.SetInsertPoint(Tick);
  Value *Done = B.CreateAdd(Iteration, B.getInt64(1), "done");
  Iteration->addIncoming(B.getInt64(0), L->getLoopPreheader());
  Iteration->addIncoming(Done, Latch);
  B.CreateCondBr(B.CreateIsNull(B.CreateAnd(Done, Interval - 1)), Polling, Again,
                 MDBuilder(B.getContext()).createBranchWeights(1, Interval - 1));

  B.SetInsertPoint(Polling);
  Value *Skipped = Test(B, Done, B.CreateSub(BackedgeCount, Done, "left"));
  auto MoveOn = [&](const Counter &C) {
    Value *Next = C.Phi->getIncomingValueForBlock(Latch);
    Value *Distance = B.CreateMul(B.CreateZExtOrTrunc(Skipped, C.Step->getType()), C.Step);
    PHINode *Merged = PHINode::Create(Next->getType(), 2, C.Phi->getName() + ".next", Again);
    Merged->addIncoming(Next, Tick);
    Merged->addIncoming(Next->getType()->isPointerTy() ? B.CreatePtrAdd(Next, Distance)
                                                       : B.CreateAdd(Next, Distance),
                        B.GetInsertBlock());
    C.Phi->setIncomingValueForBlock(Latch, Merged);
  };
  for_each(Counters, MoveOn);
  MoveOn({Iteration, B.getInt64(1)});
  B.CreateBr(Again);

  B.SetInsertPoint(Again);
  B.CreateBr(Header)->copyMetadata(*Branch, LLVMContext::MD_loop);
  Branch->setMetadata(LLVMContext::MD_loop, nullptr);
  Branch->replaceSuccessorWith(Header, Tick);
  Header->replacePhiUsesWith(Latch, Again);
}
