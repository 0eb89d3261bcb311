// Turns local variables into SSA values.

#pragma once

#include "llvm/ADT/ArrayRef.h"

namespace llvm {
class AllocaInst;
class DominatorTree;
} // namespace llvm

namespace sysu {

/// Whether \p Variable is only ever loaded and stored whole, as its own type.
bool isPromotable(const llvm::AllocaInst &Variable);

/// Replaces promotable \p Variables with SSA values, and erases them.
void promoteToRegisters(llvm::ArrayRef<llvm::AllocaInst *> Variables, llvm::DominatorTree &DT);

} // namespace sysu
