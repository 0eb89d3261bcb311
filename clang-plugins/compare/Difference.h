// The first place where two token dumps or two trees differ, and how it is shown.

#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>

namespace sysu {
class DiagnosticEngine;
class SourceManager;
} // namespace sysu

namespace sysu::compare {

/// A place in the program that was dumped. Line is 0 where the dump names none.
struct Place {
  llvm::StringRef File;
  unsigned Line = 0, Column = 0;
};

struct Difference {
  std::string File;
  unsigned Line, Column;
  /// "the spelling of token 12", "'type.qualType' of this VarDecl".
  std::string Subject;
  std::string Expected, Actual;
  /// The nodes from the root down; empty for tokens.
  std::string Path;

  Difference(Place Where, std::string Subject, std::string Expected, std::string Actual)
      : File(Where.File), Line(Where.Line), Column(Where.Column), Subject(std::move(Subject)),
        Expected(std::move(Expected)), Actual(std::move(Actual)) {}

  /// All of it on one line.
  std::string summary() const;
};

/// \p Text in quotes, escaped, and cut short if it is long.
std::string quoted(llvm::StringRef Text);

/// Reports \p D as an error, with its source line if the file can be read. The two names say whose
/// dumps these were.
void report(const Difference &D, llvm::StringRef ExpectedName, llvm::StringRef ActualName,
            SourceManager &Sources, DiagnosticEngine &Diags);

} // namespace sysu::compare
