// The preprocessor, as its users see it:
//
//   Preprocessor PP(Sources, Names, Diags, Lang, Target::host(), Options);
//   PP.enterMainFile(std::move(Buffer));
//   for (Token Tok; PP.next(Tok), Tok.isNot(tok::eof);) ...
//
// `__has_builtin` and `__has_attribute` answer from basic/Builtins.def and basic/Attributes.def.

#pragma once

#include "basic/LangOptions.h"
#include "lex/TokenSource.h"

#include "llvm/Support/MemoryBuffer.h"

#include <memory>
#include <string>
#include <vector>

namespace sysu {

class SourceManager;
class Target;

struct PreprocessorOptions {
  struct MacroOption {
    std::string Text; ///< NAME, NAME=BODY or NAME(a,b)=BODY.
    bool IsUndef = false;
  };

  std::vector<std::string> QuotePaths;  ///< -iquote
  std::vector<std::string> AngledPaths; ///< -I, before CPATH
  std::vector<std::string> SystemPaths; ///< -isystem, before C_INCLUDE_PATH and the target's
  std::vector<std::string> AfterPaths;  ///< -idirafter, and the runtime's headers
  std::vector<MacroOption> Macros;      ///< -D and -U, in order
  std::vector<std::string> Includes;    ///< -include
  bool StandardIncludes = true;         ///< False for -nostdinc
  bool IsPreprocessed = false;          ///< A .i file: no macro is predefined.
};

/// A file that the translation unit read or asked about.
struct Dependency {
  llvm::StringRef Path;
  bool IsSystem;
};

/// Hears what -E must print besides the tokens.
class PreprocessorObserver {
public:
  enum class FileChange : uint8_t { Enter, Leave, Rename };

  virtual ~PreprocessorObserver() = default;
  /// Reading goes on at \p Loc.
  virtual void fileChanged(SourceLocation Loc, FileChange Change) = 0;
  /// A pragma that later stages need, as the text after `#pragma`.
  virtual void pragma(SourceLocation Loc, llvm::StringRef Text) = 0;
};

class Preprocessor final : public TokenSource {
public:
  /// Keeps references to its first three arguments.
  Preprocessor(SourceManager &Sources, IdentifierTable &Names, DiagnosticEngine &Diags,
               const LangOptions &Lang, const Target &Machine, const PreprocessorOptions &Options);
  ~Preprocessor() override;

  /// The file is named by the buffer's identifier ("<stdin>" for standard input), and ends in a
  /// null byte. Nothing is read before the first call of next().
  void enterMainFile(std::unique_ptr<llvm::MemoryBuffer> Buffer);
  void next(Token &Result) override;

  void setObserver(PreprocessorObserver *Observer);
  /// The main file and then the headers, each once, in the order first read.
  llvm::ArrayRef<Dependency> dependencies() const;

  /// How far reading has got, in the innermost file; invalid if it has not begun.
  SourceLocation position() const;

  SourceManager &sources() const;
  IdentifierTable &identifiers() const;

private:
  class Engine;
  std::unique_ptr<Engine> Impl;
};

} // namespace sysu
