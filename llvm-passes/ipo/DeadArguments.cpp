// sysu-dead-arguments: removes the arguments that a local function never reads, and the result
// that no caller reads.
//
//   define internal i32 @f(i32 %used, i32 %unused)   =>   define internal void @f(i32 %used)
//
// A value that only travels round the function's own recursion is not read.

#include "Changes.h"
#include "analysis/Calls.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace sysu;

namespace {

/// What is left of a function's type.
struct Signature {
  SmallVector<unsigned> Arguments;
  bool HasResult;

  AttributeList trim(AttributeList Old, LLVMContext &Context) const {
    SmallVector<AttributeSet> Kept;
    for (unsigned Index : Arguments)
      Kept.push_back(Old.getParamAttrs(Index).removeAttribute(Context, Attribute::Returned));
    return AttributeList::get(Context, Old.getFnAttrs(),
                              HasResult ? Old.getRetAttrs() : AttributeSet(), Kept)
        .removeFnAttribute(Context, Attribute::AllocSize);
  }
};

bool canChangeSignature(const Function &F) {
  return hasTrustedBody(F) && !F.isVarArg() && !isTiedByMustTail(F) &&
         !F.hasFnAttribute(Attribute::AllocKind) && none_of(F.args(), [](const Argument &A) {
           return A.hasInAllocaAttr() || A.hasPreallocatedAttr() || A.hasSwiftErrorAttr();
         });
}

bool isRead(const Argument &A) {
  return any_of(A.uses(), [&](const Use &U) {
    auto *Call = dyn_cast<CallBase>(U.getUser());
    return !Call || Call->getCalledFunction() != A.getParent() || U.getOperandNo() != A.getArgNo();
  });
}

bool isResultRead(const Function &F, const CallList &Calls) {
  SmallSetVector<const Instruction *, 8> Carriers(from_range, Calls);
  for (size_t Next = 0; Next < Carriers.size(); ++Next)
    for (const User *U : Carriers[Next]->users()) {
      if (!isa<PHINode, ReturnInst>(U) || Carriers[Next]->getFunction() != &F)
        return true;
      Carriers.insert(cast<Instruction>(U));
    }
  return false;
}

void replaceCall(CallBase &Old, Function &Callee, const Signature &Left) {
  SmallVector<Value *> Actuals;
  for (unsigned Index : Left.Arguments)
    Actuals.push_back(Old.getArgOperand(Index));
  SmallVector<OperandBundleDef> Bundles;
  Old.getOperandBundlesAsDefs(Bundles);
  CallBase *New;
  if (auto *Invoke = dyn_cast<InvokeInst>(&Old)) {
    New = InvokeInst::Create(&Callee, Invoke->getNormalDest(), Invoke->getUnwindDest(), Actuals,
                             Bundles, "", Old.getIterator());
  } else {
    New = CallInst::Create(&Callee, Actuals, Bundles, "", Old.getIterator());
    cast<CallInst>(New)->setTailCallKind(cast<CallInst>(Old).getTailCallKind());
  }
  New->setCallingConv(Old.getCallingConv());
  New->setAttributes(Left.trim(Old.getAttributes(), Old.getContext()));
  New->setDebugLoc(Old.getDebugLoc());
  if (Left.HasResult) {
    New->takeName(&Old);
    Old.replaceAllUsesWith(New);
  } else if (!Old.getType()->isVoidTy()) {
    Old.replaceAllUsesWith(PoisonValue::get(Old.getType()));
  }
  Old.eraseFromParent();
}

void moveBody(Function &Old, Function &New, const Signature &Left) {
  New.splice(New.begin(), &Old);
  for (auto [Index, Formal] : zip(Left.Arguments, New.args())) {
    Formal.takeName(Old.getArg(Index));
    Old.getArg(Index)->replaceAllUsesWith(&Formal);
  }
  for (Argument &Formal : Old.args())
    Formal.replaceAllUsesWith(PoisonValue::get(Formal.getType()));
  for (BasicBlock &BB : New)
    if (auto *Return = dyn_cast<ReturnInst>(BB.getTerminator()); Return && !Left.HasResult) {
      IRBuilder<>(Return).CreateRetVoid();
      Return->eraseFromParent();
    }
}

/// Replaces \p Old by a function of the smaller type.
Function *rebuild(Function &Old, const CallList &Calls, const Signature &Left) {
  LLVMContext &Context = Old.getContext();
  SmallVector<Type *> Types;
  for (unsigned Index : Left.Arguments)
    Types.push_back(Old.getArg(Index)->getType());
  Type *Result = Left.HasResult ? Old.getReturnType() : Type::getVoidTy(Context);
  Function *New = Function::Create(FunctionType::get(Result, Types, /*isVarArg=*/false),
                                   Old.getLinkage(), Old.getAddressSpace());
  Old.getParent()->getFunctionList().insert(Old.getIterator(), New);
  New->copyAttributesFrom(&Old);
  New->setAttributes(Left.trim(Old.getAttributes(), Context));
  New->setComdat(Old.getComdat());
  New->copyMetadata(&Old, /*Offset=*/0);
  New->takeName(&Old);
  // A debugger that called it as the source declares it would pass the wrong registers.
  if (DISubprogram *Source = New->getSubprogram(); Source && Source->getType())
    Source->replaceType(
        MDNode::replaceWithUniqued(Source->getType()->cloneWithCC(dwarf::DW_CC_nocall)));
  for (CallBase *Call : Calls)
    replaceCall(*Call, *New, Left);
  moveBody(Old, *New, Left);
  Old.eraseFromParent();
  return New;
}

} // namespace

namespace sysu {

PreservedAnalyses runDeadArguments(Module &M, ModuleAnalysisManager &AM) {
  Changes Log("sysu-dead-arguments", M, AM);
  SetVector<Function *> Pending(from_range, make_pointer_range(M));
  while (!Pending.empty()) {
    Function &F = *Pending.pop_back_val();
    std::optional<CallList> Calls = allCallsOf(F);
    if (!Calls || !canChangeSignature(F))
      continue;
    Signature Left{.HasResult = isResultRead(F, *Calls)};
    for (Argument &A : F.args())
      if (isRead(A))
        Left.Arguments.push_back(A.getArgNo());
    size_t Dropped = F.arg_size() - Left.Arguments.size();
    bool DropsResult = !Left.HasResult && !F.getReturnType()->isVoidTy();
    if (!Dropped && !DropsResult)
      continue;

    // A caller's own argument may have been on its way to one of these.
    for (CallBase *Call : *Calls)
      if (Call->getFunction() != &F)
        Pending.insert(Call->getFunction());
    Log.forget(F);
    Function *New = rebuild(F, *Calls, Left);
    Log.touchUsers(*New);
    Log.report(*New, "'" + New->getName() + "' loses " + Twine(Dropped) + " unread arguments" +
                         (DropsResult ? " and its result" : ""));
  }
  return Log.preserved();
}

} // namespace sysu
