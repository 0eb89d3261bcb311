// Macro replacement (C17 6.10.3): recognising a use, reading its arguments, and rescanning.
//
// A replacement is pushed on a stack, and rescanned simply by being read. Its macro is disabled
// until the token *after* its last is asked for, which is what stops recursion.

#include "basic/Limits.h"
#include "pp/Engine.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace sysu;

/// True if \p Name, a macro, was consumed; false if it, or what it now holds, is the next token.
bool Preprocessor::Engine::expand(Token &Name) {
  Macro &M = *Name.Name->Definition;
  if (M.IsExpanding || Name.has(Token::ExpandDisabled)) {
    Name.set(Token::ExpandDisabled);
    return false;
  }
  if (M.IsFunctionLike && !isLeftParenNext())
    return false;

  if (Expansions.empty()) {
    OutermostUse = Name.Loc;
    Spent = 0;
  }
  if (!spend(M.Body.size() + 1))
    return false;
  if (M.Kind != Computed::No)
    return expandComputed(Name, M.Kind);
  if (M.IsFunctionLike)
    return expandCall(Name, M);
  replace(Name, M, Name.Loc, nullptr);
  return true;
}

/// Counts work against the limit. Once this is false, nothing more is expanded.
bool Preprocessor::Engine::spend(size_t Tokens) {
  Spent += Tokens;
  if (Spent > limits::MacroExpansionTokens) [[unlikely]]
    Diags.report(OutermostUse, diag::fatal_pp_expansion_too_large) << limits::MacroExpansionTokens;
  return !Diags.hasFatalError();
}

/// Whether \p Bytes more locations can be had. Their lack is fatal.
bool Preprocessor::Engine::hasRoomFor(size_t Bytes) {
  if (Sources.hasRoomForExpansion(Bytes)) [[likely]]
    return true;
  Diags.report(OutermostUse, diag::fatal_pp_too_much_text) << 1;
  return false;
}

bool Preprocessor::Engine::isLeftParenNext() const {
  for (const Expansion &Each : reverse(Expansions)) {
    if (Each.Next != Each.End)
      return Each.Next->is(tok::l_paren);
    if (!Each.From)
      return false;
  }
  return Lex->isLeftParenNext();
}

bool Preprocessor::Engine::expandCall(Token &Name, Macro &M) {
  Call Use{takeBuffer(), takeBuffer()};
  Token End = readArguments(M, Use);
  bool IsClosed = End.is(tok::r_paren);
  if (!IsClosed) {
    Diags.report(Name.Loc, diag::err_pp_unterminated_call);
    Diags.report(M.NameLoc, diag::note_pp_defined_here) << Name.Name;
    Name = End;
  } else if (checkArgumentCount(Name, M, Use, End.Loc) && spend(Use.Written.size())) {
    replace(Name, M, End.Loc, &Use);
  }
  FreeBuffers.append({&Use.Expanded, &Use.Written});
  return IsClosed;
}

/// Reads from `(` to `)`. Gives that, or else the end of the input.
Token Preprocessor::Engine::readArguments(const Macro &M, Call &Use) {
  SaveAndRestore Reading(IsReadingArguments, true);
  Token LeftParen;
  nextUnexpanded(LeftParen);
  size_t Separable = M.IsVariadic ? M.Parameters.size() - 1 : SIZE_MAX;
  for (uint32_t Begin = 0, Depth = 0;;) {
    // Tokens are read in place: copying one just after its fields were written stalls the
    // processor.
    Token &Tok = Use.Written.emplace_back();
    nextUnexpanded(Tok);
    if (Identifier *Word = Tok.identifier()) {
      // The macro may be enabled again by the time this token is rescanned.
      if (Word->Definition && Word->Definition->IsExpanding)
        Tok.set(Token::ExpandDisabled);
      continue;
    }

    bool Separates = Depth == 0 && Tok.is(tok::comma) && Use.Arguments.size() < Separable;
    if (!Separates && !(Depth == 0 && Tok.is(tok::r_paren)) && !Tok.isOneOf(tok::eof, tok::eod)) {
      Depth += Tok.is(tok::l_paren) - Tok.is(tok::r_paren);
      continue;
    }
    uint32_t End = Use.Written.size() - 1;
    Use.Arguments.push_back({std::exchange(Begin, End), End});
    if (!Separates)
      return Use.Written.pop_back_val();
    Use.Written.pop_back();
  }
}

bool Preprocessor::Engine::checkArgumentCount(const Token &Name, const Macro &M, Call &Use,
                                              SourceLocation RightParen) {
  size_t Given = Use.Arguments.size(), Wanted = M.Parameters.size();
  bool IsEmpty = Given == 1 && Use.Written.empty();
  if (Given == Wanted || (IsEmpty && Wanted == 0)) {
    // In strict C, `f()` gives `f(...)` an empty argument; in GNU C it gives none.
    Use.OmitsVariadic = IsEmpty && M.IsVariadic && Lexing.Lang.GNU;
    return true;
  }
  if (M.IsVariadic && Given + 1 == Wanted) {
    Use.Arguments.push_back({0, 0});
    return Use.OmitsVariadic = true;
  }

  SourceLocation Loc = RightParen;
  if (Given > Wanted && Use.Arguments[Wanted].Begin != Use.Written.size())
    Loc = Use.Written[Use.Arguments[Wanted].Begin].Loc;
  Diags.report(Loc, diag::err_pp_argument_count) << (Given > Wanted);
  Diags.report(M.NameLoc, diag::note_pp_defined_here) << Name.Name;
  return false;
}

/// Makes the replacement of the use from \p Name to \p End the next thing read.
void Preprocessor::Engine::replace(const Token &Name, Macro &M, SourceLocation End, Call *Use) {
  if (!M.Body.empty() && hasRoomFor(M.bodyLength())) {
    SourceLocation Spelling = M.Body.front().Loc;
    SourceLocation Start = Sources.addExpansion(Spelling, {Name.Loc, End}, M.bodyLength());
    uint32_t Shift = Start.raw() - Spelling.raw();

    if (!M.UsesParameters && !M.HasPaste) {
      Expansions.push_back({M.Body.begin(), M.Body.end(), &M, nullptr, Shift, 0});
    } else {
      TokenBuffer &Tokens = takeBuffer();
      uint8_t TrailingFlags = substitute(M, Use, Shift, Tokens);
      if (!Tokens.empty())
        Tokens.front().Flags &= ~Spacing;
      Expansions.push_back({Tokens.begin(), Tokens.end(), &M, &Tokens, 0, TrailingFlags});
    }
    M.IsExpanding = true;
  }
  PendingFlags = Name.Flags & Spacing;
}

/// Appends the full expansion of \p Tokens, read as if they were all the input.
void Preprocessor::Engine::expandAlone(ArrayRef<Token> Tokens, TokenBuffer &Out) {
  if (ArgumentDepth == limits::MacroNesting) {
    Diags.report(OutermostUse, diag::fatal_pp_nesting) << 0 << limits::MacroNesting;
    return;
  }
  SaveAndRestore Nested(ArgumentDepth, ArgumentDepth + 1);
  Expansions.push_back({Tokens.begin(), Tokens.end()});
  do
    next(Out.emplace_back());
  while (Out.back().isNot(tok::eof));
  Out.pop_back();
  Expansions.pop_back();
  PendingFlags = 0;
}

void Preprocessor::Engine::popExpansion() {
  Expansion Done = Expansions.pop_back_val();
  Done.From->IsExpanding = false;
  PendingFlags |= Done.TrailingFlags;
  if (Done.Storage)
    FreeBuffers.push_back(Done.Storage);
}

/// An empty buffer, to be returned to FreeBuffers.
TokenBuffer &Preprocessor::Engine::takeBuffer() {
  if (FreeBuffers.empty())
    return Buffers.emplace_back();
  TokenBuffer &Buffer = *FreeBuffers.pop_back_val();
  Buffer.clear();
  return Buffer;
}

/// Makes \p Tok a token that is written nowhere, keeping its spacing.
void Preprocessor::Engine::makeToken(Token &Tok, tok::Kind Kind, StringRef Text, SourceRange Use) {
  if (!Sources.hasRoomForFile(Text.size()))
    Diags.report(OutermostUse, diag::fatal_pp_too_much_text) << 0;
  // Pasting can double a token's length at each step, so bytes count as work too.
  if (!spend(Text.size() / 4) || !hasRoomFor(Text.size()))
    return;
  SourceLocation Spelling = Sources.addScratch(Text);
  Tok.Loc = Sources.addExpansion(Spelling, Use, Text.size());
  Tok.Flags &= Spacing;
  if (Kind == tok::identifier)
    Tok.setIdentifier(Names.get(Text));
  else
    Tok.setSpelling(Kind, Text);
}
