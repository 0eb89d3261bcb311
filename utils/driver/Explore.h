// `--emit=html`: taking one input through every stage, and keeping what each makes of it.

#pragma once

#include "driver/Compile.h"
#include "driver/Unit.h"

namespace sysu::driver {

/// Nothing of \p U has been read yet.
llvm::Error explore(Unit &U, const Settings &Options, llvm::raw_ostream &Messages,
                    llvm::raw_ostream &OS);

} // namespace sysu::driver
