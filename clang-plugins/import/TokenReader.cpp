// Reads the records that pp/TokenDump.cpp describes. Each spelling is checked against its kind, so
// a dump from a learner's own lexer fails here, at the faulty record, and not later in the parser.
// Any blanks may stand where Clang has a tab or a space.

#include "import/TokenReader.h"

#include "basic/Characters.h"
#include "basic/Scanner.h"
#include "basic/SourceManager.h"
#include "lex/LexDiagnostics.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

#define SYSU_DIAGNOSTICS "import/TokenDiagnostics.def"
#include "basic/DeclareDiagnostics.h"

using namespace llvm;
using namespace sysu;

namespace {

class TokenReader final : public TokenSource {
public:
  TokenReader(FileID Dump, SourceManager &Sources, IdentifierTable &Names, DiagnosticEngine &Diags);
  void next(Token &Result) override;

private:
  bool skipToRecord();
  bool readRecord(Token &Tok);
  bool readSpelling(tok::Kind Kind, Token &Tok);
  bool classify(StringRef Spelling, tok::Kind Kind, Token &Tok);
  bool readFlags(Token &Tok);
  bool readLocation(Token &Tok);
  SourceLocation place(StringRef Text, unsigned TokenLength);

  StringRef restOfLine() const {
    return Rest.take_front(findAny<'\n', '\r'>(Rest.begin(), Rest.end()) - Rest.begin());
  }
  bool consume(StringRef Text) {
    Rest = Rest.drop_while(isBlank);
    return Rest.consume_front(Text);
  }
  DiagnosticBuilder report(const DiagnosticInfo &Info) {
    return Diags.report(Sources.location(Dump, Rest.data() - Sources.text(Dump).data()), Info);
  }
  bool expected(StringRef What) {
    report(diag::fatal_tokens_expected) << What;
    return false;
  }

  FileID Dump;
  SourceManager &Sources;
  IdentifierTable &Names;
  DiagnosticEngine &Diags;
  StringRef Rest;
  StringMap<tok::Kind> KindsByName;
  std::optional<Token> End;
  StringRef LastUseText; ///< All the tokens of one macro use name the same place.
  SourceLocation LastUse;
};

} // namespace

/// Splits "file:line:column". The file's name may hold colons of its own.
static std::optional<LocationDetails> parsePlace(StringRef Text) {
  auto [Front, Column] = Text.rsplit(':');
  auto [File, Line] = Front.rsplit(':');
  LocationDetails Place{File};
  if (!to_integer(Line, Place.Line, 10) || !to_integer(Column, Place.Column, 10))
    return std::nullopt;
  return Place;
}

TokenReader::TokenReader(FileID Dump, SourceManager &Sources, IdentifierTable &Names,
                         DiagnosticEngine &Diags)
    : Dump(Dump), Sources(Sources), Names(Names), Diags(Diags), Rest(Sources.text(Dump)) {
  for (unsigned Kind = 0; Kind != tok::NumKinds; ++Kind)
    KindsByName[tok::name(static_cast<tok::Kind>(Kind))] = static_cast<tok::Kind>(Kind);
  if (StringRef Encoding = wideEncodingOf(Rest); !Encoding.empty())
    report(diag::fatal_lex_wide_encoding) << Encoding;
  Rest.consume_front("\xEF\xBB\xBF");

  // The last record, eof, stands in the main file.
  if (size_t Last = Rest.rfind("Loc=<"); Last != StringRef::npos)
    if (auto Place = parsePlace(Rest.substr(Last + 5).rsplit('>').first))
      Sources.setMainFile(Sources.addFile(Place->File, ""));
}

void TokenReader::next(Token &Result) {
  if (!End && !Diags.hasFatalError()) {
    if (!skipToRecord()) {
      report(diag::fatal_tokens_truncated);
    } else if (readRecord(Result)) {
      if (Result.isNot(tok::eof))
        return;
      End = Result;
      if (skipToRecord())
        report(diag::fatal_tokens_after_end);
    }
  }
  Result = End.value_or(Token());
  Result.Kind = tok::eof;
}

/// Clang writes its dump to standard error, so its warnings may stand between the records.
static bool isPartOfWarning(StringRef Line) {
  return Line.contains("warning: ") || Line.contains("note: ") ||
         Line.starts_with("In file included from ") ||
         Line.drop_while(isDigit).ltrim().starts_with("|") ||
         (Line.contains(" warning") && Line.ends_with(" generated."));
}

/// False at the end of the dump.
bool TokenReader::skipToRecord() {
  for (;;) {
    Rest = Rest.drop_while(isSpace);
    if (Rest.empty())
      return false;
    if (StringRef AfterKind = Rest.drop_while(isWordChar);
        !isDigit(Rest.front()) && AfterKind.drop_while(isBlank).starts_with("'"))
      return true;
    StringRef Line = restOfLine();
    if (!isPartOfWarning(Line))
      return true;
    Rest = Rest.drop_front(Line.size());
  }
}

// record: kind ' spelling ' flags Loc=< place [<Spelling= place >] >
bool TokenReader::readRecord(Token &Tok) {
  StringRef Name = Rest.take_while(isWordChar);
  auto Kind = KindsByName.find(Name);
  if (Kind == KindsByName.end() || Kind->second == tok::eod || Kind->second == tok::header_name) {
    if (restOfLine().contains("error: "))
      report(diag::fatal_tokens_clang_failed);
    else if (Name.empty())
      expected("the kind of a token");
    else
      report(diag::fatal_tokens_unknown_kind) << Name;
    return false;
  }
  Rest = Rest.drop_front(Name.size());
  Tok = Token();
  return readSpelling(Kind->second, Tok) && readFlags(Tok) && readLocation(Tok);
}

bool TokenReader::readSpelling(tok::Kind Kind, Token &Tok) {
  if (!consume("'"))
    return expected("the token's spelling, in single quotes");

  size_t Length = restOfLine().find(Kind == tok::unknown ? "'\t" : "'");
  if (tok::isCharConstant(Kind) || tok::isStringLiteral(Kind))
    Length = Scanner{Rest.end()}.scan(Rest.begin()).End - Rest.begin();
  if (!Rest.substr(Length).starts_with("'"))
    return expected("a single quote after the token's spelling");

  StringRef Spelling = Rest.take_front(Length);
  if (!classify(Spelling, Kind, Tok)) {
    report(diag::fatal_tokens_wrong_kind) << Spelling << tok::name(Kind);
    return false;
  }
  Rest = Rest.drop_front(Length + 1);
  return true;
}

/// Fills in \p Tok, if \p Spelling is a token of that kind.
bool TokenReader::classify(StringRef Spelling, tok::Kind Kind, Token &Tok) {
  SmallString<64> Text(Spelling);
  const char *Start = Text.c_str();
  ScannedToken Scanned = Scanner{Text.end()}.scan(Start);
  if (!tok::isWord(Kind)) {
    Tok.setSpelling(Kind, Spelling);
    return Kind == tok::unknown ? !Spelling.empty()
                                : Scanned.Kind == Kind && Scanned.End == Text.end();
  }
  if (Scanned.Kind != tok::identifier || Scanned.End != Text.end())
    return false;

  Tok.setIdentifier(Names.get(Scanned.HasUniversal ? decodeUniversalNames(Text) : Text));
  // Whether these words are keywords depends on the dialect, which only the dump knows.
  auto IsOptional = [](tok::Kind K) {
    return K == tok::kw_inline || K == tok::kw_restrict || K >= tok::kw_asm;
  };
  tok::Kind Ours = std::exchange(Tok.Kind, Kind);
  return Kind == Ours || (Kind == tok::identifier && IsOptional(Ours)) ||
         (IsOptional(Kind) && Spelling == tok::spelling(Kind));
}

// flags: [StartOfLine] [LeadingSpace] [ExpandDisabled] [UnClean='text'], each if it applies
bool TokenReader::readFlags(Token &Tok) {
  Tok.set(Token::StartOfLine, consume("[StartOfLine]"));
  Tok.set(Token::LeadingSpace, consume("[LeadingSpace]"));
  Tok.set(Token::ExpandDisabled, consume("[ExpandDisabled]"));
  if (!consume("[UnClean='"))
    return true;

  // The text spans lines and may hold `']` itself, but it is longer than the clean spelling.
  for (size_t Close = Tok.Length; (Close = Rest.find("']", Close)) != StringRef::npos; ++Close) {
    if (Rest.substr(Close + 2).drop_while(isBlank).starts_with("Loc=<")) {
      Rest = Rest.substr(Close + 2);
      return true;
    }
  }
  return expected("the end of [UnClean='...']");
}

bool TokenReader::readLocation(Token &Tok) {
  if (!consume("Loc=<"))
    return expected("Loc=<file:line:column>");
  StringRef Line = restOfLine(), Text = Line.rtrim();
  bool IsClosed = Text.consume_back(">"), IsMacro = Text.consume_back(">");
  auto [Use, Spelling] = IsMacro ? Text.split(" <Spelling=") : std::pair(Text, StringRef());

  if (Use != LastUseText || !IsMacro) {
    LastUseText = Use;
    LastUse = place(Use, IsMacro ? 0 : Tok.Length);
  }
  Tok.Loc = IsMacro ? place(Spelling, Tok.Length) : LastUse;
  if (!IsClosed || !LastUse.isValid() || !Tok.Loc.isValid())
    return expected("file:line:column>");
  if (IsMacro)
    Tok.Loc = Sources.addExpansion(Tok.Loc, SourceRange(LastUse));
  Rest = Rest.drop_front(Line.size());
  return true;
}

SourceLocation TokenReader::place(StringRef Text, unsigned TokenLength) {
  std::optional<LocationDetails> Place = parsePlace(Text);
  if (!Place)
    return {};
  Place->TokenLength = TokenLength;
  // The dump does not mark system headers, whose warnings nobody wants.
  return Sources.addDetached(*Place,
                             Place->File.starts_with("/usr/") && Place->File.contains("/include/"));
}

std::unique_ptr<TokenSource> sysu::readTokenDump(std::unique_ptr<MemoryBuffer> Dump,
                                                 SourceManager &Sources, IdentifierTable &Names,
                                                 DiagnosticEngine &Diags) {
  if (!Sources.hasRoomForFile(Dump->getBufferSize())) {
    Diags.report({}, diag::fatal_tokens_too_large);
    Dump = MemoryBuffer::getMemBufferCopy("", Dump->getBufferIdentifier());
  }
  return std::make_unique<TokenReader>(Sources.addFile(std::move(Dump)), Sources, Names, Diags);
}
