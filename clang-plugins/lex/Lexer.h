// Turns the text of one file into tokens. It knows of directives only that a newline ends one.

#pragma once

#include "basic/Scanner.h"
#include "lex/Token.h"

namespace sysu {

class DiagnosticEngine;

/// What all the lexers of a translation unit share.
struct LexerContext {
  IdentifierTable &Names;
  DiagnosticEngine &Diags;
  LangOptions Lang;
  llvm::BumpPtrAllocator Spellings; ///< For tokens that had to be cleaned.
};

class Lexer {
public:
  /// \p Source is followed by a null byte, and its first byte is at \p Loc.
  Lexer(llvm::StringRef Source, SourceLocation Loc, LexerContext &Context);

  /// Skips a UTF-8 byte-order mark. Refuses a file in UTF-16 or UTF-32.
  void checkEncoding();

  /// \p Flags are those that the token has unless white space before it says otherwise.
  /// At the end of the text comes tok::eof, with the flags that a next token would have had.
  void lex(Token &Result, uint8_t Flags = 0);
  /// Like lex, but takes <...> as one tok::header_name.
  void lexHeaderName(Token &Result);
  /// Whether the next token is `(`. Consumes nothing.
  bool isLeftParenNext() const;

  /// Whether the token just lexed was the first on its line, whatever its flags say.
  bool isFirstOnLine(const Token &Tok) const { return Tok.Loc == FirstOnLine; }

  /// Until the line ends, in a tok::eod.
  void beginDirective() { InDirective = true; }
  bool isInDirective() const { return InDirective; }
  /// Consumes what is left of the directive, if anything.
  void skipDirective();
  /// Consumes the rest of the directive as plain text, for #error.
  std::string readDirectiveText();
  /// Skips excluded text, up to just after the next `#` that begins a line, and begins that
  /// directive. False at the end of the text.
  bool skipToDirective();

  SourceLocation location() const { return locationOf(Cur); }
  /// Where the tok::eof of a translation unit stands: at the end of the last line.
  SourceLocation endLocation() const;

private:
  SourceLocation locationOf(const char *P) const { return StartLoc + (P - Start); }
  const char *skipWhiteSpace(const char *P, uint8_t &Flags, bool &SawNewline, bool Quiet) const;
  const char *skipUnusualSpace(const char *P, uint8_t &Flags, bool Quiet) const;
  const char *skipComment(const char *P, bool Quiet) const;
  const char *skipLineComment(const char *P) const;
  const char *skipBlockComment(const char *Open, const char *Body, bool Quiet) const;
  const char *skipLine(const char *P) const;
  void lexGeneral(Token &Result, const char *P);
  void endDirective(const char *P);

  const char *Cur, *Start;
  Scanner Text;
  SourceLocation StartLoc, FirstOnLine;
  LexerContext *Context;
  bool InDirective = false, AtLineStart = true;
};

} // namespace sysu
