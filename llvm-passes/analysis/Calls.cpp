#include "analysis/Calls.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

bool sysu::hasTrustedBody(const Function &F) {
  return F.hasExactDefinition() && !F.hasOptNone() && !F.hasFnAttribute(Attribute::Naked) &&
         !F.isPresplitCoroutine();
}

std::optional<sysu::CallList> sysu::allCallsOf(Function &F) {
  if (!F.hasLocalLinkage())
    return std::nullopt;
  F.removeDeadConstantUsers();
  CallList Calls;
  for (Use &U : F.uses()) {
    auto *Call = dyn_cast<CallBase>(U.getUser());
    if (!Call || !Call->isCallee(&U) || Call->getCalledFunction() != &F)
      return std::nullopt;
    Calls.push_back(Call);
  }
  return Calls;
}

sysu::CallList sysu::callsTo(const Function &Callee, Function &Caller) {
  CallList Calls;
  for (Instruction &I : instructions(Caller))
    if (auto *Call = dyn_cast<CallBase>(&I); Call && Call->getCalledFunction() == &Callee)
      Calls.push_back(Call);
  return Calls;
}

SmallVector<Function *> sysu::selfRecursiveFunctions(Module &M) {
  SmallVector<Function *> Found;
  for (Function &F : M)
    if (hasTrustedBody(F) && !F.hasOptSize() && any_of(F.users(), [&](const User *U) {
          auto *Call = dyn_cast<CallBase>(U);
          return Call && Call->getCalledFunction() == &F && Call->getFunction() == &F;
        }))
      Found.push_back(&F);
  return Found;
}

bool sysu::isTailCall(const CallBase &Call) {
  const Instruction *Next = Call.getNextNode();
  if (auto *Branch = dyn_cast_or_null<BranchInst>(Next); Branch && Branch->isUnconditional())
    Next = &*Branch->getSuccessor(0)->getFirstNonPHIIt();
  return isa_and_nonnull<ReturnInst>(Next);
}

bool sysu::isPassedUnchanged(const Argument &A, const CallList &SelfCalls) {
  return all_of(SelfCalls, [&](CallBase *Call) { return Call->getArgOperand(A.getArgNo()) == &A; });
}

bool sysu::mayBeReenteredIndirectly(const Function &F) {
  constexpr size_t MaxSearchedFunctions = 32;
  SmallSetVector<const Function *, 8> Reached;
  Reached.insert(&F);
  for (size_t Next = 0; Next < Reached.size(); ++Next)
    for (const Instruction &I : instructions(Reached[Next])) {
      auto *Call = dyn_cast<CallBase>(&I);
      if (!Call || Call->hasFnAttr(Attribute::NoCallback))
        continue;
      const Function *Callee = Call->getCalledFunction();
      if (!Callee || !Callee->hasExactDefinition() || (Next > 0 && Callee == &F))
        return true;
      if (!Callee->doesNotRecurse() && Reached.insert(Callee) &&
          Reached.size() > MaxSearchedFunctions)
        return true;
    }
  return false;
}

bool sysu::isTiedByMustTail(const Function &F) {
  return any_of(F, [](const BasicBlock &BB) { return BB.getTerminatingMustTailCall(); }) ||
         any_of(F.users(), [](const User *U) {
           auto *Call = dyn_cast<CallBase>(U);
           return Call && Call->isMustTailCall();
         });
}

bool sysu::canCopyBody(const Function &F) {
  if (any_of(F, [](const BasicBlock &BB) { return BB.hasAddressTaken(); }))
    return false;
  return none_of(instructions(F), [](const Instruction &I) {
    auto *Call = dyn_cast<CallBase>(&I);
    return Call && (Call->cannotDuplicate() || Call->getIntrinsicID() == Intrinsic::localescape);
  });
}

Function *sysu::makeLocalCopy(Function &F, const Twine &Suffix) {
  ValueToValueMapTy Map;
  Function *Copy = CloneFunction(&F, Map);
  Copy->setName(F.getName() + Suffix);
  makeLocal(*Copy);
  return Copy;
}

void sysu::makeLocal(Function &F) {
  F.setDLLStorageClass(GlobalValue::DefaultStorageClass);
  F.setLinkage(GlobalValue::InternalLinkage);
  F.setComdat(nullptr);
}

void sysu::bindArgument(Argument &A, Constant &Value) {
  A.replaceAllUsesWith(&Value);
  if (!A.getType()->isPtrOrPtrVectorTy())
    return;
  // What the function did to its argument's memory, it now does to a global.
  Function &F = *A.getParent();
  MemoryEffects Effects = F.getMemoryEffects();
  if (Effects != MemoryEffects::unknown())
    F.setMemoryEffects(Effects |
                       MemoryEffects::otherMemOnly(Effects.getModRef(IRMemLocation::ArgMem)));
}

void sysu::redirectCall(CallBase &Call, Function &Callee) {
  Call.setCalledFunction(&Callee);
  Call.removeFnAttr(Attribute::Memory);
}
