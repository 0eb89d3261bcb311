// Builds the replacement of one use of a macro (C17 6.10.3.1 to 6.10.3.3), in two passes. The
// first puts in the arguments and applies `#`; an empty operand of `##` becomes a placemarker.
// The second applies `##` and drops the placemarkers.

#include "pp/Engine.h"
#include "pp/Spelling.h"

using namespace llvm;
using namespace sysu;

/// No argument or body can hold the end of a directive, so that kind is free for this.
static constexpr tok::Kind Placemarker = tok::eod;
/// Tokens of an argument that lie this close together share one record in the SourceManager.
static constexpr uint32_t MaxGapInRun = 64;

class Preprocessor::Engine::Substitution {
public:
  Substitution(Engine &PP, const Macro &M, Call *Use, uint32_t LocationShift, TokenBuffer &Out)
      : PP(PP), M(M), Use(Use), LocationShift(LocationShift), Out(Out) {}

  /// Gives the flags that are left over for the token after the replacement.
  uint8_t run() {
    substitute(M.Body);
    if (M.HasPaste)
      pasteFrom(0);
    return IsSpacePending ? Token::LeadingSpace : 0;
  }

private:
  void substitute(ArrayRef<Token> Body);
  size_t substituteVaOpt(ArrayRef<Token> Rest);
  size_t stringize(ArrayRef<Token> Rest);
  void substitutePasteOperand(const Token &Parameter);
  void appendArgument(ArrayRef<Token> Tokens, const Token &Parameter);
  Token &append(const Token &Tok);
  void appendPlacemarker();
  void pasteFrom(size_t First);
  bool paste(Token &Left, const Token &Right, SourceLocation OperatorLoc);

  ArrayRef<Token> written(unsigned ParameterNumber) const {
    const Argument &Arg = Use->Arguments[ParameterNumber - 1];
    return ArrayRef(Use->Written).slice(Arg.Begin, Arg.End - Arg.Begin);
  }
  ArrayRef<Token> expanded(unsigned ParameterNumber);
  SourceLocation placeOf(const Token &InBody) const { return InBody.Loc + LocationShift; }

  Engine &PP;
  const Macro &M;
  Call *Use; ///< Null for an object-like macro.
  uint32_t LocationShift;
  TokenBuffer &Out;
  /// A space in the body goes to the next token that comes out, however many empty arguments later.
  bool IsSpacePending = false;
};

void Preprocessor::Engine::Substitution::substitute(ArrayRef<Token> Body) {
  for (size_t I = 0; I != Body.size(); ++I) {
    const Token &Tok = Body[I];
    bool FollowsPaste = I != 0 && Body[I - 1].is(tok::hashhash);
    if (Tok.is(tok::hashhash)) {
      IsSpacePending &= Out.back().is(Placemarker);
      Out.push_back(Tok);
      Out.back().Loc = placeOf(Tok);
      continue;
    }
    IsSpacePending |= Tok.has(Token::LeadingSpace) && !FollowsPaste;

    if (Tok.is(tok::hash) && M.IsFunctionLike) {
      I += stringize(Body.drop_front(I));
    } else if (!Tok.ParameterNumber) {
      append(Tok).Loc = placeOf(Tok);
    } else if (Tok.ParameterNumber == Macro::VaOpt) {
      I += substituteVaOpt(Body.drop_front(I));
    } else if (FollowsPaste || (I + 1 != Body.size() && Body[I + 1].is(tok::hashhash))) {
      substitutePasteOperand(Tok);
    } else {
      appendArgument(expanded(Tok.ParameterNumber), Tok);
    }
  }
}

/// \p Rest starts with `__VA_OPT__(content)`. Gives how many more tokens than one that is.
size_t Preprocessor::Engine::Substitution::substituteVaOpt(ArrayRef<Token> Rest) {
  ArrayRef<Token> Content = *insideParens(Rest.drop_front());
  bool IsPresent = !Content.empty() && !expanded(M.Parameters.size()).empty();
  if (IsPresent)
    substitute(Content);
  else
    appendPlacemarker();
  // As in Clang, the spaces before the `)` and among tokens that were left out still count.
  for (size_t I = 2 + (IsPresent ? Content.size() : 0); I <= Content.size() + 2; ++I)
    IsSpacePending |= Rest[I].has(Token::LeadingSpace) && Rest[I - 1].isNot(tok::hashhash);
  return Content.size() + 2;
}

/// \p Rest starts with `#` and its operand. Gives the operand's length.
size_t Preprocessor::Engine::Substitution::stringize(ArrayRef<Token> Rest) {
  size_t Length = 1;
  std::string Text;
  bool HasSpace = IsSpacePending;
  if (Rest[1].ParameterNumber == Macro::VaOpt) {
    size_t First = Out.size();

    Length += substituteVaOpt(Rest.drop_front());
    pasteFrom(First);
    Text = joinTokens(ArrayRef(Out).drop_front(First), /*EscapeLiterals=*/true);
    Out.truncate(First);
  } else {
    IsSpacePending = false;
    Text = joinTokens(written(Rest[1].ParameterNumber), /*EscapeLiterals=*/true);
  }

  if ((Text.size() - StringRef(Text).rtrim('\\').size()) % 2) {
    PP.Diags.report(placeOf(Rest[0]), diag::warn_pp_stringize_backslash);
    Text.pop_back();
  }
  Token String;
  PP.makeToken(String, tok::string_literal, '"' + Text + '"',
               {placeOf(Rest[0]), placeOf(Rest[Length])});
  String.set(Token::LeadingSpace, HasSpace);
  Out.push_back(String);
  return Length;
}

void Preprocessor::Engine::Substitution::substitutePasteOperand(const Token &Parameter) {
  ArrayRef<Token> Tokens = written(Parameter.ParameterNumber);
  bool FollowsComma = M.IsVariadic && Parameter.ParameterNumber == M.Parameters.size() &&
                      Out.size() >= 2 && Out.back().is(tok::hashhash) &&
                      Out[Out.size() - 2].is(tok::comma);
  if (!FollowsComma)
    return appendArgument(Tokens, Parameter);

  // In GNU C, `, ## __VA_ARGS__` pastes nothing, and loses its comma if there is no argument.
  if (Use->OmitsVariadic)
    Out[Out.size() - 2].Kind = Placemarker;
  if (Tokens.empty())
    return appendPlacemarker();
  Out.pop_back();
  size_t First = Out.size();
  appendArgument(Tokens, Parameter);
  if (First != Out.size())
    Out[First].Flags = Tokens.front().Flags;
}

/// The argument with its own macros expanded, which is done once and only if it is needed.
ArrayRef<Token> Preprocessor::Engine::Substitution::expanded(unsigned ParameterNumber) {
  Argument &Arg = Use->Arguments[ParameterNumber - 1];
  if (!Arg.IsExpanded) {
    ArrayRef<Token> Tokens = written(ParameterNumber);
    if (none_of(Tokens, [](const Token &Tok) { return Tok.identifier() && Tok.Name->Definition; }))
      return Tokens;
    Arg.ExpandedBegin = Use->Expanded.size();
    PP.expandAlone(Tokens, Use->Expanded);
    Arg.ExpandedEnd = Use->Expanded.size();
    Arg.IsExpanded = true;
  }
  return ArrayRef(Use->Expanded).slice(Arg.ExpandedBegin, Arg.ExpandedEnd - Arg.ExpandedBegin);
}

void Preprocessor::Engine::Substitution::appendArgument(ArrayRef<Token> Tokens,
                                                        const Token &Parameter) {
  if (Tokens.empty() || !PP.spend(Tokens.size()))
    return appendPlacemarker();

  size_t First = Out.size();
  append(Tokens.front());
  Out.append(Tokens.begin() + 1, Tokens.end());
  for (Token *Run = &Out[First], *End; Run != Out.end(); Run = End) {
    End = Run + 1;
    while (End != Out.end() && End->Loc.raw() - End[-1].Loc.raw() <= MaxGapInRun)
      ++End;
    uint32_t Length = End[-1].Loc.raw() - Run->Loc.raw() + End[-1].Length;
    uint32_t Shift = 0;
    if (PP.hasRoomFor(Length))
      Shift = PP.Sources.addArgumentExpansion(Run->Loc, placeOf(Parameter), Length).raw() -
              Run->Loc.raw();
    for (Token &Tok : make_range(Run, End)) {
      Tok.Loc = Tok.Loc + Shift;
      if (Tok.is(tok::hashhash)) // Only the body's own `##` is an operator.
        Tok.Kind = tok::unknown;
    }
  }
}

Token &Preprocessor::Engine::Substitution::append(const Token &Tok) {
  Out.push_back(Tok);
  Out.back().Flags = (Tok.Flags & ~Spacing) | (IsSpacePending ? Token::LeadingSpace : 0);
  IsSpacePending = false;
  return Out.back();
}

void Preprocessor::Engine::Substitution::appendPlacemarker() {
  if (M.HasPaste)
    Out.emplace_back().Kind = Placemarker;
}

void Preprocessor::Engine::Substitution::pasteFrom(size_t First) {
  size_t Kept = First;
  for (size_t I = First; I != Out.size();) {
    Token Left = Out[I++];
    for (; I + 1 < Out.size() && Out[I].is(tok::hashhash); I += 2) {
      const Token &Right = Out[I + 1];
      if (Right.is(Placemarker) || Right.is(tok::hashhash))
        continue;
      if (Left.is(Placemarker))
        Left = Right;
      else if (!paste(Left, Right, Out[I].Loc))
        Out[Kept++] = std::exchange(Left, Right);
    }
    if (Left.isNot(Placemarker))
      Out[Kept++] = Left;
  }
  Out.truncate(Kept);
}

bool Preprocessor::Engine::Substitution::paste(Token &Left, const Token &Right,
                                               SourceLocation OperatorLoc) {
  SmallString<128> Text{Left.spelling(), Right.spelling()};
  const char *Start = Text.c_str();
  Scanner Grammar{Text.end(), /*Trigraphs=*/false, PP.Lexing.Lang.atLeast(Standard::C11)};
  ScannedToken Joined = Grammar.scan(Start);
  if (Joined.End != Text.end()) {
    PP.Diags.report(OperatorLoc, diag::err_pp_bad_paste) << Text;
    return false;
  }
  PP.makeToken(Left, Joined.Kind == tok::hashhash ? tok::unknown : Joined.Kind, Text,
               SourceRange(OperatorLoc));
  return true;
}

uint8_t Preprocessor::Engine::substitute(const Macro &M, Call *Use, uint32_t LocationShift,
                                         TokenBuffer &Out) {
  return Substitution(*this, M, Use, LocationShift, Out).run();
}
