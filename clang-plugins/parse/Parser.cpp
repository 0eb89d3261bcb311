// Reading tokens, reporting syntax errors and recovering from them, and the limits on nesting.

#include "parse/Parser.h"

#include "basic/Limits.h"
#include "basic/SourceManager.h"
#include "parse/Parse.h"

using namespace sysu;

Parser::Parser(TokenSource &Source, Sema &S) : Source(Source), S(S), Ctx(S.Ctx) { read(Tok); }

bool sysu::parseTranslationUnit(TokenSource &Tokens, Context &Ctx, DiagnosticEngine &Diags) {
  Sema S(Ctx, Diags);
  Tokens.setPragmaHandler([&](SourceLocation Loc, ArrayRef<Token> Rest) { S.pragma(Loc, Rest); });
  Parser(Tokens, S).translationUnit();
  Tokens.setPragmaHandler(nullptr);
  return !Diags.hasErrors();
}

void Parser::replaceUnknown(Token &Unknown) {
  while (Unknown.is(tok::unknown)) {
    Unknown.Kind = diagnoseUnknownToken(Unknown, S.Diags);
    if (Unknown.is(tok::unknown)) {
      IsLost = true;
      Source.next(Unknown);
    }
  }
}

std::nullptr_t Parser::expected(const char *What) {
  if (!std::exchange(IsLost, true))
    S.report(Tok.Loc, diag::err_expected) << What;
  return nullptr;
}

std::nullptr_t Parser::notSupported() {
  if (!std::exchange(IsLost, true))
    S.report(Tok.Loc, diag::err_not_supported) << "'" + Tok.spelling() + "'";
  return nullptr;
}

bool Parser::missing(tok::Kind Kind, const char *Where) {
  if (IsLost)
    return false;
  SourceLocation Loc = Ctx.Sources.endOfToken(Previous);
  S.report(Loc, diag::err_expected_token)
      << tok::spelling(Kind) << (Where != nullptr) << (Where ? Where : "")
      << FixIt::insert(Loc, tok::spelling(Kind));
  // A semicolon forgotten at the end of a line leaves no doubt about where we are.
  IsLost = Kind != tok::semi || !(Tok.has(Token::StartOfLine) || Tok.is(tok::r_brace));
  // But a second one in the same place means that nothing was read since the first.
  IsLost |= std::exchange(LastMissing, Tok.Loc) == Tok.Loc;
  return false;
}

void Parser::assumeSemicolon(const char *Where) {
  missing(tok::semi, Where);
  Ahead = Tok;
  HasAhead = true;
  Tok.setSpelling(tok::semi, ";");
}

Identifier *Parser::expectIdentifier() {
  if (Tok.isNot(tok::identifier))
    return expected("an identifier");
  Identifier *Name = Tok.Name;
  consume();
  return Name;
}

void Parser::skipBalanced() {
  unsigned Depth = 0;
  do {
    if (Tok.isOneOf(tok::l_paren, tok::l_square, tok::l_brace))
      ++Depth;
    else if (Depth && Tok.isOneOf(tok::r_paren, tok::r_square, tok::r_brace))
      --Depth;
    consume();
  } while (Depth && Tok.isNot(tok::eof));
}

bool Parser::skipToClosing(tok::Kind Kind, SourceLocation Open) {
  if (!std::exchange(IsLost, true)) {
    S.report(Tok.Loc, diag::err_expected_token) << tok::spelling(Kind) << false << "";
    S.report(Open, diag::note_to_match) << (Kind == tok::r_paren    ? "("
                                            : Kind == tok::r_square ? "["
                                                                    : "{");
  }
  while (!Tok.isOneOf(Kind, tok::semi, tok::r_brace, tok::eof) &&
         (Kind == tok::r_brace || Tok.isNot(tok::l_brace)))
    skipBalanced();
  IsLost = !consumeIf(Kind);
  return false;
}

void Parser::recover() {
  while (IsLost && !Tok.isOneOf(tok::r_brace, tok::eof)) {
    IsLost = !Tok.isOneOf(tok::semi, tok::l_brace);
    skipBalanced();
  }
  IsLost &= Tok.is(tok::eof);
}

/// A fatal error has been reported, so the source gives nothing more.
void Parser::giveUp() {
  Tok.Kind = tok::eof;
  HasAhead = false;
  IsLost = true;
}

void Parser::checkDepth(unsigned Depth) {
  if (Depth > limits::Nesting) [[unlikely]] {
    S.report(Tok.Loc, diag::fatal_nested_too_deeply) << limits::Nesting;
    giveUp();
  }
}

void Parser::countLink(unsigned &Links) {
  if (++Links > limits::Chain) [[unlikely]] {
    S.report(Tok.Loc, diag::fatal_chain_too_long) << limits::Chain << (&Links == &OperatorLinks);
    giveUp();
  }
}
