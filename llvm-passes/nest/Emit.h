// From the model back to IR.

#pragma once

#include "CostModel.h"
#include "ExprEmitter.h"

#include "llvm/IR/PassManager.h"

namespace llvm {
class Loop;
} // namespace llvm

namespace sysu::nest {

/// Puts the code of \p N beside \p Root, from which it was lifted, and chooses between the two by
/// checking the assumptions. The root is in LCSSA form. No analysis is updated.
void emitBeside(llvm::Loop &Root, Nest &N, const CostModel &Cost,
                llvm::FunctionAnalysisManager &FAM);

/// Defines \p C in each lane of the vector loop, given its next values in the vector \p Before.
/// Returns its next values in this one.
llvm::Value *emitScan(const Carried &C, const Scan &Form, llvm::Value *Before, ExprEmitter &Exprs);

/// Returns whether all that \p N assumes is true.
llvm::Value *emitCheck(const Nest &N, ExprEmitter &Emitter);

} // namespace sysu::nest
