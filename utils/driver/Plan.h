// What a command line asks sysu-cc to do, worked out before any of it is done.

#pragma once

#include "driver/Files.h"
#include "driver/Form.h"
#include "pp/Printer.h"

#include "llvm/Option/ArgList.h"

#include <memory>
#include <string>
#include <vector>

namespace sysu::driver {

enum class Goal {
  /// Write the job's form.
  Write,
  /// -fsyntax-only
  Check,
  /// -dM
  ListMacros,
  /// -M and -MM
  ListDependencies,
  Interpret
};

struct Output {
  Form Kind;
  std::string Path;
};

/// The work on one input.
struct Job {
  Input In;
  Goal Aim;
  /// Its form says how far the input goes, even if the goal writes nothing.
  Output Out;
  /// The forms on the way that -save-temps keeps.
  std::vector<Output> Kept;
  /// Where the rule for make goes; empty if there is none.
  std::string RulePath;
  DependencyOptions Rule;
};

struct Plan {
  /// Independent of each other.
  std::vector<Job> Jobs;
  /// The program or library to link; empty if there is none.
  std::string Linked;
  /// The linker's file for each input of the command line, in order.
  std::vector<std::string> LinkerInputs;
  std::vector<std::unique_ptr<TemporaryFile>> Temporaries;
};

/// Fails, having written nothing, if options conflict or an output would destroy an input.
llvm::Expected<Plan> makePlan(const llvm::opt::ArgList &Args);

} // namespace sysu::driver
