// The stages in order, for one input:
//
//   source -> tokens -> graph -> LLVM IR -> optimised IR -> three-address code, or machine code
//
// An input joins at the stage that reads its form, and leaves at the one that writes its output's.

#pragma once

#include "driver/CodeOptions.h"
#include "driver/FrontOptions.h"
#include "driver/Plan.h"

namespace sysu::driver {

class Toolchain;

struct Settings {
  FrontOptions Front;
  CodeOptions Code;
  /// Off under -P.
  bool LineMarkers = true;
  bool SourceLines = false, Trace = false;
  /// For an interpreted program.
  std::vector<std::string> ProgramArguments;
};

/// Returns the exit code of an interpreted program, and else 0. If \p IsLast, the process is about
/// to end, and the time to free memory is saved.
llvm::Expected<int> compile(const Job &J, const Settings &Options, const Toolchain &Tools,
                            bool IsLast, llvm::raw_ostream &Messages);

} // namespace sysu::driver
