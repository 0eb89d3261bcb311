// The command line that sysu-lex and sysu-parse share: `PROGRAM [options] IN [OUT]`.

#pragma once

#include "driver/Unit.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace sysu::driver {

/// Opens IN, and has \p Write put it on OUT in form \p F. Returns the exit code.
llvm::Expected<int> runStandalone(const llvm::opt::ArgList &Args, Form F,
                                  llvm::function_ref<void(Unit &, llvm::raw_ostream &)> Write);

} // namespace sysu::driver
