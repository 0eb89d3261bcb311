// The plugin's arguments: what follows `-fplugin-arg-sysu-` on Clang's command line.

#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <string>

namespace sysu::plugin {

enum class Form : uint8_t { Tree, JsonTree, Graph, Symbols, JsonSymbols, IR, Bitcode };

struct Arguments {
  /// Empty if only a check is asked for.
  std::optional<Form> Emit;
  /// "-" is standard output.
  std::string Output = "-";
  bool ChecksSubset = false, Verifies = false, ShowsHelp = false;
};

llvm::Expected<Arguments> parseArguments(llvm::ArrayRef<std::string> Words);
llvm::StringRef helpText();

} // namespace sysu::plugin
