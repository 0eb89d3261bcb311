// One input on its way through the front end: its text, its messages and its tokens.

#pragma once

#include "basic/Diagnostics.h"
#include "basic/Identifier.h"
#include "basic/SourceManager.h"
#include "driver/Form.h"
#include "driver/FrontOptions.h"

#include "llvm/Support/PrettyStackTrace.h"

#include <memory>

namespace sysu::asg {
class Context;
} // namespace sysu::asg

namespace sysu::driver {

class Unit {
public:
  /// \p Text holds \p In. All four arguments outlive the unit.
  Unit(const Input &In, llvm::MemoryBufferRef Text, const FrontOptions &Options,
       llvm::raw_ostream &Messages);
  Unit(const Unit &) = delete;

  /// Of source or of a token dump.
  TokenSource &tokens();
  /// Of source.
  Preprocessor &preprocessor();

  /// Fails if an error has been reported.
  llvm::Error status() const;
  /// Fails likewise, or if writing \p Output would destroy a header that has been read.
  llvm::Error statusForWriting(llvm::StringRef Output) const;

  const Input &In;
  const llvm::MemoryBufferRef Text;
  const FrontOptions &Options;
  const LangOptions &Lang;
  SourceManager Sources;
  IdentifierTable Names;
  DiagnosticEngine Diags;
  /// Null until buildGraph(). A shared pointer, so that sysu-lex need not know how to destroy one.
  std::shared_ptr<asg::Context> Graph;

private:
  friend class CrashNote;
  /// Null unless the input is source and its reading has begun.
  const Preprocessor *startedPreprocessor() const;

  std::unique_ptr<TokenSource> Tokens;
};

/// While it lives, the note that follows a crash says "While ACTION 'FILE'", and how far the source
/// has been read.
class CrashNote : public llvm::PrettyStackTraceEntry {
public:
  CrashNote(llvm::StringRef Action, const Unit &U) : Action(Action), U(U) {}
  void print(llvm::raw_ostream &OS) const override;

private:
  llvm::StringRef Action;
  const Unit &U;
};

} // namespace sysu::driver
