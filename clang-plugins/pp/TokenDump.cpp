// Writes the token dump, one record a token:
//
//   int 'int'	 [StartOfLine] [LeadingSpace]	Loc=<a.c:4:3 <Spelling=a.c:1:11>>

#include "pp/TokenDump.h"

#include "basic/Scanner.h"
#include "basic/SourceManager.h"
#include "lex/TokenSource.h"

#include <charconv>

using namespace llvm;
using namespace sysu;

namespace {

class TokenDumper {
public:
  TokenDumper(const SourceManager &Sources, raw_ostream &OS) : Sources(Sources), OS(OS) {}
  void print(const Token &Tok);

private:
  /// The text of the last place printed in some role. The next is often the same.
  struct Place {
    SourceLocation Loc;
    StringRef File;
    char Numbers[24];
    size_t Length = 0;
  };

  void printPlace(SourceLocation Loc, Place &Last);
  StringRef writtenText(const Token &Tok) const;

  const SourceManager &Sources;
  raw_ostream &OS;
  Place LastUse, LastSpelling;
};

} // namespace

void TokenDumper::printPlace(SourceLocation Loc, Place &Last) {
  if (Loc != Last.Loc) {
    PresumedLocation Presumed = Sources.presumed(Loc);
    char *End = Last.Numbers;
    for (unsigned Number : {Presumed.Line, Presumed.Column}) {
      *End++ = ':';
      End = std::to_chars(End, End + 10, Number).ptr;
    }
    Last.Loc = Loc;
    Last.File = Presumed.File;
    Last.Length = End - Last.Numbers;
  }
  OS << Last.File << StringRef(Last.Numbers, Last.Length);
}

/// The token as it stands in its file, line splices and all.
StringRef TokenDumper::writtenText(const Token &Tok) const {
  SourceLocation Loc = Sources.spellingLoc(Tok.Loc);
  return SourceManager::hasText(Loc) ? StringRef(Sources.characters(Loc), Sources.tokenLength(Loc))
                                     : Tok.spelling();
}

void TokenDumper::print(const Token &Tok) {
  StringRef Spelling = Tok.spelling(), Written = Spelling;
  std::string Cleaned;
  if (Tok.has(Token::Unclean)) {
    // A name's universal characters are shown as written, though we hold them in UTF-8.
    Written = writtenText(Tok);
    if (Tok.identifier())
      Spelling = Cleaned = Scanner{Written.end(), /*Trigraphs=*/true}.clean(Written);
  }

  OS << tok::name(Tok.Kind) << " '" << Spelling << "'\t";
  if (Tok.has(Token::StartOfLine))
    OS << " [StartOfLine]";
  if (Tok.has(Token::LeadingSpace))
    OS << " [LeadingSpace]";
  if (Tok.has(Token::ExpandDisabled))
    OS << " [ExpandDisabled]";
  if (Written.size() != Spelling.size())
    OS << " [UnClean='" << Written << "']";

  OS << "\tLoc=<";
  printPlace(Sources.expansionLoc(Tok.Loc), LastUse);
  if (Tok.Loc.isMacro()) {
    OS << " <Spelling=";
    printPlace(Sources.spellingLoc(Tok.Loc), LastSpelling);
    OS << '>';
  }
  OS << ">\n";
}

void sysu::dumpTokens(TokenSource &Tokens, const SourceManager &Sources, raw_ostream &OS,
                      DiagnosticEngine *Diags) {
  TokenDumper Dumper(Sources, OS);
  Token Tok;
  do {
    Tokens.next(Tok);
    if (Diags && Tok.is(tok::unknown))
      warnIfLookalike(Tok, *Diags);
    if (Tok.Loc.isValid()) // A dump that a fatal error cut short must not look whole.
      Dumper.print(Tok);
  } while (Tok.isNot(tok::eof));
}
