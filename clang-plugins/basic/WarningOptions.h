// The state that -W options set, and that `#pragma GCC diagnostic` changes from place to place.

#pragma once

#include "basic/Diagnostics.h"
#include "basic/SourceManager.h"

#include "llvm/ADT/DenseMap.h"

#include <optional>
#include <vector>

namespace sysu {

class WarningOptions {
public:
  explicit WarningOptions(const SourceManager &Sources) : Sources(Sources) {}

  /// What follows -W on the command line.
  void apply(llvm::StringRef Option);

  /// The pragmas, which hold from \p Loc on and are given in the order read.
  void setFrom(SourceLocation Loc, llvm::StringRef Group, Severity Level);
  void push() { Pushed.push_back(Current); }
  /// False if nothing was pushed.
  bool pop(SourceLocation Loc);

  /// Ignored, Warning or Error.
  Severity severity(const DiagnosticInfo &Warning, SourceLocation Loc) const;

private:
  /// One option or pragma. A state is a rule together with the chain of those before it.
  struct Rule {
    std::string Group;
    std::optional<bool> IsEnabled, IsError;
    const Rule *Previous;
  };
  struct Change {
    SourceLocation Loc;
    const Rule *State;
  };

  void add(llvm::StringRef Group, std::optional<bool> IsEnabled, std::optional<bool> IsError);
  void recordChange(SourceLocation Loc);
  const Rule *stateAt(SourceLocation Loc) const;

  const SourceManager &Sources;
  std::vector<std::unique_ptr<Rule>> Rules;
  const Rule *CommandLine = nullptr, *Current = nullptr;
  bool WarningsAreErrors = false;
  std::vector<const Rule *> Pushed;
  llvm::DenseMap<FileID, std::vector<Change>> Changes;
};

} // namespace sysu
