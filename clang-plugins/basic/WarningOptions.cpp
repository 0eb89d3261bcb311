// Decides whether a warning is off, on or an error at some place. The latest rule that covers it
// wins.

#include "basic/WarningOptions.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace sysu;

static bool covers(StringRef Name, const DiagnosticInfo &Warning) {
  if (Name == "all" || Name == "most")
    return Warning.Set == WarningSet::All;
  if (Name == "extra" || Name.empty())
    return Warning.Set == WarningSet::Extra;
  if (Name == "everything")
    return true;
  // As in Clang and GCC, -Wunused leaves parameters to -Wextra.
  StringRef Group = Warning.Group;
  return Group.consume_front(Name) &&
         (Group.empty() || (Group.front() == '-' && Warning.Set != WarningSet::Extra));
}

void WarningOptions::add(StringRef Group, std::optional<bool> IsEnabled,
                         std::optional<bool> IsError) {
  Rules.push_back(std::make_unique<Rule>(Rule{Group.str(), IsEnabled, IsError, Current}));
  Current = Rules.back().get();
}

void WarningOptions::apply(StringRef Option) {
  bool IsOn = !Option.consume_front("no-");
  if (Option == "error")
    WarningsAreErrors = IsOn;
  else if (Option.consume_front("error="))
    add(Option, IsOn ? std::optional(true) : std::nullopt, IsOn);
  else
    add(Option, IsOn, std::nullopt);
  CommandLine = Current;
}

void WarningOptions::setFrom(SourceLocation Loc, StringRef Group, Severity Level) {
  add(Group, Level != Severity::Ignored, Level >= Severity::Error);
  recordChange(Loc);
}

bool WarningOptions::pop(SourceLocation Loc) {
  if (Pushed.empty())
    return false;
  Current = Pushed.back();
  Pushed.pop_back();
  recordChange(Loc);
  return true;
}

/// A change inside a header also holds in each includer, after its #include.
void WarningOptions::recordChange(SourceLocation Loc) {
  for (Loc = Sources.expansionLoc(Loc); SourceManager::hasText(Loc);) {
    FileID File = Sources.fileOf(Loc);
    Changes[File].push_back({Loc, Current});
    Loc = Sources.includeLoc(File);
    // The main file follows what -include brings in, though it is not included from there.
    if (!Loc.isValid() && File != Sources.mainFile())
      CommandLine = Current;
  }
}

const WarningOptions::Rule *WarningOptions::stateAt(SourceLocation Loc) const {
  if (Changes.empty())
    return CommandLine;
  for (Loc = Sources.expansionLoc(Loc); SourceManager::hasText(Loc);) {
    FileID File = Sources.fileOf(Loc);
    if (auto Found = Changes.find(File); Found != Changes.end()) {
      const std::vector<Change> &InFile = Found->second;
      auto After = partition_point(InFile, [Loc](Change C) { return C.Loc.raw() < Loc.raw(); });
      if (After != InFile.begin())
        return After[-1].State;
    }
    Loc = Sources.includeLoc(File);
  }
  return CommandLine;
}

Severity WarningOptions::severity(const DiagnosticInfo &Warning, SourceLocation Loc) const {
  std::optional<bool> IsEnabled, IsError;
  for (const Rule *R = stateAt(Loc); R && !(IsEnabled && IsError); R = R->Previous) {
    if (!covers(R->Group, Warning))
      continue;
    IsEnabled = IsEnabled ? IsEnabled : R->IsEnabled;
    IsError = IsError ? IsError : R->IsError;
  }
  bool IsErrorByDefault = Warning.Set == WarningSet::Error;
  if (!IsEnabled.value_or(IsErrorByDefault || Warning.Set == WarningSet::Default))
    return Severity::Ignored;
  return IsError.value_or(IsErrorByDefault || WarningsAreErrors) ? Severity::Error
                                                                 : Severity::Warning;
}
