// White space, comments, and the quick way through the commonest tokens. The grammar of tokens
// itself is in basic/Scanner.cpp.

#include "lex/Lexer.h"

#include "basic/Characters.h"
#include "lex/LexDiagnostics.h"

#include "llvm/ADT/StringExtras.h"

#include <string_view>

using namespace llvm;
using namespace sysu;

Lexer::Lexer(StringRef Source, SourceLocation Loc, LexerContext &Context)
    : Cur(Source.begin()), Start(Source.begin()),
      Text{Source.end(), Context.Lang.hasTrigraphs(), Context.Lang.atLeast(Standard::C11)},
      StartLoc(Loc), Context(&Context) {}

void Lexer::checkEncoding() {
  StringRef Source(Start, Text.Limit - Start);
  if (Source.starts_with("\xEF\xBB\xBF")) {
    Cur += 3;
    return;
  }
  if (StringRef Encoding = wideEncodingOf(Source); !Encoding.empty()) {
    Context->Diags.report(StartLoc, diag::fatal_lex_wide_encoding) << Encoding;
    Cur = Text.Limit;
  }
}

/// Gives the newline that ends the comment.
const char *Lexer::skipLineComment(const char *P) const {
  for (;;) {
    P = findAny<'\n', '\r', '\\', '?'>(P, Text.Limit);
    if (P == Text.Limit || isNewline(*P))
      return P;
    P = std::max(Text.skipSplices(P), P + 1);
  }
}

const char *Lexer::skipBlockComment(const char *Open, const char *Body, bool Quiet) const {
  // Slashes are rarer in comments than stars are.
  for (const char *P = Body; (P = findAny<'/'>(P, Text.Limit)) != Text.Limit; ++P) {
    const char *Before = P - 1;
    if (isNewline(*Before)) {
      // A line splice may part the star from the slash.
      while (Before > Body && StringRef("\n\r\t\f\v \\?/").contains(*Before) &&
             (*Before != '/' || Before[-1] == '?'))
        --Before;
      if (Text.skipSplices(Before + 1) != P)
        continue;
    }
    if (*Before == '*' && Before >= Body)
      return P + 1;
  }
  if (!Quiet)
    Context->Diags.report(locationOf(Open), diag::err_lex_unterminated_comment);
  return Text.Limit;
}

/// Gives \p P itself if no comment starts there.
const char *Lexer::skipComment(const char *P, bool Quiet) const {
  auto [Second, Body] = Text.charAt(P + 1);
  return Second == '*'   ? skipBlockComment(P, Body, Quiet)
         : Second == '/' ? skipLineComment(Body)
                         : P;
}

/// Skips a null character, a Unicode space, or line splices before white space.
const char *Lexer::skipUnusualSpace(const char *P, uint8_t &Flags, bool Quiet) const {
  if (const char *After = Text.skipSplices(P); After != P) {
    // A splice that a token follows is part of that token.
    bool IsSpace = isBlank(*After) || isNewline(*After) || !*After ||
                   (*After == '/' && skipComment(After, /*Quiet=*/true) != After);
    return IsSpace ? After : P;
  }

  StringRef Rest(P, Text.Limit - P);
  if (Rest.empty())
    return P;
  char32_t C = consumeUTF8(Rest);
  if (*P && !isUnicodeSpace(C))
    return P;
  if (!Quiet && C)
    Context->Diags.report(locationOf(P), diag::warn_lex_unicode_space)
        << (C == 0x3000) << codePointName(C);
  else if (!Quiet)
    Context->Diags.report(locationOf(P), diag::warn_lex_null_character);
  Flags |= Token::LeadingSpace;
  return Rest.data();
}

/// Gives the start of the next token, the end of the text, or the newline that ends a directive.
LLVM_ATTRIBUTE_ALWAYS_INLINE const char *Lexer::skipWhiteSpace(const char *P, uint8_t &Flags,
                                                               bool &SawNewline, bool Quiet) const {
  for (;;) {
    char C = *P;
    if (C > ' ' && C != '/' && C != '\\' && C != '?' && !isNonASCII(C)) [[likely]]
      return P;

    if (isBlank(C)) {
      do
        ++P;
      while (*P == ' ' || *P == '\t');
      Flags |= Token::LeadingSpace;
    } else if (isNewline(C)) {
      if (InDirective)
        return P;
      ++P;
      Flags = Token::StartOfLine;
      SawNewline = true;
    } else {
      const char *After = C == '/' ? skipComment(P, Quiet) : skipUnusualSpace(P, Flags, Quiet);
      if (After == P)
        return P;
      if (C == '/')
        Flags |= Token::LeadingSpace;
      P = After;
    }
  }
}

/// The punctuators that no other token starts with.
static constexpr auto LonePunctuators = [] {
  std::array<tok::Kind, 256> Kinds{};
#define PUNCTUATOR(Kind, Spelling)                                                                 \
  if (std::string_view("()[]{},;~").find(Spelling[0]) != std::string_view::npos)                   \
    Kinds[Spelling[0]] = tok::Kind;
#include "basic/Tokens.def"
  return Kinds;
}();

void Lexer::lex(Token &Result, uint8_t Flags) {
  bool IsFirst = AtLineStart;
  const char *P = skipWhiteSpace(Cur, Flags, IsFirst, /*Quiet=*/false);
  Result.Loc = locationOf(P);
  Result.Flags = Flags;
  Result.ParameterNumber = 0;
  FirstOnLine = IsFirst ? Result.Loc : SourceLocation();
  AtLineStart = false;

  if (tok::Kind Kind = LonePunctuators[static_cast<uint8_t>(*P)]) {
    Cur = P + 1;
    return Result.setSpelling(Kind, {P, 1});
  }
  if (isWordChar(*P)) {
    // Plain words and numbers, unless the next character could make them something else.
    const char *End = skipWordChars(P + 1, Text.Limit);
    char Next = *End;
    Cur = End;
    if (!is_contained({'\\', '?', '"', '\'', '$'}, Next) && !isNonASCII(Next)) {
      StringRef Spelling(P, End - P);
      if (!isDigit(*P))
        return Result.setIdentifier(Context->Names.get(Spelling));
      if (Next != '.' && Next != '+' && Next != '-')
        return Result.setSpelling(tok::numeric_constant, Spelling);
    }
  }
  lexGeneral(Result, P);
}

void Lexer::lexGeneral(Token &Result, const char *P) {
  if (P == Text.Limit || isNewline(*P)) {
    Result.setSpelling(InDirective ? tok::eod : tok::eof, "");
    return endDirective(P);
  }

  ScannedToken Scanned = Text.scan(P);
  Cur = Scanned.End;
  StringRef Spelling(P, Cur - P);
  if (Scanned.IsUnclean)
    Spelling = StringRef(Text.clean(Spelling)).copy(Context->Spellings);
  Result.set(Token::Unclean, Scanned.IsUnclean || Scanned.HasUniversal);

  if (Scanned.Kind != tok::identifier)
    Result.setSpelling(Scanned.Kind, Spelling);
  else if (Scanned.HasUniversal)
    Result.setIdentifier(Context->Names.get(decodeUniversalNames(Spelling)));
  else
    Result.setIdentifier(Context->Names.get(Spelling));
}

/// Steps over the newline at \p P.
void Lexer::endDirective(const char *P) {
  Cur = P == Text.Limit ? P : P + (P[0] == '\r' && P[1] == '\n' ? 2 : 1);
  InDirective = false;
  AtLineStart = true;
}

void Lexer::lexHeaderName(Token &Result) {
  lex(Result);
  if (!Result.spelling().starts_with("<"))
    return;
  const char *Open = Start + (Result.Loc.raw() - StartLoc.raw());
  SourceChar C = Text.charAt(Open);
  while (C.Value && C.Value != '>' && !isNewline(C.Value))
    C = Text.charAt(C.Next);
  if (C.Value != '>')
    return;
  Cur = C.Next;
  StringRef Written(Open, Cur - Open);
  Result.setSpelling(tok::header_name, StringRef(Text.clean(Written)).copy(Context->Spellings));
}

bool Lexer::isLeftParenNext() const {
  uint8_t Flags = 0;
  bool SawNewline = false;
  return *Cur == '(' ||
         Text.charAt(skipWhiteSpace(Cur, Flags, SawNewline, /*Quiet=*/true)).Value == '(';
}

/// Gives the newline that ends the line, looking only at what could hide one.
const char *Lexer::skipLine(const char *P) const {
  for (;;) {
    P = findAny<'\n', '\r', '/', '"', '\'', '\\', '?'>(P, Text.Limit);
    if (P == Text.Limit || isNewline(*P))
      return P;
    const char *After = *P == '/'                 ? skipComment(P, /*Quiet=*/false)
                        : *P == '"' || *P == '\'' ? Text.scan(P).End
                                                  : Text.skipSplices(P);
    P = std::max(After, P + 1);
  }
}

void Lexer::skipDirective() {
  if (InDirective)
    endDirective(skipLine(Cur));
}

std::string Lexer::readDirectiveText() {
  const char *End = skipLineComment(Cur);
  std::string Message = Text.clean({Cur, static_cast<size_t>(End - Cur)});
  endDirective(End);
  return StringRef(Message).trim().str();
}

bool Lexer::skipToDirective() {
  skipDirective();
  for (const char *P = Cur;; P = skipLine(P)) {
    uint8_t Flags = 0;
    bool SawNewline = false;
    Cur = P = skipWhiteSpace(P, Flags, SawNewline, /*Quiet=*/true);
    if (P == Text.Limit)
      return false;
    if (char C = Text.charAt(P).Value; C != '#' && C != '%')
      continue;
    if (ScannedToken First = Text.scan(P); First.Kind == tok::hash) {
      Cur = First.End;
      AtLineStart = false;
      return InDirective = true;
    }
  }
}

SourceLocation Lexer::endLocation() const {
  StringRef Source(Start, Text.Limit - Start);
  for (StringRef Newline : {"\r\n", "\n\r", "\n", "\r"})
    if (Source.consume_back(Newline))
      break;
  return locationOf(Source.end());
}
