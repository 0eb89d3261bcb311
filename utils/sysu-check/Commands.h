// The subcommands of sysu-check.

#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"

namespace sysu::check {

/// The program's exit code, as for `diff`.
enum Verdict { Same = 0, Different = 1, Trouble = 2 };

extern llvm::cl::SubCommand BlameCommand, CompareCommand, DiffCommand, GradeCommand;

llvm::Expected<Verdict> runBlame();
llvm::Expected<Verdict> runDiff();
/// \p Flags and \p Tool are the words after `--`.
llvm::Expected<Verdict> runCompare(llvm::ArrayRef<const char *> Flags);
llvm::Expected<Verdict> runGrade(llvm::ArrayRef<const char *> Tool);

} // namespace sysu::check
