// What a program does: building it from source or IR, running it, and comparing two runs.

#pragma once

#include "Scratch.h"

#include <vector>

namespace sysu::check {

struct Behaviour {
  /// Such as "exits with 0".
  std::string Ending;
  std::string Output;
  bool Finished = false;

  /// How this differs from \p Expected; empty if it does not.
  std::string differenceFrom(const Behaviour &Expected) const;
};

struct ProgramRunner {
  const Scratch &Files;
  /// The file that is the program's standard input; empty for none.
  std::string Input;
  std::vector<std::string> LinkArguments;
  unsigned Seconds;

  /// Builds the IR file \p Module, without optimising it, and runs it. Fails if it does not build.
  llvm::Expected<Behaviour> run(llvm::StringRef Module) const;
};

/// The path of the unoptimised IR of \p Source, which is \p Source itself if that is IR.
llvm::Expected<std::string> translateToIR(llvm::StringRef Source, const Scratch &Files);

} // namespace sysu::check
