// sysu-loop-widen: counts in the width of an address, so that subscripts need no extension.
//
//   for (int i = 0; i < n; ++i)    =>    for (long i = 0; i < (long)n; ++i)
//     a[(long)(i + k)] = 0;                a[i + (long)k] = 0;
//
// An extension moves through each operation that cannot wrap, down to the counter, whose step
// cannot wrap either. Other users get the low bits of the wide counter.

#include "loop/LoopFacts.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace sysu;

namespace {

class Widener {
public:
  Widener(PHINode &Counter, Loop &L, LoopContext &Ctx, Type *WideTy, bool Signed)
      : Counter(Counter), L(L), Ctx(Ctx), WideTy(WideTy), Signed(Signed) {}

  bool run();

private:
  bool commutesWithExtension(const Instruction &I) const;
  bool isOwnExtension(Instruction &I) const;
  void collect();
  Value *widen(Value *V, Instruction *User);
  void widenComparison(ICmpInst &Compare);

  PHINode &Counter;
  Loop &L;
  LoopContext &Ctx;
  Type *WideTy;
  bool Signed;
  /// The values that follow from the counter without wrapping, and their wide forms once made.
  SmallSetVector<Instruction *, 16> Derived;
  SmallDenseMap<Value *, Value *> Wide;
  SmallSetVector<Instruction *, 8> Extensions;
  SmallSetVector<ICmpInst *, 4> Comparisons;
};

} // namespace

bool Widener::commutesWithExtension(const Instruction &I) const {
  if (auto *Or = dyn_cast<PossiblyDisjointInst>(&I))
    return Or->isDisjoint();
  if (!isa<BinaryOperator>(I) || !isa<OverflowingBinaryOperator>(I) ||
      (I.isShift() && !isa<ConstantInt>(I.getOperand(1))))
    return false;
  return Signed ? I.hasNoSignedWrap() : I.hasNoUnsignedWrap();
}

bool Widener::isOwnExtension(Instruction &I) const {
  if (!isa<SExtInst, ZExtInst>(I) || I.getType() != WideTy)
    return false;
  return isa<SExtInst>(I) == Signed || (isa<ZExtInst>(I) && I.hasNonNeg()) ||
         Ctx.SE.isKnownNonNegative(Ctx.SE.getSCEV(I.getOperand(0)));
}

void Widener::collect() {
  constexpr unsigned MaxDerived = 256;
  Derived.insert(&Counter);
  for (unsigned Next = 0; Next < Derived.size(); ++Next)
    for (User *U : Derived[Next]->users()) {
      auto *I = cast<Instruction>(U);
      if (!L.contains(I))
        continue;
      if (isOwnExtension(*I))
        Extensions.insert(I);
      else if (auto *Compare = dyn_cast<ICmpInst>(I))
        Comparisons.insert(Compare);
      else if (Derived.size() < MaxDerived && commutesWithExtension(*I))
        Derived.insert(I);
    }
}

Value *Widener::widen(Value *V, Instruction *User) {
  if (Value *Known = Wide.lookup(V))
    return Known;
  auto *I = dyn_cast<BinaryOperator>(V);
  if (!I || !Derived.contains(I)) {
    for (Loop *Around = Ctx.LI.getLoopFor(User->getParent());
         Around && Around->isLoopInvariant(V) && Around->getLoopPreheader();
         Around = Around->getParentLoop())
      User = Around->getLoopPreheader()->getTerminator();
    return IRBuilder<>(User).CreateIntCast(V, WideTy, Signed);
  }
  Value *Left = widen(I->getOperand(0), I), *Right = widen(I->getOperand(1), I);
  auto Opcode = I->getOpcode() == Instruction::Or ? Instruction::Add : I->getOpcode();
  Instruction *Result =
      IRBuilder<>(I).Insert(BinaryOperator::Create(Opcode, Left, Right), I->getName() + ".wide");
  Result->setHasNoSignedWrap();
  Result->setHasNoUnsignedWrap(!Signed);
  return Wide[V] = Result;
}

void Widener::widenComparison(ICmpInst &Compare) {
  // Sign extension keeps both orders; zero extension keeps only the unsigned one.
  if (!Signed && Compare.isSigned())
    return;
  auto IsFree = [&](Value *V) { return Wide.contains(V) || L.isLoopInvariant(V); };
  if (!all_of(Compare.operands(), IsFree))
    return;
  Value *Left = widen(Compare.getOperand(0), &Compare);
  Value *Right = widen(Compare.getOperand(1), &Compare);
  Compare.setOperand(0, Left);
  Compare.setOperand(1, Right);
  Compare.setSameSign(Signed && Compare.hasSameSign());
}

bool Widener::run() {
  auto *Step = dyn_cast<BinaryOperator>(nextOf(Counter, L));
  if (!Step || !is_contained({Instruction::Add, Instruction::Sub}, Step->getOpcode()) ||
      !is_contained(Step->operands(), &Counter) || !commutesWithExtension(*Step))
    return false;
  collect();
  if (Extensions.empty() || !Derived.contains(Step))
    return false;

  Ctx.SE.forgetLoop(&L);
  IRBuilder<> Builder(&Counter);
  PHINode *WideCounter = Builder.CreatePHI(WideTy, 2, Counter.getName() + ".wide");
  Wide[&Counter] = WideCounter;
  BasicBlock *Preheader = L.getLoopPreheader();
  WideCounter->addIncoming(widen(startOf(Counter, L), Preheader->getTerminator()), Preheader);
  WideCounter->addIncoming(widen(Step, Step), L.getLoopLatch());

  SmallVector<WeakTrackingVH> Dead;
  for (Instruction *Extension : Extensions) {
    Extension->replaceAllUsesWith(widen(Extension->getOperand(0), Extension));
    Dead.push_back(Extension);
  }
  for (ICmpInst *Compare : Comparisons)
    widenComparison(*Compare);
  for (Instruction *Narrow : {cast<Instruction>(Step), cast<Instruction>(&Counter)}) {
    Builder.SetInsertPoint(*Narrow->getInsertionPointAfterDef());
    Value *Low = Builder.CreateTrunc(Wide[Narrow], Narrow->getType(), "", !Signed, Signed);
    Narrow->replaceAllUsesWith(Low);
    Dead.push_back(Narrow);
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Dead);
  return true;
}

static bool widenCounters(Loop &L, LoopContext &Ctx) {
  auto *WideTy = Ctx.DL.getIndexType(L.getHeader()->getContext(), 0);
  if (!Ctx.DL.isLegalInteger(WideTy->getBitWidth()))
    return false;
  bool Changed = false;
  for (const WeakVH &Handle : SmallVector<WeakVH>(make_pointer_range(L.getHeader()->phis()))) {
    auto *Phi = cast_or_null<PHINode>(Handle);
    if (!Phi || !Phi->getType()->isIntegerTy() ||
        Phi->getType()->getIntegerBitWidth() >= WideTy->getBitWidth() || !Ctx.getAffine(Phi, L))
      continue;
    if (Widener(*Phi, L, Ctx, WideTy, true).run() || Widener(*Phi, L, Ctx, WideTy, false).run()) {
      Ctx.report(L, "Widened", "widened a counter to " + Twine(WideTy->getBitWidth()) + " bits");
      Changed = true;
    }
  }
  return Changed;
}

namespace sysu {
PreservedAnalyses runLoopWiden(Function &F, FunctionAnalysisManager &AM) {
  return editLoops(F, AM, "sysu-loop-widen", widenCounters);
}
} // namespace sysu
