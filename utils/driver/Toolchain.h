// The programs that sysu-cc starts: Clang's driver, to assemble and link, and the program it built.

#pragma once

#include "driver/Plan.h"

#include "llvm/Option/ArgList.h"

#include <string>
#include <vector>

namespace sysu {
class Target;
} // namespace sysu

namespace sysu::driver {

class Toolchain {
public:
  using Command = std::vector<std::string>;

  Toolchain(const llvm::opt::ArgList &Args, const Target &Machine);

  /// How every command for Clang's driver starts.
  Command clang() const;

  llvm::Error assemble(const Job &J) const;
  llvm::Error link(const Plan &P) const;
  /// Answers -dumpmachine, -print-search-dirs and their like.
  llvm::Error answerQueries() const;

  /// Becomes the program that \p P linked, under an emulator if need be, after removing the
  /// temporary files. Returns only on failure.
  llvm::Error becomeProgram(Plan &P) const;

  /// Fails, naming the packages, if the target is foreign and its C library is not installed.
  llvm::Error checkInstalled() const;

private:
  bool isForeign() const;
  Command linkCommand(const Plan &P) const;
  llvm::Error run(const Command &Words) const;
  /// Runs \p Words with `-o` and a file that becomes \p Path if they succeed.
  llvm::Error produce(Command Words, llvm::StringRef Path) const;

  const llvm::opt::ArgList &Args;
  const Target &Machine;
  /// What the command line says to the assembler. Read once, since jobs run side by side.
  Command AssemblerOptions;
  bool ShowsCommands, IsDryRun;
};

/// Replaces this process by the program \p Path. Returns only on failure.
llvm::Error becomeProcess(llvm::StringRef Path, llvm::ArrayRef<std::string> Argv);

} // namespace sysu::driver
