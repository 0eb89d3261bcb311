// Printing what the passes and the back end have to say.

#pragma once

#include "driver/CodeOptions.h"
#include "driver/Unit.h"

namespace llvm {
class LLVMContext;
} // namespace llvm

namespace sysu::driver {

/// Sends the errors, warnings and chosen remarks of \p Context to \p OS, in the front end's manner.
/// One with no place of its own is put down to the input of \p U.
void printLLVMMessages(llvm::LLVMContext &Context, Unit &U, const RemarkOptions &Remarks,
                       llvm::raw_ostream &OS);

/// Fails if \p Context has reported an error.
llvm::Error statusOf(const llvm::LLVMContext &Context);

} // namespace sysu::driver
