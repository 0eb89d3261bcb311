// Clang, run in this process, as the oracle for tokens and trees.

#pragma once

#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace sysu::check {

/// One file and how it is compiled.
struct Compilation {
  std::string Directory, File;
  /// Without the compiler's name, and without the flags that name outputs.
  std::vector<std::string> Arguments;
};

/// The entries of `compile_commands.json` in \p BuildDirectory for \p Files, or for every C file.
llvm::Expected<std::vector<Compilation>> readCompilations(llvm::StringRef BuildDirectory,
                                                          llvm::ArrayRef<std::string> Files);

/// These two print Clang's errors, and then fail. They run in the current directory.
llvm::Expected<std::string> clangTokenDump(const Compilation &Job);
llvm::Expected<std::string> clangJsonTree(const Compilation &Job);

} // namespace sysu::check
