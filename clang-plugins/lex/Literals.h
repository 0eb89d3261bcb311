// The values of numeric constants, character constants and string literals.
// Each function reports what is wrong with its token, and then returns nothing.

#pragma once

#include "lex/Token.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallString.h"

#include <optional>

namespace sysu {

class DiagnosticEngine;
class SourceManager;

struct NumericValue {
  /// By suffix: none, `l`, `ll`, `f`, `f16`, `q`.
  enum Size : uint8_t { Plain, Long, LongLong, Float, Float16, Float128 };

  uint64_t Integer = 0;   ///< The value, unless IsFloating.
  llvm::StringRef Digits; ///< The spelling without its suffix.
  uint8_t Radix = 10;
  Size Suffix = Plain;
  bool IsFloating = false, IsUnsigned = false, IsImaginary = false;
};

std::optional<NumericValue> parseNumber(const Token &Tok, DiagnosticEngine &Diags);

/// The fast path: the value of a decimal constant of type `int` that has no suffix.
inline std::optional<uint32_t> parseSmallDecimal(const Token &Tok) {
  if (Tok.Length > 9 || (Tok.Text[0] == '0' && Tok.Length > 1))
    return std::nullopt;
  uint32_t Value = 0;
  for (char C : llvm::StringRef(Tok.Text, Tok.Length)) {
    if (C < '0' || C > '9')
      return std::nullopt;
    Value = Value * 10 + (C - '0');
  }
  return Value;
}

/// Rounds a floating constant to \p Format, and warns if it overflows or vanishes there.
llvm::APFloat floatingValue(const NumericValue &Number, const llvm::fltSemantics &Format,
                            SourceLocation Loc, DiagnosticEngine &Diags);

/// By prefix: none, `L`, `u8`, `u`, `U`.
enum class Encoding : uint8_t { Ordinary, Wide, UTF8, UTF16, UTF32 };

constexpr unsigned codeUnitSize(Encoding E) {
  return E == Encoding::Ordinary || E == Encoding::UTF8 ? 1 : E == Encoding::UTF16 ? 2 : 4;
}

struct CharValue {
  Encoding Kind;
  uint32_t Value; ///< The bits of its type: '\xff' is 0xffffffff where `char` is signed.
};

std::optional<CharValue> parseCharConstant(const Token &Tok, bool IsCharSigned,
                                           DiagnosticEngine &Diags);

struct StringValue {
  Encoding Kind = Encoding::Ordinary;
  llvm::SmallString<128> Bytes; ///< Little-endian code units, without the final null.

  size_t length() const { return Bytes.size() / codeUnitSize(Kind); }
};

/// Concatenates adjacent string literals.
std::optional<StringValue> parseString(llvm::ArrayRef<Token> Pieces, DiagnosticEngine &Diags);

/// Where byte \p Index of a narrow string is written, given where its pieces start.
SourceLocation locateStringByte(llvm::ArrayRef<SourceLocation> Pieces, unsigned Index,
                                const SourceManager &Sources);

} // namespace sysu
