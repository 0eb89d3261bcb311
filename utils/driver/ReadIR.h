// Resuming from LLVM IR, as text or as bitcode.

#pragma once

#include "driver/CodeOptions.h"

#include "llvm/Support/MemoryBufferRef.h"

#include <memory>

namespace sysu::driver {

/// The verified module in \p Text, made ready for \p Machine. Syntax errors go to \p Messages.
llvm::Expected<std::unique_ptr<llvm::Module>> readIR(llvm::MemoryBufferRef Text,
                                                     const Target &Machine, const Processor &Chip,
                                                     llvm::LLVMContext &Context,
                                                     llvm::raw_ostream &Messages);

} // namespace sysu::driver
