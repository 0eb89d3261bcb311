#include "analysis/PointerUses.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace sysu;

PointerUses::PointerUses(Value &Root) {
  SmallSetVector<Value *, 16> Derived;
  Derived.insert(&Root);
  for (size_t Next = 0; Next < Derived.size() && !Escapes; ++Next)
    for (Use &U : Derived[Next]->uses())
      if (isa<GEPOperator, PHINode, SelectInst>(U.getUser()))
        Derived.insert(U.getUser());
      else
        record(U, Root);
}

void PointerUses::record(Use &U, const Value &Root) {
  auto *I = dyn_cast<Instruction>(U.getUser());
  auto *Call = dyn_cast_or_null<CallBase>(I);
  IsOrdered |= I && (I->isVolatile() || I->isAtomic());
  IsCompared |= I && I->isVolatile();
  if (isa_and_nonnull<LoadInst>(I)) {
    Readers.push_back(I);
  } else if (isa_and_nonnull<StoreInst>(I) &&
             U.getOperandNo() == StoreInst::getPointerOperandIndex()) {
    Writers.push_back(I);
  } else if (isa_and_nonnull<ICmpInst>(I)) {
    IsCompared = true;
  } else if (Call && Call->isArgOperand(&U)) {
    unsigned Index = Call->getArgOperandNo(&U);
    // An argument that a recursive call hands on in its own place meets no new use there.
    auto *Formal = dyn_cast<Argument>(&Root);
    if (Formal && Call->getCalledFunction() == Formal->getParent() && Formal->getArgNo() == Index &&
        !Formal->hasByValAttr())
      return;
    Escapes |= !Call->doesNotCapture(Index);
    bool IsCopied = Call->isByValArgument(Index);
    if (IsCopied || !(Call->onlyWritesMemory(Index) || Call->onlyWritesMemory()))
      Readers.push_back(I);
    if (!Call->onlyReadsMemory(Index) && !Call->onlyReadsMemory())
      Writers.push_back(I);
  } else {
    Escapes = true;
  }
}

bool sysu::isPrivateVariable(GlobalVariable &GV) {
  GV.removeDeadConstantUsers();
  return GV.hasLocalLinkage() && GV.hasDefinitiveInitializer() && !GV.isConstant() &&
         !GV.hasSection();
}
