// Character constants and string literals (C17 6.4.4.4 and 6.4.5). Narrow text is UTF-8, but
// bytes in another encoding, such as GBK, pass through unchanged.

#include "basic/Characters.h"
#include "basic/Scanner.h"
#include "basic/SourceManager.h"
#include "lex/LexDiagnostics.h"
#include "lex/Literals.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace sysu;

static Encoding encodingOf(StringRef Literal) {
  switch (Literal.front()) {
  case 'L':
    return Encoding::Wide;
  case 'U':
    return Encoding::UTF32;
  case 'u':
    return Literal[1] == '8' ? Encoding::UTF8 : Encoding::UTF16;
  default:
    return Encoding::Ordinary;
  }
}

namespace {

/// One character between the quotes.
struct Element {
  uint32_t Value;
  bool IsCodePoint; ///< To be encoded; otherwise already a code unit.
};

/// Reads the characters and escape sequences of one literal.
class LiteralReader {
public:
  /// With no \p Diags, nothing is reported.
  LiteralReader(StringRef Literal, SourceLocation Loc, unsigned UnitSize, DiagnosticEngine *Diags)
      : Literal(Literal), Rest(Literal.drop_back().substr(Literal.find(Literal.back()) + 1)),
        Loc(Loc), UnitSize(UnitSize), Diags(Diags) {}

  bool atEnd() const { return Rest.empty(); }
  bool hasFailed() const { return HasFailed; }
  unsigned offset() const { return Rest.data() - Literal.data(); }

  /// Takes the characters that are their own single byte.
  StringRef takePlain() {
    size_t Count = 0;
    while (Count != Rest.size() && Rest[Count] != '\\' && !isNonASCII(Rest[Count]))
      ++Count;
    return take(Count);
  }
  Element next();

private:
  StringRef take(size_t Count) {
    StringRef Taken = Rest.take_front(Count);
    Rest = Rest.substr(Count);
    return Taken;
  }
  uint32_t numericEscape(unsigned Radix, size_t MaxDigits);
  uint32_t universalName(size_t Digits);
  template <typename... Arguments> void report(const DiagnosticInfo &Info, Arguments... Args) {
    HasFailed |= Info.Level == Severity::Error;
    if (Diags)
      (void)(Diags->report(Diags->sources().advance(Loc, ElementOffset), Info) << ... << Args);
  }

  StringRef Literal, Rest;
  SourceLocation Loc;
  unsigned UnitSize, ElementOffset = 0;
  DiagnosticEngine *Diags;
  bool HasFailed = false, SawBadEncoding = false;
};

} // namespace

Element LiteralReader::next() {
  ElementOffset = offset();
  if (isNonASCII(Rest.front())) {
    if (char32_t CodePoint = consumeUTF8(Rest))
      return {CodePoint, true};
    if (!std::exchange(SawBadEncoding, true))
      report(Literal.front() == Literal.back() && UnitSize == 1 ? diag::warn_literal_bad_encoding
                                                                : diag::err_literal_bad_encoding,
             Literal.back() == '"');
  }
  if (Rest.size() == 1 || !Rest.consume_front("\\"))
    return {take(1).bytes().begin()[0], false};

  char C = Rest.front();
  if (C >= '0' && C <= '7')
    return {numericEscape(8, 3), false};
  take(1);
  if (C == 'x')
    return {numericEscape(16, StringRef::npos), false};
  if (C == 'u' || C == 'U')
    return {universalName(C == 'u' ? 4 : 8), true};
  if (size_t Index = StringRef("abefnrtvE").find(C); Index != StringRef::npos)
    C = "\a\b\033\f\n\r\t\v\033"[Index];
  else if (!StringRef("\\'\"?").contains(C))
    report(diag::warn_literal_unknown_escape, C);
  return {static_cast<uint8_t>(C), false};
}

uint32_t LiteralReader::numericEscape(unsigned Radix, size_t MaxDigits) {
  auto IsDigit = [Radix](char C) { return hexDigitValue(C) < Radix; };
  StringRef Digits = take(Rest.take_front(MaxDigits).take_while(IsDigit).size());
  uint64_t Value = 0;
  if (Digits.empty())
    report(diag::err_literal_escape_without_digits, 'x');
  else if (!to_integer(Digits, Value, Radix) || Value >> (UnitSize * 8))
    report(diag::err_literal_escape_out_of_range, Radix == 16);
  return Value;
}

uint32_t LiteralReader::universalName(size_t Count) {
  StringRef Digits = take(Rest.take_front(Count).take_while(isHexDigit).size());
  uint32_t Value = 0;
  if (Digits.empty())
    report(diag::err_literal_escape_without_digits, Count == 4 ? 'u' : 'U');
  else if (Digits.size() != Count || !to_integer(Digits, Value, 16))
    report(diag::err_literal_incomplete_universal);
  else if (Value > 0x10FFFF || (Value >= 0xD800 && Value <= 0xDFFF))
    report(diag::err_literal_invalid_universal);
  else if (Value < 0xA0 && Value != '$' && Value != '@' && Value != '`')
    report(diag::err_literal_basic_universal);
  else
    return Value;
  return '?';
}

static void encode(Element E, unsigned UnitSize, SmallVectorImpl<char> &Bytes) {
  if (E.IsCodePoint && UnitSize == 1)
    return appendUTF8(E.Value, Bytes);
  if (E.IsCodePoint && UnitSize == 2 && E.Value > 0xFFFF) {
    encode({0xD800 + ((E.Value - 0x10000) >> 10), false}, UnitSize, Bytes);
    E.Value = 0xDC00 + (E.Value & 0x3FF);
  }
  for (unsigned Byte = 0; Byte != UnitSize; ++Byte)
    Bytes.push_back(static_cast<char>(E.Value >> (8 * Byte)));
}

std::optional<CharValue> sysu::parseCharConstant(const Token &Tok, bool IsCharSigned,
                                                 DiagnosticEngine &Diags) {
  CharValue Char{encodingOf(Tok.spelling()), 0};
  unsigned UnitSize = codeUnitSize(Char.Kind), Count = 0;
  uint32_t LargestCodePoint = UnitSize == 1 ? 0x7F : UnitSize == 2 ? 0xFFFF : 0x10FFFF;

  LiteralReader Reader(Tok.spelling(), Tok.Loc, UnitSize, &Diags);
  for (; !Reader.atEnd(); ++Count) {
    Element E = Reader.next();
    if (E.IsCodePoint && E.Value > LargestCodePoint) {
      Diags.report(Tok.Loc, diag::err_literal_character_too_large);
      return std::nullopt;
    }
    Char.Value = Char.Value << 8 | E.Value;
  }
  if (Reader.hasFailed())
    return std::nullopt;

  if (Count > 1 && Char.Kind != Encoding::Ordinary) {
    Diags.report(Tok.Loc, diag::err_literal_wide_multichar) << (Char.Kind == Encoding::Wide);
    return std::nullopt;
  }
  if (Count > 1 && Count != 4) // Four characters are an idiom for tags.
    Diags.report(Tok.Loc,
                 Count > 4 ? diag::warn_literal_character_too_long : diag::warn_literal_multichar);
  if (Count == 1 && Char.Kind == Encoding::Ordinary && IsCharSigned)
    Char.Value = static_cast<int8_t>(Char.Value);
  return Char;
}

std::optional<StringValue> sysu::parseString(ArrayRef<Token> Pieces, DiagnosticEngine &Diags) {
  StringValue String;
  for (const Token &Piece : Pieces) {
    Encoding Kind = encodingOf(Piece.spelling());
    if (String.Kind == Encoding::Ordinary) {
      String.Kind = Kind;
    } else if (Kind != Encoding::Ordinary && Kind != String.Kind) {
      Diags.report(Piece.Loc, diag::err_literal_mixed_strings);
      return std::nullopt;
    }
  }

  unsigned UnitSize = codeUnitSize(String.Kind);
  for (const Token &Piece : Pieces) {
    LiteralReader Reader(Piece.spelling(), Piece.Loc, UnitSize, &Diags);
    while (!Reader.atEnd()) {
      if (UnitSize == 1)
        String.Bytes += Reader.takePlain();
      if (!Reader.atEnd())
        encode(Reader.next(), UnitSize, String.Bytes);
    }
    if (Reader.hasFailed())
      return std::nullopt;
  }
  return String;
}

SourceLocation sysu::locateStringByte(ArrayRef<SourceLocation> Pieces, unsigned Index,
                                      const SourceManager &Sources) {
  SmallString<128> Bytes;
  for (SourceLocation Piece : Pieces) {
    SourceLocation Spelling = Sources.spellingLoc(Piece);
    if (!SourceManager::hasText(Spelling))
      break;
    StringRef Written(Sources.characters(Spelling), Sources.tokenLength(Spelling));
    if (!Written.ends_with("\"") || Written.contains('\n'))
      return Piece;
    for (LiteralReader Reader(Written, Piece, 1, nullptr); !Reader.atEnd();) {
      unsigned Offset = Reader.offset();
      encode(Reader.next(), 1, Bytes);
      if (Bytes.size() > Index)
        return Sources.advance(Piece, Offset);
    }
  }
  return Pieces.front();
}
