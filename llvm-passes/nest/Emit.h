// From the model back to IR.

#pragma once

#include "CostModel.h"
#include "ExprEmitter.h"

#include "llvm/IR/PassManager.h"

namespace llvm {
class Loop;
} // namespace llvm

namespace sysu::nest {

/// Marks the loops that have been emitted, and the originals beside them.
inline constexpr char DoneAttribute[] = "sysu.nest.done";

/// Puts the code of \p N beside \p Root, from which it was lifted, and chooses between the two by
/// checking the assumptions. It updates no analysis.
void emitBeside(llvm::Loop &Root, Nest &N, const CostModel &Cost, llvm::FunctionAnalysisManager &FAM);

/// Returns whether all that \p N assumes is true.
llvm::Value *emitCheck(const Nest &N, ExprEmitter &Emitter);

} // namespace sysu::nest
