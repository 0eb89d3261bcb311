// Builds the model of a nest from its IR.

#pragma once

#include "Nest.h"

#include "llvm/IR/PassManager.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Loop;
} // namespace llvm

namespace sysu::nest {

/// Whether the model has a counterpart of \p I.
bool canLift(const llvm::Instruction &I);

/// The block whose test ends \p L: the first from which it can be left.
llvm::BasicBlock *decidingBlock(const llvm::Loop &L);

/// Fills \p N from \p Root, whose instructions can all be lifted. It changes no IR. An error says
/// what the model cannot express.
llvm::Error lift(llvm::Loop &Root, llvm::FunctionAnalysisManager &FAM, Nest &N);

} // namespace sysu::nest
