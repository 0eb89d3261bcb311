// The frame that each program runs in: its stack, its signals and its exit.

#pragma once

#include "driver/CommandLine.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace sysu::driver {

/// Deep enough for the front end's recursion at its nesting limits. Only touched pages cost memory.
unsigned compilerStackSize();

/// Parses the command line, answers --help and --version, runs \p Body on a large stack, and exits
/// with the code that it returns, or with 1 after printing its error.
[[noreturn]] void
runProgram(const ProgramInfo &Program, llvm::ArrayRef<const char *> Argv,
           llvm::function_ref<llvm::Expected<int>(const llvm::opt::ArgList &)> Body);

/// The path of \p Relative in the folder that holds this program's `bin`.
std::string installedPath(const llvm::Twine &Relative);

} // namespace sysu::driver
