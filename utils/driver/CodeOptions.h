// What the command line says to the lowering, the optimiser and the back end.

#pragma once

#include "driver/Processor.h"
#include "irgen/IRGen.h"

#include "llvm/IR/Attributes.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/CodeGen.h"

#include <optional>
#include <string>
#include <vector>

namespace sysu::driver {

/// Patterns for the names of the passes whose remarks are shown; an empty one matches none.
struct RemarkOptions {
  std::string Passed, Missed, Analysis;

  bool any() const { return !Passed.empty() || !Missed.empty() || !Analysis.empty(); }
};

struct CodeOptions {
  Processor Chip;
  IRGenOptions Lowering;

  /// For every function that the module defines.
  std::vector<llvm::Attribute::AttrKind> FunctionAttributes;
  bool ProbeStack = false;

  bool WholeProgram = false;
  /// --passes
  std::optional<std::string> Pipeline;
  std::vector<llvm::PassPlugin> Plugins;
  RemarkOptions Remarks;

  std::optional<llvm::CodeModel::Model> Model;
  bool FunctionSections = false, DataSections = false;
};

/// Also loads the plugins, and hands -mllvm's options to LLVM.
llvm::Expected<CodeOptions> readCodeOptions(const llvm::opt::ArgList &Args, const Target &Machine);

} // namespace sysu::driver
