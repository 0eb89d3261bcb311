// Where a pass may add calls of the C library that the program did not ask for: in a `main` that
// nothing calls, which runs once, on one thread, and never as a signal handler.

#pragma once

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Triple.h"

namespace sysu {

inline constexpr const char *ErrnoLocation = "__errno_location";

/// Whether \p F is such a `main`, on Linux, and each of \p Callees is the library's function.
inline bool isHostedMain(const llvm::Function &F, llvm::ArrayRef<const char *> Callees) {
  const llvm::Module &M = *F.getParent();
  const llvm::Triple &Target = M.getTargetTriple();
  auto IsFromLibrary = [&](const char *Name) {
    const llvm::GlobalValue *Named = M.getNamedValue(Name);
    return !Named || (llvm::isa<llvm::Function>(Named) && Named->isDeclaration());
  };
  return F.getName() == "main" && F.use_empty() && Target.isOSLinux() && !Target.isAndroid() &&
         Target.isArch64Bit() && IsFromLibrary(ErrnoLocation) &&
         llvm::all_of(Callees, IsFromLibrary);
}

/// Calls the library's \p Name so that the program sees no change in `errno`.
inline llvm::Value *emitCallKeepingErrno(llvm::IRBuilderBase &B, const char *Name,
                                         llvm::Type *Result,
                                         llvm::ArrayRef<llvm::Value *> Actuals) {
  llvm::Module &M = *B.GetInsertBlock()->getModule();
  llvm::SmallVector<llvm::Type *> Types;
  for (llvm::Value *Actual : Actuals)
    Types.push_back(Actual->getType());
  llvm::Value *Errno = B.CreateCall(M.getOrInsertFunction(ErrnoLocation, B.getPtrTy()));
  llvm::Value *Saved = B.CreateLoad(B.getInt32Ty(), Errno);
  auto *Signature = llvm::FunctionType::get(Result, Types, /*isVarArg=*/false);
  llvm::Value *Returned = B.CreateCall(M.getOrInsertFunction(Name, Signature), Actuals);
  B.CreateStore(Saved, Errno);
  return Returned;
}

} // namespace sysu
