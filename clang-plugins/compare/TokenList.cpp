#include "compare/TokenList.h"

#include "basic/SourceManager.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace sysu;
using namespace sysu::compare;

static bool isKindCharacter(char C) { return isAlnum(C) || C == '_'; }

/// Splits `'spelling' [flags]`. A spelling may hold quotes and brackets, and so may the flag
/// UnClean.
static void splitSpelling(StringRef Text, DumpedToken &Token) {
  size_t End = Text.take_front(Text.find("[UnClean='")).rfind('\'');
  Token.Spelling = End ? Text.slice(1, End) : Text.substr(1);
  Token.Flags = End ? Text.substr(End + 1).trim() : "";
}

TokenList compare::readTokenList(StringRef Dump) {
  TokenList Tokens;
  Dump.consume_front("\xEF\xBB\xBF");
  while (!(Dump = Dump.ltrim()).empty()) {
    size_t End = Dump.find_first_of("\r\n");
    // The spelling of a token with a line splice runs over several lines.
    if (Dump.take_front(End).contains("[UnClean='"))
      End = Dump.find_first_of("\r\n", Dump.find("Loc=<"));
    StringRef Record = Dump.take_front(End).rtrim();
    Dump = Dump.drop_front(Record.size());

    DumpedToken Token;
    Token.Kind = Record.take_while(isKindCharacter);
    Record = Record.drop_front(Token.Kind.size()).ltrim();
    if (Token.Kind.empty() || !Record.starts_with("'"))
      continue;
    if (size_t Location = Record.rfind("Loc=<");
        Location != StringRef::npos && Record.ends_with(">")) {
      Token.Location = Record.drop_back().substr(Location + strlen("Loc=<"));
      Record = Record.take_front(Location);
    }
    splitSpelling(Record, Token);
    Tokens.push_back(Token);
  }
  return Tokens;
}

static bool isSameLocation(StringRef A, StringRef B) {
  auto IsSame = [](StringRef X, StringRef Y) {
    return X == Y || any_of(std::array{BuiltInName, ScratchName}, [&](StringRef Synthetic) {
             return X.starts_with(Synthetic) && Y.starts_with(Synthetic);
           });
  };
  auto [UseOfA, SpellingOfA] = A.split(" <Spelling=");
  auto [UseOfB, SpellingOfB] = B.split(" <Spelling=");
  return IsSame(UseOfA, UseOfB) && IsSame(SpellingOfA, SpellingOfB);
}

static bool isSameButForBlanks(StringRef A, StringRef B) {
  return A == B || equal(make_filter_range(A, std::not_fn(isSpace)),
                         make_filter_range(B, std::not_fn(isSpace)));
}

TokenAgreement compare::agreement(const DumpedToken &Expected, const DumpedToken &Actual) {
  if (Expected.Kind != Actual.Kind || Expected.Spelling != Actual.Spelling)
    return TokenAgreement::None;
  if (!isSameLocation(Expected.Location, Actual.Location))
    return TokenAgreement::Spelling;
  return isSameButForBlanks(Expected.Flags, Actual.Flags) ? TokenAgreement::Flags
                                                          : TokenAgreement::Location;
}

static Place placeOf(const DumpedToken &Token) {
  auto [Front, Column] = Token.Location.split(" <Spelling=").first.rsplit(':');
  auto [File, Line] = Front.rsplit(':');
  Place Where{File};
  return to_integer(Line, Where.Line, 10) && to_integer(Column, Where.Column, 10) ? Where : Place();
}

static std::string describe(const TokenList &Tokens, size_t Index) {
  return Index < Tokens.size() ? Tokens[Index].Kind.str() + " " + quoted(Tokens[Index].Spelling)
                               : "nothing";
}

std::optional<Difference> compare::firstDifference(const TokenList &Expected,
                                                   const TokenList &Actual, bool EndByKind) {
  for (size_t Index = 0; Index < std::max(Expected.size(), Actual.size()); ++Index) {
    bool HaveBoth = Index < Expected.size() && Index < Actual.size();
    TokenAgreement Level =
        HaveBoth ? agreement(Expected[Index], Actual[Index]) : TokenAgreement::None;
    if (Level == TokenAgreement::Flags ||
        (EndByKind && HaveBoth && Expected[Index].Kind == "eof" && Actual[Index].Kind == "eof"))
      continue;
    Place Where = placeOf(Index < Expected.size() ? Expected[Index] : Actual[Index]);
    std::string Token = "token " + utostr(Index + 1);
    if (Level == TokenAgreement::None)
      return Difference(Where, Token, describe(Expected, Index), describe(Actual, Index));
    bool IsLocation = Level == TokenAgreement::Spelling;
    StringRef DumpedToken::*Part = IsLocation ? &DumpedToken::Location : &DumpedToken::Flags;
    return Difference(Where, (IsLocation ? "the location of " : "the set of flags of ") + Token,
                      quoted(Expected[Index].*Part), quoted(Actual[Index].*Part));
  }
  return std::nullopt;
}
