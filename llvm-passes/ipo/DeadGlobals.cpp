// sysu-dead-globals: deletes the functions and variables that nothing visible reaches.
//
// Marking starts from the definitions that other modules may use, so dead cycles go too. The
// linker keeps or drops a comdat group whole, and so does this pass.

#include "Changes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace sysu;

namespace {

SetVector<Constant *> liveConstants(Module &M) {
  SetVector<Constant *> Live;
  DenseMap<const Comdat *, SmallVector<Constant *, 2>> Groups;
  for (GlobalValue &GV : M.global_values()) {
    if (!GV.isDeclaration() && !GV.isDiscardableIfUnused())
      Live.insert(&GV);
    if (GV.hasComdat())
      Groups[GV.getComdat()].push_back(&GV);
  }
  auto MarkOperands = [&](User &U) {
    for (Value *Operand : U.operands())
      if (isa_and_nonnull<Constant>(Operand) && !isa<ConstantData>(Operand))
        Live.insert(cast<Constant>(Operand));
  };
  for (size_t Next = 0; Next < Live.size(); ++Next) {
    Constant *C = Live[Next];
    MarkOperands(*C);
    if (auto *Address = dyn_cast<BlockAddress>(C))
      Live.insert(Address->getFunction());
    if (auto *GV = dyn_cast<GlobalValue>(C); GV && GV->hasComdat())
      Live.insert_range(std::exchange(Groups[GV->getComdat()], {}));
    if (auto *F = dyn_cast<Function>(C))
      for (Instruction &I : instructions(*F))
        MarkOperands(I);
  }
  return Live;
}

void dropReferences(GlobalValue &GV, Changes &Log) {
  if (auto *F = dyn_cast<Function>(&GV)) {
    if (!F->isDeclaration())
      Log.report(*F, "deleted '" + F->getName() + "', which nothing calls");
    Log.forget(*F);
    F->dropAllReferences();
  } else if (auto *Variable = dyn_cast<GlobalVariable>(&GV)) {
    Variable->setInitializer(nullptr);
  } else {
    GV.dropAllReferences();
  }
}

} // namespace

namespace sysu {

PreservedAnalyses runDeadGlobals(Module &M, ModuleAnalysisManager &AM) {
  Changes Log("sysu-dead-globals", M, AM);
  SetVector<Constant *> Live = liveConstants(M);
  SmallVector<GlobalValue *> Dead;
  for (GlobalValue &GV : M.global_values())
    if (!Live.contains(&GV))
      Dead.push_back(&GV);
  for (GlobalValue *GV : Dead)
    dropReferences(*GV, Log);
  for (GlobalValue *GV : Dead) {
    GV->removeDeadConstantUsers();
    GV->eraseFromParent();
  }
  return Log.preserved();
}

} // namespace sysu
