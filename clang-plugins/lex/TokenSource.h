// What the parser reads from: the preprocessor, or a token dump.

#pragma once

#include "lex/Token.h"

#include "llvm/ADT/ArrayRef.h"

#include <functional>

namespace sysu {

class DiagnosticEngine;

class TokenSource {
public:
  /// Gets the place of the directive, and the unexpanded tokens after `pragma`.
  using PragmaHandler = std::function<void(SourceLocation, llvm::ArrayRef<Token>)>;

  virtual ~TokenSource() = default;

  /// At the end, and after a fatal error, gives tok::eof for ever.
  virtual void next(Token &Result) = 0;

  /// The `#pragma pack` in force at the last token given, in bytes; 0 if none.
  unsigned packAlignment() const { return PackAlignment; }
  /// Sets who hears of the pragmas that mean nothing to the preprocessor, such as `weak`.
  void setPragmaHandler(PragmaHandler Handler) { OnPragma = std::move(Handler); }

protected:
  unsigned PackAlignment = 0;
  PragmaHandler OnPragma;
};

/// Reports a tok::unknown that reached the parser, naming the cause: an unclosed quote, a stray
/// character, full-width punctuation. Returns the punctuator that was probably meant, with which
/// the parser may go on, or else tok::unknown.
tok::Kind diagnoseUnknownToken(const Token &Tok, DiagnosticEngine &Diags);
/// For a token that no parser will see: warns if it is full-width punctuation.
void warnIfLookalike(const Token &Tok, DiagnosticEngine &Diags);

} // namespace sysu
