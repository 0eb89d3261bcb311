// Explains the text that is no token of C.

#include "basic/Characters.h"
#include "basic/Scanner.h"
#include "lex/LexDiagnostics.h"
#include "lex/TokenSource.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace sysu;

/// Gives the ASCII character that \p Tok stands in for, or 0 without a report.
static char reportLookalike(const Token &Tok, const DiagnosticInfo &Info, DiagnosticEngine &Diags) {
  StringRef Text = Tok.spelling();
  char32_t C = consumeUTF8(Text);
  char Meant = asciiLookalike(C);
  if (Meant)
    Diags.report(Tok.Loc, Info) << (C >= 0x3000) << Tok.spelling() << codePointName(C) << Meant
                                << FixIt::replace(SourceRange(Tok.Loc), {&Meant, 1});
  return Meant;
}

void sysu::warnIfLookalike(const Token &Tok, DiagnosticEngine &Diags) {
  reportLookalike(Tok, diag::warn_lex_lookalike, Diags);
}

tok::Kind sysu::diagnoseUnknownToken(const Token &Tok, DiagnosticEngine &Diags) {
  StringRef Text = Tok.spelling();
  if (size_t Quote = Text.find_first_of("'\""); Quote != StringRef::npos) {
    if (Text.substr(Quote) == "''")
      Diags.report(Tok.Loc, diag::err_lex_empty_character);
    else
      Diags.report(Tok.Loc, diag::err_lex_unterminated_literal) << (Text[Quote] == '"');
    return tok::unknown;
  }
  if (none_of(Text, isNonASCII)) {
    Diags.report(Tok.Loc, diag::err_lex_stray_character) << Text;
    return tok::unknown;
  }

  StringRef Rest = Text;
  char32_t C = consumeUTF8(Rest);
  const char Meant[] = {reportLookalike(Tok, diag::err_lex_lookalike, Diags), 0};
  if (!C)
    Diags.report(Tok.Loc, diag::err_lex_not_utf8);
  else if (!Meant[0])
    Diags.report(Tok.Loc, diag::err_lex_stray_unicode) << Text << codePointName(C);
  return Meant[0] ? Scanner{Meant + 1}.scan(Meant).Kind : tok::unknown;
}
