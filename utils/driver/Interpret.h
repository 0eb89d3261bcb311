// sysu-cc --interpret.

#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <string>

namespace llvm {
class Module;
} // namespace llvm

namespace sysu::driver {

/// Runs the three-address code of \p M with the runtime library, and returns its exit code.
llvm::Expected<int> interpretModule(const llvm::Module &M, llvm::ArrayRef<std::string> Arguments,
                                    bool Trace);

} // namespace sysu::driver
