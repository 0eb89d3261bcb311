// The subcommands of sysu-check.

#pragma once

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"

namespace sysu::check {

/// The program's exit code, as for `diff`.
enum Verdict { Same = 0, Different = 1, Trouble = 2 };

extern llvm::cl::SubCommand BlameCommand;
llvm::Expected<Verdict> runBlame();

} // namespace sysu::check
