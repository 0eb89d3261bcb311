// Reporting errors and warnings:
//
//   Diags.report(Loc, diag::err_redefinition) << Name << Range;
//
// The messages are data, in a table for each folder: see DeclareDiagnostics.h.

#pragma once

#include "basic/SourceLocation.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"

#include <concepts>
#include <memory>
#include <string>

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace sysu {

class DiagnosticEngine;
class Identifier;
class SourceManager;
class WarningOptions;

enum class Severity : uint8_t { Ignored, Note, Warning, Error, Fatal };

/// What turns a warning on: nothing, -Wall, -Wextra, or only its own name. One marked Error is
/// an error unless -Wno-error=NAME or -Wno-NAME is given.
enum class WarningSet : uint8_t { Default, All, Extra, Off, Error };

struct DiagnosticInfo {
  Severity Level;
  const char *Text;
  const char *Group = nullptr;
  WarningSet Set = WarningSet::Default;
};

/// A suggested edit, shown under the source line.
struct FixIt {
  static FixIt insert(SourceLocation Before, llvm::StringRef Text) {
    return {{Before, SourceLocation()}, Text.str()};
  }
  static FixIt replace(SourceRange Tokens, llvm::StringRef Text) { return {Tokens, Text.str()}; }

  SourceRange Range; ///< Its End is invalid for an insertion.
  std::string Text;
};

/// A finished message.
struct Diagnostic {
  const DiagnosticInfo *Info = nullptr;
  Severity Level = Severity::Ignored; ///< After -Werror and the like.
  SourceLocation Loc;
  std::string Message;
  llvm::SmallVector<SourceRange, 2> Ranges;
  llvm::SmallVector<FixIt, 0> FixIts;
};

class DiagnosticConsumer {
public:
  virtual ~DiagnosticConsumer() = default;
  virtual void handle(const Diagnostic &D) = 0;
};

/// A consumer that prints as Clang does. The colours are those that \p OS has enabled.
std::unique_ptr<DiagnosticConsumer> createDiagnosticPrinter(const SourceManager &Sources,
                                                            llvm::raw_ostream &OS);

/// Collects a message's arguments, and sends it at the end of the statement. Another layer adds
/// `const DiagnosticBuilder &operator<<(const DiagnosticBuilder &, ItsType)`.
class DiagnosticBuilder {
public:
  DiagnosticBuilder(DiagnosticBuilder &&) noexcept;
  ~DiagnosticBuilder();

  /// False if the message will be dropped, so that its arguments need not be formatted.
  bool isActive() const { return State != nullptr; }

  /// Text, as it is.
  const DiagnosticBuilder &operator<<(const llvm::Twine &Text) const;
  /// The name in quotes.
  const DiagnosticBuilder &operator<<(const Identifier *Name) const;
  /// Underlined; not a numbered argument.
  const DiagnosticBuilder &operator<<(SourceRange Range) const;
  const DiagnosticBuilder &operator<<(const FixIt &Fix) const;
  /// A number, or a choice for %select. A `char` is text.
  template <std::integral T> const DiagnosticBuilder &operator<<(T Value) const {
    if constexpr (std::same_as<T, char>)
      return *this << llvm::Twine(Value);
    else if constexpr (std::signed_integral<T>)
      return *this << llvm::Twine(static_cast<long long>(Value));
    else
      return *this << llvm::Twine(static_cast<unsigned long long>(Value));
  }

private:
  friend class DiagnosticEngine;
  struct Pending;
  explicit DiagnosticBuilder(std::unique_ptr<Pending> State);

  std::unique_ptr<Pending> State;
};

/// Decides which messages are shown, and counts them.
class DiagnosticEngine {
public:
  /// Prints on standard error, in colour on a terminal, until given another consumer.
  explicit DiagnosticEngine(const SourceManager &Sources);
  ~DiagnosticEngine();

  /// A note is shown only if the message before it was. \p Loc may be invalid.
  DiagnosticBuilder report(SourceLocation Loc, const DiagnosticInfo &Info);
  /// Whether a report would be shown: ask before an analysis that serves only a warning.
  bool isEnabled(const DiagnosticInfo &Info, SourceLocation Loc) const {
    return severity(Info, Loc) != Severity::Ignored;
  }

  unsigned errorCount() const { return Errors; }
  unsigned warningCount() const { return Warnings; }
  bool hasErrors() const { return Errors != 0; }
  /// After a fatal error, or too many errors, nothing more is shown and token sources give eof.
  bool hasFatalError() const { return Stopped; }
  /// Prints "1 warning and 2 errors generated.", if there were any.
  void printSummary(llvm::raw_ostream &OS) const;

  void setConsumer(std::unique_ptr<DiagnosticConsumer> New) { Consumer = std::move(New); }
  /// 0 is no limit.
  void setErrorLimit(unsigned Limit) { ErrorLimit = Limit; }
  /// -w.
  void ignoreWarnings() { IgnoreWarnings = true; }
  /// What follows -W: "all", "extra", "error", "no-NAME", "error=NAME", "no-error=NAME", "NAME".
  /// A NAME also covers the groups called NAME-something. Unknown names are accepted.
  void applyWarningOption(llvm::StringRef Option);

  /// For `#pragma GCC diagnostic`.
  WarningOptions &warningOptions() { return *Options; }
  const SourceManager &sources() const { return Sources; }

private:
  friend class DiagnosticBuilder;
  Severity severity(const DiagnosticInfo &Info, SourceLocation Loc) const;
  void emit(const Diagnostic &D);

  const SourceManager &Sources;
  std::unique_ptr<WarningOptions> Options;
  std::unique_ptr<DiagnosticConsumer> Consumer;
  unsigned Errors = 0, Warnings = 0, ErrorLimit;
  bool IgnoreWarnings = false, Stopped = false, LastWasShown = false;
};

} // namespace sysu
