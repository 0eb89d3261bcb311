// What the command line says to the front end.

#pragma once

#include "basic/LangOptions.h"
#include "pp/Preprocessor.h"

#include "llvm/Option/ArgList.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <string>
#include <vector>

namespace sysu::driver {

struct FrontOptions {
  const Target *Machine = nullptr;
  PreprocessorOptions Preprocessor;

  /// What follows each -W.
  std::vector<std::string> Warnings;
  bool IgnoreWarnings = false;
  std::optional<unsigned> ErrorLimit;
  bool Colour = false;
  /// --subset=sysy
  bool ChecksSubset = false;

  /// The dialect of a C file, and of a SysY file.
  LangOptions C, SysY;
};

/// The target as Debian spells it: aarch64-linux-gnu.
std::string debianTriple(const Target &Machine);

llvm::Expected<FrontOptions> readFrontOptions(const llvm::opt::ArgList &Args);

} // namespace sysu::driver
