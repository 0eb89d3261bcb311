// The rewrites that the ranges of an instruction's operands allow, whoever found the ranges.

#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/IR/ConstantRange.h"

namespace llvm {
class Instruction;
class Use;
class Value;
} // namespace llvm

namespace sysu {

/// The values that a scalar integer may have at a use.
using RangeOracle = llvm::function_ref<llvm::ConstantRange(const llvm::Use &)>;

/// Returns nothing, or \p I if it changed it in place, or the value that is to replace it.
llvm::Value *applyRangeRules(llvm::Instruction &I, RangeOracle RangeAt);

} // namespace sysu
