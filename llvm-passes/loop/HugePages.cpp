// sysu-huge-pages: asks Linux for huge pages under a very large array that `main` is about to fill.
//
//   static int a[1 << 27];
//   for (...) a[i] = ...;    =>    madvise(a, sizeof a, MADV_HUGEPAGE);  for (...) a[i] = ...;
//
// The first write to each small page costs a fault, which can be most of such a program's time. The
// call is only a hint: no value changes, `errno` included. Arrays written at scattered places are
// left alone, since each touch would then clear and hold two megabytes.

#include "loop/LoopDriver.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace sysu;

constexpr uint64_t HugePage = 2 << 20, MinArrayBytes = 32 * HugePage;
constexpr unsigned AdviseHugePages = 14;
constexpr const char *Advise = "madvise", *ErrnoLocation = "__errno_location";

static bool canAdvise(const Function &F) {
  const Module &M = *F.getParent();
  const Triple &Target = M.getTargetTriple();
  auto IsFromLibrary = [&](const char *Name) {
    const GlobalValue *Named = M.getNamedValue(Name);
    return !Named || (isa<Function>(Named) && Named->isDeclaration());
  };
  // Only a `main` that nothing calls is sure to make the system call once.
  return F.getName() == "main" && F.use_empty() && Target.isOSLinux() && !Target.isAndroid() &&
         Target.isArch64Bit() && IsFromLibrary(Advise) && IsFromLibrary(ErrnoLocation);
}

static uint64_t sizeOf(const GlobalVariable &Array) {
  return Array.getDataLayout().getTypeAllocSize(Array.getValueType());
}

/// The large, zeroed array that \p I writes element after element in \p L, or null.
static GlobalVariable *sweptArray(Instruction &I, const Loop &L, LoopContext &Ctx) {
  auto *Store = dyn_cast<StoreInst>(&I);
  auto *Array =
      Store ? dyn_cast<GlobalVariable>(getUnderlyingObject(Store->getPointerOperand())) : nullptr;
  if (!Array || !Array->hasDefinitiveInitializer() || !Array->getInitializer()->isNullValue() ||
      Array->isThreadLocal() || Array->hasSection() || Array->getAddressSpace() != 0 ||
      sizeOf(*Array) < MinArrayBytes)
    return nullptr;
  return Ctx.getSweep(I, L) ? Array : nullptr;
}

static void advise(GlobalVariable &Array, Instruction *Before) {
  Module &M = *Array.getParent();
  IRBuilder<> Builder(Before);
  Type *Int = Builder.getInt32Ty(), *Size = Builder.getInt64Ty(), *Pointer = Builder.getPtrTy();
  Value *Errno = Builder.CreateCall(M.getOrInsertFunction(ErrnoLocation, Pointer));
  Value *Saved = Builder.CreateLoad(Int, Errno);
  // The whole huge pages inside the array, wherever it starts.
  Value *First = Builder.CreateAnd(
      Builder.CreateAdd(Builder.CreatePtrToInt(&Array, Size), Builder.getInt64(HugePage - 1)),
      -HugePage);
  Builder.CreateCall(M.getOrInsertFunction(Advise, Int, Size, Size, Int),
                     {First, Builder.getInt64(alignDown(sizeOf(Array) - HugePage, HugePage)),
                      Builder.getInt32(AdviseHugePages)});
  Builder.CreateStore(Saved, Errno);
}

namespace sysu {
PreservedAnalyses runHugePages(Function &F, FunctionAnalysisManager &AM) {
  if (!canAdvise(F))
    return PreservedAnalyses::all();
  SmallPtrSet<GlobalVariable *, 4> Advised;
  return editLoops(F, AM, "sysu-huge-pages", [&](Loop &L, LoopContext &Ctx) {
    BasicBlock *Preheader = L.getOutermostLoop()->getLoopPreheader();
    SmallVector<GlobalVariable *> Arrays;
    for (BasicBlock *BB : L.blocks())
      for (Instruction &I : *BB)
        if (GlobalVariable *Array = sweptArray(I, L, Ctx);
            Array && Preheader && Advised.insert(Array).second)
          Arrays.push_back(Array);
    for (GlobalVariable *Array : Arrays) {
      Ctx.report(L, "HugePages", "asked for huge pages under '" + Array->getName() + "'");
      advise(*Array, Preheader->getTerminator());
    }
    return !Arrays.empty();
  });
}
} // namespace sysu
