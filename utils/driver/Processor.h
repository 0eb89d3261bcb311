// From -march, -mcpu, -mtune and -mFEATURE to the processor and features that LLVM knows.

#pragma once

#include "llvm/Option/ArgList.h"
#include "llvm/Support/Error.h"

#include <string>

namespace llvm {
class Target;
} // namespace llvm

namespace sysu {
class Target;
} // namespace sysu

namespace sysu::driver {

struct Processor {
  std::string CPU, TuneCPU;
  /// As LLVM writes them: "+a,-b".
  std::string Features;
  /// False if it is the target's baseline because no option names another.
  bool IsChosen = false;
};

llvm::Expected<Processor> readProcessor(const llvm::opt::ArgList &Args, const Target &Machine);

/// LLVM's back end for \p Machine, registered on first use.
const llvm::Target &backEndFor(const Target &Machine);

} // namespace sysu::driver
