// Gives a program a large stack from within its own code, so that it needs no ulimit and no help
// from the linker or the runtime, and works under an emulator too:
//
//   int main() {
//     char *Base = mmap(SIZE);
//     if (Base != MAP_FAILED) sp = Base + SIZE;
//     int Code = main.body();
//     restore sp;
//     return Code;
//   }

#include "driver/LargeStack.h"

#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace sysu::driver {
namespace {

constexpr StringLiteral Flag = "sysu-stack-size";
constexpr uint32_t StackSize = 1U << 30;
/// Frames that add up to less than this fit the usual stack, with room for spills and for libc.
constexpr uint64_t SafeFrameBytes = 1 << 20;

// From <sys/mman.h>; the same on every target.
constexpr int ReadAndWrite = 0x1 | 0x2;
constexpr int Private = 0x2, Anonymous = 0x20, NoReserve = 0x4000, ForStack = 0x20000;
/// The kernel keeps a gap below such a mapping, so an overflow faults.
constexpr int GrowsDown = 0x100;

bool hasLargeFrames(const Module &M) {
  uint64_t Bytes = 0;
  for (const Function &F : M)
    for (const Instruction &I : instructions(F))
      if (const auto *Slot = dyn_cast<AllocaInst>(&I)) {
        if (!Slot->isStaticAlloca())
          return true;
        Bytes += Slot->getAllocationSize(M.getDataLayout())->getKnownMinValue();
      }
  return Bytes > SafeFrameBytes;
}

bool recurses(Module &M) {
  CallGraph Calls(M);
  for (auto Component = scc_begin(&Calls); !Component.isAtEnd(); ++Component)
    if (Component.hasCycle())
      return true;
  return false;
}

/// Returns libc's mmap, or null if the program has taken the name for itself.
Function *declareMmap(Module &M) {
  if (GlobalValue *Own = M.getNamedValue("mmap")) {
    if (!Own->hasLocalLinkage())
      return Own->isDeclaration() ? dyn_cast<Function>(Own) : nullptr;
    Own->setName("mmap.own");
  }
  return Function::Create(FunctionType::get(PointerType::getUnqual(M.getContext()), true),
                          GlobalValue::ExternalLinkage, "mmap", M);
}

/// Turns \p Main into an ordinary function, and returns a new, empty `main`.
Function *displace(Function &Main) {
  Function *Entry =
      Function::Create(Main.getFunctionType(), Main.getLinkage(), "", Main.getParent());
  Entry->takeName(&Main);
  Entry->setDSOLocal(Main.isDSOLocal());
  Entry->setUWTableKind(Main.getUWTableKind());
  for (StringRef Name : {"target-cpu", "target-features"})
    if (Main.hasFnAttribute(Name))
      Entry->addFnAttr(Main.getFnAttribute(Name));
  // Its own frame stays behind on the old stack, where only a frame pointer can find it.
  Entry->addFnAttr("frame-pointer", "all");
  Main.setName("main.body");
  Main.setLinkage(GlobalValue::InternalLinkage);
  return Entry;
}

void buildEntry(Function &Entry, Function &Body, Function &Mmap, uint64_t Size) {
  IRBuilder<> B(BasicBlock::Create(Entry.getContext(), "", &Entry));
  Type *Int = B.getInt32Ty(), *Long = B.getInt64Ty();
  Value *Base = B.CreateCall(
      FunctionType::get(B.getPtrTy(), {B.getPtrTy(), Long, Int, Int, Int, Long}, false), &Mmap,
      {ConstantPointerNull::get(B.getPtrTy()), B.getInt64(Size), B.getInt32(ReadAndWrite),
       B.getInt32(Private | Anonymous | NoReserve | ForStack | GrowsDown), B.getInt32(~0U),
       B.getInt64(0)});
  Value *Failed = B.CreateICmpEQ(B.CreatePtrToInt(Base, Long), B.getInt64(~0ULL));
  Value *Old = B.CreateStackSave();
  B.CreateStackRestore(B.CreateSelect(Failed, Old, B.CreatePtrAdd(Base, B.getInt64(Size))));

  SmallVector<Value *> Arguments(make_pointer_range(Entry.args()));
  CallInst *Code = B.CreateCall(&Body, Arguments);
  Code->setTailCallKind(CallInst::TCK_NoTail);
  B.CreateStackRestore(Old);
  B.CreateRet(Code->getType()->isVoidTy() ? nullptr : Code);
}

} // namespace

void requestLargeStack(Module &M) { M.addModuleFlag(Module::Max, Flag, StackSize); }

void provideLargeStack(Module &M) {
  auto *Size = mdconst::dyn_extract_or_null<ConstantInt>(M.getModuleFlag(Flag));
  Function *Main = M.getFunction("main");
  if (!Size || !Main || Main->isDeclaration() || !(hasLargeFrames(M) || recurses(M)))
    return;
  if (Function *Mmap = declareMmap(M))
    buildEntry(*displace(*Main), *Main, *Mmap, Size->getZExtValue());
}

} // namespace sysu::driver
