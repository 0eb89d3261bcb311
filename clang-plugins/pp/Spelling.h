// Turning tokens back into text.

#pragma once

#include "lex/Token.h"

#include "llvm/ADT/ArrayRef.h"

#include <string>

namespace sysu {

/// \p Text as it is written between the quotes of a string literal.
inline std::string escapeForString(llvm::StringRef Text) {
  std::string Escaped;
  for (char C : Text) {
    if (C == '"' || C == '\\' || C == '\n')
      Escaped += '\\';
    Escaped += C == '\n' ? 'n' : C;
  }
  return Escaped;
}

/// The tokens' spellings, with one space wherever there was any. \p EscapeLiterals is for `#`.
inline std::string joinTokens(llvm::ArrayRef<Token> Tokens, bool EscapeLiterals = false) {
  std::string Text;
  for (const Token &Tok : Tokens) {
    if (!Text.empty() && (Tok.has(Token::LeadingSpace) || Tok.has(Token::StartOfLine)))
      Text += ' ';
    if (EscapeLiterals && (tok::isStringLiteral(Tok.Kind) || tok::isCharConstant(Tok.Kind)))
      Text += escapeForString(Tok.spelling());
    else
      Text += Tok.spelling();
  }
  return Text;
}

} // namespace sysu
