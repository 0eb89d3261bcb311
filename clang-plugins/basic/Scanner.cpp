// Finds the end and the kind of one preprocessing token (C17 6.4).

#include "basic/Scanner.h"

#include "basic/Characters.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

using namespace llvm;
using namespace sysu;

char32_t sysu::consumeUTF8(StringRef &Text) {
  const UTF8 *Next = Text.bytes_begin();
  UTF32 CodePoint;
  if (convertUTF8Sequence(&Next, Text.bytes_end(), &CodePoint, strictConversion) != conversionOK)
    return 0;
  Text = Text.drop_front(Next - Text.bytes_begin());
  return CodePoint;
}

std::string sysu::codePointName(char32_t C) {
  return "U+" + utohexstr(C, /*LowerCase=*/false, C > 0xFFFF ? 0 : 4);
}

void sysu::appendUTF8(char32_t CodePoint, SmallVectorImpl<char> &Out) {
  char Bytes[UNI_MAX_UTF8_BYTES_PER_CODE_POINT];
  if (char *End = Bytes; ConvertCodePointToUTF8(CodePoint, End))
    Out.append(Bytes, End);
}

SmallString<64> sysu::decodeUniversalNames(StringRef Word) {
  SmallString<64> Decoded;
  for (size_t I = 0; I != Word.size();) {
    if (Word[I] != '\\') {
      Decoded += Word[I++];
      continue;
    }
    StringRef Digits = Word.substr(I + 2, Word[I + 1] == 'u' ? 4 : 8);
    uint32_t CodePoint = 0;
    to_integer(Digits, CodePoint, 16);
    appendUTF8(CodePoint, Decoded);
    I += 2 + Digits.size();
  }
  return Decoded;
}

bool sysu::isUnicodeSpace(char32_t C) {
  return C == 0x85 || C == 0xA0 || C == 0x1680 || C == 0x180E || (C >= 0x2000 && C <= 0x200A) ||
         C == 0x2028 || C == 0x2029 || C == 0x202F || C == 0x205F || C == 0x3000;
}

char sysu::asciiLookalike(char32_t C) {
  // U+FF01 to U+FF5E are ASCII again, at full width.
  if (C >= 0xFF01 && C <= 0xFF5E) {
    char Narrow = static_cast<char>(C - 0xFF01 + '!');
    return isWordChar(Narrow) ? 0 : Narrow;
  }
  static constexpr std::pair<char32_t, char> Others[] = {
      {0x037E, ';'}, {0x2013, '-'}, {0x2014, '-'}, {0x2018, '\''}, {0x2019, '\''},
      {0x201C, '"'}, {0x201D, '"'}, {0x2212, '-'}, {0x3001, ','},  {0x3002, '.'},
      {0x300A, '<'}, {0x300B, '>'}, {0x3010, '['}, {0x3011, ']'}};
  for (auto [Wide, Narrow] : Others)
    if (C == Wide)
      return Narrow;
  return 0;
}

/// Whether an identifier may hold \p C: the ranges of C17 D.1, less disguised punctuation.
static bool isIdentifierCodePoint(char32_t C) {
  static constexpr std::pair<char32_t, char32_t> Ranges[] = {
      {0xA8, 0xA8},     {0xAA, 0xAA},      {0xAD, 0xAD},     {0xAF, 0xAF},     {0xB2, 0xB5},
      {0xB7, 0xBA},     {0xBC, 0xBE},      {0xC0, 0xD6},     {0xD8, 0xF6},     {0xF8, 0x1FFF},
      {0x200B, 0x200D}, {0x202A, 0x202E},  {0x203F, 0x2040}, {0x2054, 0x2054}, {0x2060, 0x218F},
      {0x2460, 0x24FF}, {0x2776, 0x2793},  {0x2C00, 0x2DFF}, {0x2E80, 0x2FFF}, {0x3004, 0x3007},
      {0x3021, 0x302F}, {0x3031, 0xD7FF},  {0xF900, 0xFD3D}, {0xFD40, 0xFDCF}, {0xFDF0, 0xFE44},
      {0xFE47, 0xFFFD}, {0x10000, 0xEFFFD}};
  return any_of(Ranges, [C](auto Range) { return C >= Range.first && C <= Range.second; }) &&
         !isUnicodeSpace(C) && !asciiLookalike(C);
}

SourceChar Scanner::trigraphAt(const char *P) const {
  if (Trigraphs && P[0] == '?' && P[1] == '?')
    if (size_t Index = StringRef("=(/)'<!>-").find(P[2]); Index != StringRef::npos)
      return {"#[\\]^{|}~"[Index], P + 3};
  return {*P, P + 1};
}

const char *Scanner::skipSplices(const char *P) const {
  for (;;) {
    auto [C, Next] = trigraphAt(P);
    if (C != '\\')
      return P;
    // Blanks before the newline cannot be seen in an editor, so they are forgiven.
    while (isBlank(*Next))
      ++Next;
    if (!isNewline(*Next))
      return P;
    P = Next + (isNewline(Next[1]) && Next[1] != Next[0] ? 2 : 1);
  }
}

SourceChar Scanner::unusualCharAt(const char *P) const { return trigraphAt(skipSplices(P)); }

std::string Scanner::clean(StringRef Text) const {
  std::string Clean;
  for (SourceChar C = charAt(Text.begin()); C.Next <= Text.end(); C = charAt(C.Next)) {
    Clean += C.Value;
    if (C.Next == Text.end())
      break;
  }
  return Clean;
}

namespace {

/// The scan of one token.
class TokenScan {
public:
  TokenScan(const Scanner &Text, const char *Start) : Text(Text), Cur(Start) {}

  ScannedToken run() {
    tok::Kind Kind = token();
    return {Cur, Kind, IsUnclean, HasUniversal};
  }

private:
  char peek() const { return Text.charAt(Cur).Value; }
  char peekSecond() const { return Text.charAt(Text.charAt(Cur).Next).Value; }
  bool atEnd() const { return Text.charAt(Cur).Next > Text.Limit; }

  char take() {
    auto [C, Next] = Text.charAt(Cur);
    IsUnclean |= Next != Cur + 1;
    Cur = Next;
    return C;
  }
  bool accept(char C) { return peek() == C && take(); }
  bool accept(char First, char Second) {
    return peek() == First && peekSecond() == Second && take() && take();
  }

  tok::Kind token();
  tok::Kind punctuator(char First);
  tok::Kind number();
  tok::Kind quoted(char Quote, tok::Kind Kind);
  tok::Kind prefixed(tok::Kind Char, tok::Kind String);
  tok::Kind word();
  bool acceptExtendedChar();

  const Scanner &Text;
  const char *Cur;
  bool IsUnclean = false, HasUniversal = false;
};

} // namespace

tok::Kind TokenScan::token() {
  char First = peek();
  if (isDigit(First) || (First == '.' && isDigit(peekSecond())))
    return number();
  if ((First == '\\' || isNonASCII(First)) && acceptExtendedChar())
    return word();
  if (atEnd())
    return tok::eof;

  take();
  if (First == '"' || First == '\'')
    return quoted(First, First == '"' ? tok::string_literal : tok::char_constant);
  if (!isWordChar(First) && First != '$')
    return punctuator(First);
  if (First == 'L')
    return prefixed(tok::wide_char_constant, tok::wide_string_literal);
  if (First == 'U' && Text.UnicodeLiterals)
    return prefixed(tok::utf32_char_constant, tok::utf32_string_literal);
  if (First == 'u' && Text.UnicodeLiterals)
    return accept('8', '"') ? quoted('"', tok::utf8_string_literal)
                            : prefixed(tok::utf16_char_constant, tok::utf16_string_literal);
  return word();
}

tok::Kind TokenScan::punctuator(char First) {
  using namespace tok;
  // clang-format off
  switch (First) {
  case '(': return l_paren;
  case ')': return r_paren;
  case '[': return l_square;
  case ']': return r_square;
  case '{': return l_brace;
  case '}': return r_brace;
  case ',': return comma;
  case ';': return semi;
  case '?': return question;
  case '~': return tilde;
  case '.': return accept('.', '.') ? ellipsis : period;
  case '#': return accept('#') ? hashhash : hash;
  case '!': return accept('=') ? exclaimequal : exclaim;
  case '*': return accept('=') ? starequal : star;
  case '/': return accept('=') ? slashequal : slash;
  case '=': return accept('=') ? equalequal : tok::equal;
  case '^': return accept('=') ? caretequal : caret;
  case '&': return accept('&') ? ampamp : accept('=') ? ampequal : amp;
  case '|': return accept('|') ? pipepipe : accept('=') ? pipeequal : tok::pipe;
  case '+': return accept('+') ? plusplus : accept('=') ? plusequal : plus;
  case ':': return accept('>') ? r_square : accept(':') ? coloncolon : colon;
  case '-': return accept('>') ? arrow : accept('-') ? minusminus
                 : accept('=') ? minusequal : minus;
  case '%': return accept(':') ? (accept('%', ':') ? hashhash : hash)
                 : accept('>') ? r_brace : accept('=') ? percentequal : percent;
  case '<': return accept('<') ? (accept('=') ? lesslessequal : lessless)
                 : accept('=') ? lessequal : accept(':') ? l_square : accept('%') ? l_brace : less;
  case '>': return accept('>') ? (accept('=') ? greatergreaterequal : greatergreater)
                 : accept('=') ? greaterequal : greater;
  }
  // clang-format on

  // A stray character is one token, however many bytes it has.
  if (StringRef Rest(Cur - 1, Text.Limit - Cur + 1); consumeUTF8(Rest))
    Cur = Rest.data();
  return unknown;
}

// pp-number: (digit | . digit) (word-char | . | (e | E | p | P) sign)*
tok::Kind TokenScan::number() {
  for (char Last = take();;) {
    char C = peek();
    bool IsSign = (C == '+' || C == '-') && (toLower(Last) == 'e' || toLower(Last) == 'p');
    if (isWordChar(C) || C == '.' || IsSign)
      Last = take();
    else if ((C == '\\' || isNonASCII(C)) && acceptExtendedChar())
      Last = 0;
    else
      return tok::numeric_constant;
  }
}

/// The rest of a literal. One that is unclosed, or '', is a tok::unknown.
tok::Kind TokenScan::quoted(char Quote, tok::Kind Kind) {
  if (Quote == '\'' && accept('\''))
    return tok::unknown;
  for (bool IsEscaped = false;;) {
    if (!IsEscaped)
      Cur = findAny<'"', '\'', '\\', '?', '\n', '\r'>(Cur, Text.Limit);
    if (isNewline(peek()) || atEnd())
      return tok::unknown;
    char C = take();
    if (C == Quote && !IsEscaped)
      return Kind;
    IsEscaped = C == '\\' && !IsEscaped;
  }
}

tok::Kind TokenScan::prefixed(tok::Kind Char, tok::Kind String) {
  return accept('\'') ? quoted('\'', Char) : accept('"') ? quoted('"', String) : word();
}

tok::Kind TokenScan::word() {
  do {
    while (isWordChar(peek()))
      take();
  } while (accept('$') || acceptExtendedChar());
  return tok::identifier;
}

/// Takes an identifier's character that is written in UTF-8 or as a universal character name.
bool TokenScan::acceptExtendedChar() {
  if (isNonASCII(peek())) {
    const char *Start = Text.skipSplices(Cur);
    StringRef Rest(Start, Text.Limit - Start);
    if (!isIdentifierCodePoint(consumeUTF8(Rest)))
      return false;
    IsUnclean |= Start != Cur;
    Cur = Rest.data();
    return true;
  }

  TokenScan Ahead = *this;
  unsigned Digits = Ahead.accept('\\', 'u') ? 4 : Ahead.accept('\\', 'U') ? 8 : 0;
  char32_t CodePoint = 0;
  for (; Digits && isHexDigit(Ahead.peek()); --Digits)
    CodePoint = CodePoint * 16 + hexDigitValue(Ahead.take());
  if (Digits || !CodePoint || !isIdentifierCodePoint(CodePoint))
    return false;
  Cur = Ahead.Cur;
  IsUnclean = Ahead.IsUnclean;
  return HasUniversal = true;
}

ScannedToken Scanner::scan(const char *Start) const { return TokenScan(*this, Start).run(); }

StringRef sysu::wideEncodingOf(StringRef Text) {
  if (Text.starts_with({"\xFF\xFE\0\0", 4}) || Text.starts_with({"\0\0\xFE\xFF", 4}))
    return "UTF-32";
  // Without a byte-order mark, every other byte of ASCII text is null.
  bool Alternates =
      Text.size() >= 4 && !Text[0] != !Text[1] && !Text[0] == !Text[2] && !Text[1] == !Text[3];
  return Alternates || hasUTF16ByteOrderMark({Text.data(), Text.size()}) ? "UTF-16" : "";
}
