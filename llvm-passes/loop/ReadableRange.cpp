// Finds the evidence that memory ahead of a load exists.

#include "loop/ReadableRange.h"

#include "llvm/Analysis/Loads.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;
using namespace sysu;

constexpr unsigned MaxWitnesses = 3, MaxBlocksBack = 12;

/// The accesses like \p Load, to the same object, in the blocks nearest before \p L.
static SmallVector<Instruction *, 4> findEarlierAccesses(LoadInst &Load, Value *Object,
                                                         const Loop &L) {
  auto *Definition = dyn_cast<Instruction>(Object);
  SmallVector<Instruction *, 4> Accesses;
  SmallSetVector<BasicBlock *, 16> Blocks;
  Blocks.insert(L.getLoopPreheader());
  for (unsigned Next = 0; Next < std::min<size_t>(Blocks.size(), MaxBlocksBack); ++Next) {
    BasicBlock *BB = Blocks[Next];
    if (L.contains(BB))
      continue;
    for (Instruction &I : reverse(*BB))
      if (Value *Address = getLoadStorePointerOperand(&I);
          Address && Address != Object && !I.isVolatile() &&
          getLoadStoreType(&I) == Load.getType() && getUnderlyingObject(Address) == Object &&
          Accesses.size() < MaxWitnesses)
        Accesses.push_back(&I);
    if (!Definition || Definition->getParent() != BB)
      Blocks.insert_range(predecessors(BB));
  }
  return Accesses;
}

/// Whether \p Address is \p Object plus offsets that keep both inside one allocation.
static bool staysInBounds(Value *Address, Value *Object) {
  while (auto *Step = dyn_cast<GEPOperator>(Address)) {
    if (!Step->isInBounds())
      return false;
    Address = Step->getPointerOperand();
  }
  return Address == Object;
}

std::optional<ReadableRange> ReadableRange::find(LoadInst &Load, bool Upward, const Loop &L,
                                                 LoopContext &Ctx) {
  auto *Base =
      dyn_cast<SCEVUnknown>(Ctx.SE.getPointerBase(Ctx.SE.getSCEV(Load.getPointerOperand())));
  if (!Base || !L.isLoopInvariant(Base->getValue()) || mustSuppressSpeculation(Load) ||
      Load.getPointerAddressSpace() != 0 ||
      Base->getValue()->getType() != Load.getPointerOperandType())
    return std::nullopt;
  ReadableRange Range;
  Range.Object = Base->getValue();
  Range.Upward = Upward;
  Range.ElementSize = Ctx.DL.getTypeStoreSize(Load.getType());
  if (auto *Definition = dyn_cast<Instruction>(Range.Object);
      Definition &&
      (Definition->isTerminator() || (Ctx.LI.getLoopFor(Definition->getParent()) &&
                                      !Ctx.LI.getLoopFor(Definition->getParent())->contains(&L))))
    return std::nullopt;

  bool CanBeNull = false, CanBeFreed = false;
  uint64_t Size = Range.Object->getPointerDereferenceableBytes(Ctx.DL, CanBeNull, CanBeFreed);
  bool IsSized = Size >= Range.ElementSize && !CanBeNull;
  if (!Upward && (IsSized || staysInBounds(Load.getPointerOperand(), Range.Object)))
    Range.FarthestOffset = 0;
  else if (IsSized && isa<GlobalVariable, AllocaInst>(Range.Object))
    Range.FarthestOffset = Size - Range.ElementSize;
  else
    Range.OtherAccesses = findEarlierAccesses(Load, Range.Object, L);
  if (!Range.FarthestOffset && Range.OtherAccesses.empty())
    return std::nullopt;
  return Range;
}

void ReadableRange::prepare(const Loop &L, LoopContext &Ctx) {
  auto *Definition = dyn_cast<Instruction>(Object);
  BasicBlock *Origin =
      Definition ? Definition->getParent() : &L.getHeader()->getParent()->getEntryBlock();
  for (Instruction *Access : OtherAccesses) {
    Value *Address = getLoadStorePointerOperand(Access);
    SmallVector<PHINode *> NewPhis;
    SSAUpdater Updater(&NewPhis);
    Updater.Initialize(Address->getType(), "touched");
    Updater.AddAvailableValue(Origin, Constant::getNullValue(Address->getType()));
    Updater.AddAvailableValue(Access->getParent(), Address);
    Instruction *Last =
        IRBuilder<>(L.getLoopPreheader()->getTerminator())
            .Insert(new FreezeInst(Updater.GetValueAtEndOfBlock(L.getLoopPreheader())));
    Touched.push_back(Last);

    SmallVector<Instruction *> MayLeaveLoops(NewPhis.begin(), NewPhis.end());
    if (auto *I = dyn_cast<Instruction>(Address))
      MayLeaveLoops.push_back(I);
    erase_if(MayLeaveLoops, [&](Instruction *I) { return !Ctx.LI.getLoopFor(I->getParent()); });
    formLCSSAForInstructions(MayLeaveLoops, Ctx.DT, Ctx.LI, &Ctx.SE);
  }
}

Value *ReadableRange::emitElementsAfter(Value *Address, IRBuilder<> &Builder) const {
  Type *Ty = Builder.getIntPtrTy(Builder.GetInsertBlock()->getDataLayout());
  Value *Here = Builder.CreatePtrToInt(Address, Ty), *Bytes = ConstantInt::get(Ty, 0);
  auto Reach = [&](Value *Known) {
    Value *Distance = Builder.CreateBinaryIntrinsic(Intrinsic::usub_sat, Upward ? Known : Here,
                                                    Upward ? Here : Known);
    Bytes = Builder.CreateBinaryIntrinsic(Intrinsic::umax, Bytes, Distance);
  };
  if (FarthestOffset)
    Reach(Builder.CreateAdd(Builder.CreatePtrToInt(Object, Ty),
                            ConstantInt::get(Ty, *FarthestOffset)));
  for (Value *Known : Touched)
    Reach(
        Builder.CreateSelect(Builder.CreateIsNull(Known), Here, Builder.CreatePtrToInt(Known, Ty)));
  return Builder.CreateUDiv(Bytes, ConstantInt::get(Ty, ElementSize));
}
