// The two halves of sysu-rule-check.

#pragma once

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/ArrayRef.h"

#include <optional>

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace sysu {

/// Adds \p Count small functions on integers of a few bits.
void generateFunctions(llvm::Module &M, unsigned Seed, unsigned Count);

/// An integer, or nothing for poison.
using Number = std::optional<llvm::APInt>;

/// What \p F returns, or nothing if its behaviour is undefined. A frozen poison has all its bits
/// equal to \p FrozenBit.
std::optional<Number> evaluate(const llvm::Function &F, llvm::ArrayRef<Number> Arguments,
                               bool FrozenBit);

} // namespace sysu
