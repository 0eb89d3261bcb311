// Everything that is done with a pointer and with the pointers derived from it.

#pragma once

#include "llvm/ADT/SmallVector.h"

namespace llvm {
class GlobalVariable;
class Instruction;
class Use;
class Value;
} // namespace llvm

namespace sysu {

struct PointerUses {
  explicit PointerUses(llvm::Value &Root);

  /// The pointer goes where it cannot be followed; the other fields are then incomplete.
  bool Escapes = false;
  /// The address itself matters, and not only the memory behind it.
  bool IsCompared = false;
  /// Some access is volatile or atomic.
  bool IsOrdered = false;
  /// The loads, stores and calls that may read or write through it.
  llvm::SmallVector<llvm::Instruction *, 8> Readers, Writers;

private:
  void record(llvm::Use &U, const llvm::Value &Root);
};

/// Whether \p GV is a variable that can be reached only through its uses in this module.
bool isPrivateVariable(llvm::GlobalVariable &GV);

} // namespace sysu
