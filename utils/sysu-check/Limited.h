// Running a command that may crash, hang or print without end. Several threads may do so at once.

#pragma once

#include "llvm/ADT/ArrayRef.h"

#include <array>
#include <optional>
#include <string>

namespace sysu::check {

struct RunLimits {
  unsigned Seconds;
  /// Of each file that it writes.
  unsigned Mebibytes;
};

struct Ending {
  /// Empty if it was stopped.
  std::optional<int> Code;
  /// "exits with 3", "runs past the limit of 10 s".
  std::string Description;
};

/// \p Streams are the files for standard input, output and error; "" is /dev/null. What the
/// command starts is stopped with it.
Ending runLimited(llvm::ArrayRef<std::string> Command, const std::array<std::string, 3> &Streams,
                  RunLimits Limits);

} // namespace sysu::check
