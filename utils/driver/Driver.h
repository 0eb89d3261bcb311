// sysu-cc: plans the work, compiles the inputs side by side, links, and perhaps runs.

#pragma once

#include "llvm/Option/ArgList.h"
#include "llvm/Support/Error.h"

namespace sysu::driver {

/// Returns the exit code.
llvm::Expected<int> runDriver(const llvm::opt::ArgList &Args);

} // namespace sysu::driver
