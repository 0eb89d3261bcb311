#include "Calls.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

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

sysu::CallList sysu::selfCallsOf(Function &F) {
  CallList Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I); Call && Call->getCalledFunction() == &F)
      Calls.push_back(Call);
  return Calls;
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
