// sysu-memory-forward: takes the bytes of a copy from where they first were.
//
//   memcpy(%tmp, %a, 64)
//   memcpy(%b, %tmp, 64)      =>    memcpy(%b, %a, 64)
//
// A copy of filled memory likewise becomes a fill, and a local that only ever holds a copy of a
// constant becomes that constant. The first copy is left for sysu-dse.

#include "Library.h"
#include "Preserved.h"
#include "Remarks.h"
#include "analysis/PointerUses.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/Loads.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace sysu;

/// The last instruction before \p Start, in its block, that may write \p Location. A search that
/// runs too long returns where it stopped.
static Instruction *lastWriter(Instruction &Start, const MemoryLocation &Location, AAResults &AA) {
  unsigned Budget = 100;
  Instruction *I = Start.getPrevNode();
  while (I && !(I->mayWriteToMemory() && isModSet(AA.getModRefInfo(I, Location)))) {
    if (--Budget == 0)
      return &Start;
    I = I->getPrevNode();
  }
  return I;
}

/// How far into what \p Writer wrote lies all that \p Copy reads.
static std::optional<uint64_t> offsetInto(MemIntrinsic &Writer, MemTransferInst &Copy) {
  std::optional<int64_t> Offset =
      Copy.getSource()->getPointerOffsetFrom(Writer.getDest(), Copy.getDataLayout());
  if (Writer.isVolatile() || !Offset || *Offset < 0)
    return std::nullopt;
  if (*Offset == 0 && Writer.getLength() == Copy.getLength())
    return 0;
  auto *Written = dyn_cast<ConstantInt>(Writer.getLength());
  auto *Read = dyn_cast<ConstantInt>(Copy.getLength());
  if (Written && Read &&
      SaturatingAdd<uint64_t>(*Offset, Read->getZExtValue()) <= Written->getZExtValue())
    return *Offset;
  return std::nullopt;
}

/// Builds what is to replace \p Copy, if there is anything better.
static bool forward(MemTransferInst &Copy, AAResults &AA, const TargetLibraryInfo &TLI) {
  IRBuilder<> B(&Copy);
  auto MayCall = [&](LibFunc Callee) { return mayCallLibrary(*Copy.getModule(), TLI, Callee); };
  auto CopyFrom = [&](Value *Source, MaybeAlign Alignment, const MemoryLocation &Read) {
    if (!MayCall(LibFunc_memcpy) || !AA.isNoAlias(Read, MemoryLocation::getForDest(&Copy)))
      return false;
    B.CreateMemCpy(Copy.getRawDest(), Copy.getDestAlign(), Source, Alignment, Copy.getLength());
    return true;
  };

  MemoryLocation Read = MemoryLocation::getForSource(&Copy);
  if (isa<MemMoveInst>(Copy) && CopyFrom(Copy.getRawSource(), Copy.getSourceAlign(), Read))
    return true;
  auto *Writer = dyn_cast_or_null<MemIntrinsic>(lastWriter(Copy, Read, AA));
  std::optional<uint64_t> Offset =
      Writer && Writer != &Copy ? offsetInto(*Writer, Copy) : std::nullopt;
  if (!Offset)
    return false;
  if (auto *Fill = dyn_cast<MemSetInst>(Writer))
    return MayCall(LibFunc_memset) && B.CreateMemSet(Copy.getRawDest(), Fill->getValue(),
                                                     Copy.getLength(), Copy.getDestAlign());

  auto *First = dyn_cast<MemCpyInst>(Writer);
  if (!First || *Offset)
    return false;
  MemoryLocation Origin = MemoryLocation::getForSource(First);
  Instruction *Spoiler = lastWriter(Copy, Origin, AA);
  return (!Spoiler || !First->comesBefore(Spoiler)) &&
         CopyFrom(First->getRawSource(), First->getSourceAlign(), Origin);
}

/// int table[] = {1, 2, 3}, never written again, is read from its initialiser.
static bool shareConstant(MemTransferInst &Copy) {
  auto *Local = dyn_cast<AllocaInst>(Copy.getRawDest());
  auto *Initial = dyn_cast<GlobalVariable>(Copy.getRawSource());
  const DataLayout &DL = Copy.getDataLayout();
  if (!Local || !Initial || !Initial->isConstant() || Initial->isThreadLocal() ||
      Local->getType() != Initial->getType())
    return false;
  std::optional<TypeSize> Size = Local->getAllocationSize(DL);
  if (!Size || Size->isScalable() ||
      !isDereferenceableAndAlignedPointer(Initial, Local->getAlign(), APInt(64, *Size), DL))
    return false;
  PointerUses Uses(*Local);
  auto IsHarmless = [&](Instruction *I) { return I == &Copy || isa<LifetimeIntrinsic>(I); };
  auto IsPlainRead = [](Instruction *I) { return isa<LoadInst, IntrinsicInst>(I); };
  if (Uses.Escapes || Uses.IsCompared || Uses.IsOrdered || !all_of(Uses.Writers, IsHarmless) ||
      !all_of(Uses.Readers, IsPlainRead))
    return false;
  for (User *U : make_early_inc_range(Local->users()))
    if (auto *Marker = dyn_cast<LifetimeIntrinsic>(U))
      Marker->eraseFromParent();
  Local->replaceAllUsesWith(Initial);
  Local->eraseFromParent();
  return true;
}

namespace sysu {

PreservedAnalyses runMemoryForward(Function &F, FunctionAnalysisManager &AM) {
  SmallVector<MemTransferInst *> Copies;
  for (Instruction &I : instructions(F))
    if (auto *Copy = dyn_cast<MemTransferInst>(&I);
        Copy && !Copy->isVolatile() && !Copy->isForceInlined())
      Copies.push_back(Copy);

  Remarks Report("sysu-memory-forward", F, AM);
  bool Changed = false;
  for (MemTransferInst *Copy : Copies)
    if (shareConstant(*Copy) ||
        forward(*Copy, AM.getResult<AAManager>(F), AM.getResult<TargetLibraryAnalysis>(F))) {
      Report.done("Forwarded", Copy, "took a copy's bytes from their origin");
      Copy->eraseFromParent();
      Changed = true;
    }
  return preservedCFG(Changed);
}

} // namespace sysu
