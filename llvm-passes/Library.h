// When a pass may count on the C library.

#pragma once

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BuildLibCalls.h"

namespace sysu {

/// Whether a new call of \p Callee, or of the intrinsic that becomes one, would reach the library.
/// A program may have a function of its own by the same name.
inline bool mayCallLibrary(const llvm::Module &M, const llvm::TargetLibraryInfo &TLI,
                           llvm::LibFunc Callee) {
  if (!llvm::isLibFuncEmittable(&M, &TLI, Callee))
    return false;
  const llvm::GlobalValue *Own = M.getNamedValue(TLI.getName(Callee));
  return !Own || Own->isDeclarationForLinker();
}

} // namespace sysu
