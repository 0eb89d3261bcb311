// The kinds of token, and their names.

#pragma once

#include "llvm/ADT/StringRef.h"

#include <cstdint>

namespace sysu::tok {

enum Kind : uint8_t {
#define TOKEN(Name) Name,
#include "basic/Tokens.def"
  NumKinds
};

/// The name in a token dump: "l_paren", "int".
llvm::StringRef name(Kind K);
/// How a punctuator or a keyword is written; empty for other kinds.
llvm::StringRef spelling(Kind K);

constexpr bool isCharConstant(Kind K) { return K >= char_constant && K <= utf32_char_constant; }
constexpr bool isStringLiteral(Kind K) { return K >= string_literal && K <= utf32_string_literal; }
constexpr bool isLiteral(Kind K) { return K >= numeric_constant && K <= utf32_string_literal; }
constexpr bool isKeyword(Kind K) { return K > identifier; }
/// An identifier or a keyword.
constexpr bool isWord(Kind K) { return K >= identifier; }

} // namespace sysu::tok

namespace sysu {
using TokenKind = tok::Kind;
} // namespace sysu
