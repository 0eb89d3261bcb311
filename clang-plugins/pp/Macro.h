// The definition of a macro.

#pragma once

#include "lex/Token.h"

#include "llvm/ADT/ArrayRef.h"

#include <optional>

namespace sysu {

/// What a name does whose expansion is computed rather than written.
enum class Computed : uint8_t {
  No,
  Poisoned,
  PragmaOperator,
  Line,
  File,
  FileName,
  BaseFile,
  IncludeLevel,
  Counter,
  Date,
  Time,
  Timestamp,
  FloatEvalMethod,
  HasInclude,
  HasIncludeNext,
  HasBuiltin,
  HasAttribute,
  HasFeature,
  HasExtension,
  IsIdentifier,
  AlwaysFalseTest,
};

struct Macro {
  /// The Token::ParameterNumber of `__VA_OPT__`.
  static constexpr uint16_t VaOpt = UINT16_MAX;

  /// The bytes from the first token of the body to the end of the last.
  unsigned bodyLength() const {
    return Body.back().Loc.raw() - Body.front().Loc.raw() + Body.back().Length;
  }

  llvm::ArrayRef<Token> Body;
  llvm::ArrayRef<Identifier *> Parameters; ///< `...` is named __VA_ARGS__.
  SourceLocation NameLoc;
  Computed Kind = Computed::No;
  bool IsFunctionLike = false, IsVariadic = false;
  bool UsesParameters = false, HasPaste = false;
  bool IsExpanding = false; ///< Its name is then not expanded again.
};

/// What lies between the `(` that \p Tokens start with and its `)`, if it has one.
inline std::optional<llvm::ArrayRef<Token>> insideParens(llvm::ArrayRef<Token> Tokens) {
  for (size_t I = 0, Depth = 0; I != Tokens.size(); ++I)
    if ((Depth += Tokens[I].is(tok::l_paren) - Tokens[I].is(tok::r_paren)) == 0)
      return Tokens.slice(1, I - 1);
  return std::nullopt;
}

} // namespace sysu
