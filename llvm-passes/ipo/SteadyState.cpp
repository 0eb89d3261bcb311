// sysu-steady-state: lets a time-stepping loop skip whole periods once its state repeats.
//
//   for (t = 0; t < n; t++)        for (t = 0; t < n; t++) {
//     step(grid);             =>     step(grid);
//                                    if (grid == copy) t += all the periods that fit;
//                                    else if (t has doubled since the copy) copy = grid; }
//
// Relaxations converge and automata cycle. The state is the loop's phis and every variable that it
// writes; nothing else that it reads can change. So from equal states it takes equal steps, and the
// copy at doubling times finds any period (Brent's method).
//
// Copying and comparing are paid from a credit that the inner loops earn, so a loop that never
// repeats loses a few per cent. The copy is allocated when it is first needed, which is why only
// `main` is changed; if there is no memory for it, the loop just runs.

#include "Countdown.h"
#include "analysis/HostedMain.h"
#include "loop/LoopFacts.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace sysu;

namespace {

constexpr unsigned PollInterval = 8;
constexpr unsigned MinTrips = 64;
constexpr size_t MaxObjects = 12;
constexpr uint64_t MaxStateBytes = 16 << 20;
constexpr uint64_t ChunkBytes = 32;
/// Credit is counted in the fewest cycles that the loop can have taken.
constexpr uint64_t InstructionsPerCycle = 8;
constexpr uint64_t PricePerCopiedByte = 2, PricePerComparedChunk = 32, PricePerPoll = 256;

/// Memory that is part of the state.
struct Object {
  Value *Address;
  uint64_t Bytes;
};

std::optional<uint64_t> wholeSize(const Value *V, const DataLayout &DL) {
  if (auto *Global = dyn_cast<GlobalVariable>(V))
    if (Global->hasDefinitiveInitializer() && !Global->isThreadLocal())
      return DL.getTypeAllocSize(Global->getValueType());
  if (auto *Slot = dyn_cast<AllocaInst>(V); Slot && Slot->isStaticAlloca())
    if (std::optional<TypeSize> Size = Slot->getAllocationSize(DL); Size && Size->isFixed())
      return Size->getFixedValue();
  return std::nullopt;
}

/// The one address that \p I writes through, if that is its only effect.
const Value *writtenAddress(const Instruction &I) {
  if (I.isVolatile() || I.isAtomic())
    return nullptr;
  if (auto *Store = dyn_cast<StoreInst>(&I))
    return Store->getPointerOperand();
  if (auto *Fill = dyn_cast<MemIntrinsic>(&I))
    return Fill->getRawDest();
  auto *Intrinsic = dyn_cast<IntrinsicInst>(&I);
  bool IsMasked = Intrinsic && Intrinsic->getIntrinsicID() == Intrinsic::masked_store;
  return IsMasked ? Intrinsic->getArgOperand(1) : nullptr;
}

bool isHarmless(const Instruction &I) {
  if (auto *Intrinsic = dyn_cast<IntrinsicInst>(&I);
      Intrinsic && Intrinsic->isAssumeLikeIntrinsic())
    return true;
  if (auto *Call = dyn_cast<CallBase>(&I))
    return Call->onlyReadsMemory() && Call->doesNotThrow() && Call->hasFnAttr(Attribute::NoSync);
  return !I.mayHaveSideEffects() && !I.isAtomic() && !isa<AllocaInst>(I);
}

/// Everything that \p L writes, if that is all it does and each is a whole variable.
std::optional<SmallVector<Object>> writtenObjects(const Loop &L, const DataLayout &DL) {
  SmallSetVector<const Value *, 8> Written;
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB)
      if (const Value *Address = writtenAddress(I)) {
        SmallVector<const Value *, 2> Bases;
        getUnderlyingObjects(Address, Bases);
        Written.insert_range(Bases);
      } else if (!isHarmless(I)) {
        return std::nullopt;
      }
  SmallVector<Object> Objects;
  for (const Value *Base : Written) {
    std::optional<uint64_t> Bytes = wholeSize(Base, DL);
    if (!Bytes || !*Bytes)
      return std::nullopt;
    Objects.push_back({const_cast<Value *>(Base), *Bytes});
  }
  return Objects;
}

uint64_t totalBytes(ArrayRef<Object> Objects) {
  uint64_t Total = 0;
  for (const Object &O : Objects)
    Total += O.Bytes;
  return Total;
}

class Detector {
public:
  /// Adds the variables and the earning of credit, none of which needs a new block.
  Detector(Loop &L, LoopContext &Ctx, const Countdown &Count, ArrayRef<Object> Written)
      : L(L), Exit(L.getExitBlock()), Count(Count) {
    Function &F = *L.getHeader()->getParent();
    IRBuilder<> B(&*F.getEntryBlock().begin());
    Credit = B.CreateAlloca(B.getInt64Ty(), nullptr, "credit");
    CopiedAt = B.CreateAlloca(B.getInt64Ty(), nullptr, "copied.at");
    CopySlot = B.CreateAlloca(B.getPtrTy(), nullptr, "copy");
    for (PHINode *Phi : Count.state())
      Objects.push_back({B.CreateAlloca(Phi->getType()), Ctx.DL.getTypeStoreSize(Phi->getType())});
    append_range(Objects, Written);
    for (auto Promise : {Attribute::Memory, Attribute::NoFree, Attribute::NoSync})
      F.removeFnAttr(Promise);

    B.SetInsertPoint(L.getLoopPreheader()->getTerminator());
    B.CreateStore(B.getInt64(-PricePerCopiedByte * totalBytes(Objects)), Credit);
    B.CreateStore(B.getInt64(0), CopiedAt);
    B.CreateStore(Constant::getNullValue(B.getPtrTy()), CopySlot);
    for (Loop *Inner : L.getLoopsInPreorder())
      earnCredit(*Inner, Ctx);
  }

  void addPoll() const {
    Count.addPoll(PollInterval, [&](IRBuilderBase &B, Value *Done, Value *Left) {
      return emitPoll(B, Done, Left);
    });
    IRBuilder<> B(&*Exit->getFirstInsertionPt());
    emitCallKeepingErrno(B, "free", B.getVoidTy(), loadCopy(B));
  }

private:
  static BasicBlock *newBlock(IRBuilderBase &B, const char *Name) {
    BasicBlock *Current = B.GetInsertBlock();
    return BasicBlock::Create(B.getContext(), Name, Current->getParent(), Current->getNextNode());
  }

  Value *loadCopy(IRBuilderBase &B) const { return B.CreateLoad(B.getPtrTy(), CopySlot); }

  /// Goes on once there is room for the copy, and to \p Failed if none is to be had.
  void allocateCopy(IRBuilderBase &B, BasicBlock *Failed) const {
    BasicBlock *Ready = newBlock(B, "steady.ready");
    require(B, B.CreateIsNull(loadCopy(B)), Ready);
    Value *Room = emitCallKeepingErrno(B, "malloc", B.getPtrTy(), B.getInt64(totalBytes(Objects)));
    B.CreateStore(Room, CopySlot);
    B.CreateCondBr(B.CreateIsNull(Room), Failed, Ready);
    B.SetInsertPoint(Ready);
  }

  void addCredit(IRBuilderBase &B, Value *Amount) const {
    B.CreateStore(B.CreateAdd(B.CreateLoad(B.getInt64Ty(), Credit), Amount), Credit);
  }

  /// An innermost loop is too tight for one more addition, and earns for all its trips on entry.
  void earnCredit(Loop &Earner, LoopContext &Ctx) const {
    uint64_t Instructions = 0;
    for (BasicBlock *BB : Earner.blocks())
      if (Ctx.LI.getLoopFor(BB) == &Earner)
        Instructions += BB->size();
    BasicBlock *Where = Earner.isInnermost() ? Earner.getLoopPreheader() : Earner.getHeader();
    if (!Where)
      return;
    IRBuilder<> B(Where->getTerminator());
    Value *Trips = B.getInt64(1);
    if (Earner.isInnermost())
      if (const SCEV *Repeats = Ctx.SE.getBackedgeTakenCount(&Earner);
          !isa<SCEVCouldNotCompute>(Repeats) && Ctx.canExpand(Repeats, Earner)) {
        Value *More = B.CreateFreeze(Ctx.expand(Repeats, Earner));
        Trips = B.CreateAdd(B.CreateZExtOrTrunc(More, B.getInt64Ty()), Trips);
      }
    addCredit(B, B.CreateMul(Trips, B.getInt64(divideCeil(Instructions, InstructionsPerCycle))));
  }

  /// Emits \p Visit in loops over each chunk of the state and its place in the copy.
  void forEachChunk(IRBuilderBase &B, function_ref<void(Type *, Value *, Value *)> Visit) const {
    Value *Copy = loadCopy(B);
    uint64_t Place = 0;
    for (const Object &O : Objects) {
      uint64_t Size = std::min(O.Bytes, ChunkBytes);
      BasicBlock *Before = B.GetInsertBlock(), *Body = newBlock(B, "steady.chunk");
      B.CreateBr(Body);
      B.SetInsertPoint(Body);
      PHINode *Position = B.CreatePHI(B.getInt64Ty(), 2);
      // The last chunk overlaps the one before it, so that none passes the end.
      Value *Offset =
          B.CreateBinaryIntrinsic(Intrinsic::umin, Position, B.getInt64(O.Bytes - Size));
      Value *Current = B.CreateInBoundsPtrAdd(O.Address, Offset);
      Visit(FixedVectorType::get(B.getInt8Ty(), Size), Current,
            B.CreateInBoundsPtrAdd(B.CreateInBoundsPtrAdd(Copy, B.getInt64(Place)), Offset));
      Value *Next = B.CreateNUWAdd(Position, B.getInt64(Size));
      Position->addIncoming(B.getInt64(0), Before);
      Position->addIncoming(Next, B.GetInsertBlock());
      BasicBlock *After = newBlock(B, "steady.next");
      B.CreateCondBr(B.CreateICmpULT(Next, B.getInt64(O.Bytes)), Body, After);
      B.SetInsertPoint(After);
      Place += O.Bytes;
    }
  }

  /// Goes on if \p Condition holds, and to \p Otherwise if not.
  static void require(IRBuilderBase &B, Value *Condition, BasicBlock *Otherwise) {
    BasicBlock *Then = newBlock(B, "steady.then");
    B.CreateCondBr(Condition, Then, Otherwise);
    B.SetInsertPoint(Then);
  }

  Value *emitPoll(IRBuilderBase &B, Value *Done, Value *Left) const {
    BasicBlock *End = newBlock(B, "steady.end"), *Differs = newBlock(B, "steady.differs");
    require(B, B.CreateIsNotNeg(B.CreateLoad(B.getInt64Ty(), Credit)), End);
    addCredit(B, B.getInt64(-PricePerPoll));
    for (auto [Phi, Slot] : zip(Count.state(), Objects))
      B.CreateStore(nextOf(*Phi, L), Slot.Address);
    Value *Since = B.CreateLoad(B.getInt64Ty(), CopiedAt);
    require(B, B.CreateIsNotNull(Since), Differs);
    forEachChunk(B, [&](Type *Chunk, Value *Current, Value *Copied) {
      addCredit(B, B.getInt64(-PricePerComparedChunk));
      Value *Now = B.CreateAlignedLoad(Chunk, Current, Align(1));
      Value *Equal = B.CreateICmpEQ(Now, B.CreateAlignedLoad(Chunk, Copied, Align(1)));
      require(B, B.CreateAndReduce(B.CreateFreeze(Equal)), Differs);
    });
    Value *WholePeriods = B.CreateSub(Left, B.CreateURem(Left, B.CreateSub(Done, Since)));
    BasicBlock *Repeats = B.GetInsertBlock();
    B.CreateBr(End);

    // A new copy is worth its price only while most of the loop is still to come.
    B.SetInsertPoint(Differs);
    Value *HasDoubled = B.CreateICmpUGE(B.CreateLShr(Done, 1), Since);
    require(B, B.CreateAnd(HasDoubled, B.CreateICmpUGE(B.CreateLShr(Left, 1), Done)), End);
    allocateCopy(B, End);
    B.CreateStore(Done, CopiedAt);
    forEachChunk(B, [&](Type *Chunk, Value *Current, Value *Copied) {
      B.CreateAlignedStore(B.CreateAlignedLoad(Chunk, Current, Align(1)), Copied, Align(1));
    });
    B.CreateBr(End);

    B.SetInsertPoint(End);
    PHINode *Skipped = B.CreatePHI(B.getInt64Ty(), 4, "skipped");
    for (BasicBlock *From : predecessors(End))
      Skipped->addIncoming(From == Repeats ? WholePeriods : B.getInt64(0), From);
    return Skipped;
  }

  Loop &L;
  BasicBlock *Exit;
  Countdown Count;
  /// A slot for each phi of the state, then the variables.
  SmallVector<Object> Objects;
  Value *CopySlot, *Credit, *CopiedAt;
};

LoopRewrite planDetection(Loop &L, LoopContext &Ctx) {
  if (L.isInnermost())
    return nullptr;
  std::optional<Countdown> Count = Countdown::find(L, Ctx, PollInterval, MinTrips);
  auto Written = Count ? writtenObjects(L, Ctx.DL) : std::nullopt;
  if (!Written || Written->empty())
    return nullptr;
  if (Written->size() > MaxObjects || totalBytes(*Written) > MaxStateBytes) {
    Ctx.reportMissed(L, "LargeState", "the loop's state is too large to watch for repetition");
    return nullptr;
  }
  Count->expand(Ctx);
  Ctx.report(L, "Watched", "the loop skips whole periods once its state repeats");
  return [Watch = Detector(L, Ctx, *Count, *Written)] { Watch.addPoll(); };
}

} // namespace

namespace sysu {

PreservedAnalyses runSteadyState(Function &F, FunctionAnalysisManager &AM) {
  if (!isHostedMain(F, {"malloc", "free"}) || F.callsFunctionThatReturnsTwice())
    return PreservedAnalyses::all();
  return reshapeLoops(F, AM, "sysu-steady-state", planDetection);
}

} // namespace sysu
