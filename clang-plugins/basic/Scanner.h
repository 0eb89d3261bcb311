// The lexical grammar: where the token that starts at some character ends, and what kind it is.
// It has no state, so both the lexer and the SourceManager, which measures tokens, can use it.

#pragma once

#include "basic/TokenKinds.h"

#include "llvm/ADT/SmallString.h"

#include <string>

namespace sysu {

struct ScannedToken {
  const char *End;
  tok::Kind Kind;    ///< tok::identifier for keywords too.
  bool IsUnclean;    ///< Holds a line splice or a trigraph.
  bool HasUniversal; ///< An identifier that holds \uXXXX or \UXXXXXXXX.
};

/// A character after trigraphs and line splices (translation phases 1 and 2).
struct SourceChar {
  char Value;
  const char *Next;
};

struct Scanner {
  /// Scans the token at \p Start, which is neither white space nor a comment.
  ScannedToken scan(const char *Start) const;

  SourceChar charAt(const char *P) const {
    if (*P != '\\' && *P != '?') [[likely]]
      return {*P, P + 1};
    return unusualCharAt(P);
  }
  /// Skips any line splices at \p P.
  const char *skipSplices(const char *P) const;
  /// \p Text without its line splices and trigraphs.
  std::string clean(llvm::StringRef Text) const;

  const char *Limit; ///< The null byte that ends the text.
  bool Trigraphs = false;
  bool UnicodeLiterals = true; ///< The prefixes u, U and u8.

private:
  SourceChar trigraphAt(const char *P) const;
  SourceChar unusualCharAt(const char *P) const;
};

/// Decodes the UTF-8 character that \p Text starts with, and drops it. Gives 0, and drops
/// nothing, if there is none.
char32_t consumeUTF8(llvm::StringRef &Text);
/// "U+00A0".
std::string codePointName(char32_t CodePoint);
void appendUTF8(char32_t CodePoint, llvm::SmallVectorImpl<char> &Out);

/// An identifier with its universal character names written in UTF-8.
llvm::SmallString<64> decodeUniversalNames(llvm::StringRef Word);

/// "UTF-16" or "UTF-32" if a file that starts so is saved that way; else empty.
llvm::StringRef wideEncodingOf(llvm::StringRef Text);

/// Space characters beyond ASCII, such as the no-break and the ideographic space.
bool isUnicodeSpace(char32_t CodePoint);
/// The ASCII punctuation that a full-width or typographic character stands in for, or 0.
char asciiLookalike(char32_t CodePoint);

} // namespace sysu
