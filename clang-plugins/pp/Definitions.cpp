// #define and #undef. A body is checked here, so that expanding it need not.

#include "basic/Limits.h"
#include "pp/Engine.h"

using namespace llvm;
using namespace sysu;

static_assert(limits::MacroParameters < Macro::VaOpt);

/// Null, after an error, if \p Name cannot name a macro.
Identifier *Preprocessor::Engine::macroName(const Token &Name, bool ToChange) {
  Identifier *Word = Name.identifier();
  if (!Word)
    Diags.report(Name.Loc, Name.is(tok::eod) ? diag::err_pp_macro_name_missing
                                             : diag::err_pp_macro_name_invalid);
  else if (ToChange && Word == Defined)
    Diags.report(Name.Loc, diag::err_pp_macro_name_defined);
  else if (Word->Definition && Word->Definition->Kind == Computed::Poisoned)
    Diags.report(Name.Loc, diag::err_pp_poisoned);
  else
    return Word;
  return nullptr;
}

// # define name [( parameters )] body
void Preprocessor::Engine::handleDefine() {
  Token Tok;
  Lex->lex(Tok);
  Identifier *Name = macroName(Tok, /*ToChange=*/true);
  if (!Name)
    return;

  Macro New;
  New.NameLoc = Tok.Loc;
  Lex->lex(Tok);
  New.IsFunctionLike = Tok.is(tok::l_paren) && !Tok.has(Token::LeadingSpace);

  SmallVector<Identifier *, 8> Parameters;
  bool IsValid = !New.IsFunctionLike || readParameters(New, Parameters);
  if (IsValid && New.IsFunctionLike)
    Lex->lex(Tok);
  IsValid = IsValid && readBody(New, Tok);

  VaOpt->ParameterNumber = 0;
  for (Identifier *Parameter : Parameters)
    Parameter->ParameterNumber = 0;
  if (!IsValid)
    return;
  if (!Parameters.empty())
    New.Parameters = ArrayRef(Parameters).copy(Arena);
  define(*Name, New);
}

// parameters: [name (, name)*] | (name ,)* [name] ...
bool Preprocessor::Engine::readParameters(Macro &New, SmallVectorImpl<Identifier *> &Parameters) {
  Token Tok;
  auto Fail = [&](const DiagnosticInfo &Info) {
    Diags.report(Tok.Loc, Tok.is(tok::eod) ? diag::err_pp_parameter_paren : Info)
        << Tok.identifier();
    return false;
  };

  do {
    Lex->lex(Tok);
    if (Tok.is(tok::r_paren) && Parameters.empty())
      return true;
    Identifier *Name = Tok.is(tok::ellipsis) ? VaArgs : Tok.identifier();
    if (!Name)
      return Fail(diag::err_pp_parameter_invalid);
    if (Name->ParameterNumber)
      return Fail(diag::err_pp_parameter_duplicate);
    if (Parameters.size() == limits::MacroParameters) {
      Diags.report(Tok.Loc, diag::err_pp_too_many_parameters) << limits::MacroParameters;
      return false;
    }
    Parameters.push_back(Name);
    Name->ParameterNumber = Parameters.size();
    if (Tok.isNot(tok::ellipsis))
      Lex->lex(Tok);
  } while (Tok.is(tok::comma));

  if (Tok.is(tok::ellipsis)) {
    New.IsVariadic = true;
    VaOpt->ParameterNumber = Macro::VaOpt;
    Lex->lex(Tok);
  }
  return Tok.is(tok::r_paren) ||
         Fail(New.IsVariadic ? diag::err_pp_parameter_paren : diag::err_pp_parameter_comma);
}

bool Preprocessor::Engine::readBody(Macro &New, Token Tok) {
  TokenBuffer &Body = BodyBeingRead;
  Body.clear();
  bool HasOperators = false;
  for (Tok.set(Token::LeadingSpace, false); Tok.isNot(tok::eod); Lex->lex(Tok)) {
    if (Identifier *Word = Tok.identifier())
      Tok.ParameterNumber = Word->ParameterNumber;
    New.UsesParameters |= Tok.ParameterNumber != 0;
    New.HasPaste |= Tok.is(tok::hashhash);
    HasOperators |= Tok.isOneOf(tok::hash, tok::hashhash) || Tok.ParameterNumber == Macro::VaOpt;
    Body.push_back(Tok);
  }
  if (HasOperators && !checkOperators(New, Body, /*InVaOpt=*/false))
    return false;
  if (!Body.empty())
    New.Body = ArrayRef(Body).copy(Arena);
  return true;
}

/// Checks the uses of `#`, `##` and `__VA_OPT__`.
bool Preprocessor::Engine::checkOperators(const Macro &New, ArrayRef<Token> Body, bool InVaOpt) {
  for (size_t I = 0; I != Body.size(); ++I) {
    const Token &Tok = Body[I];
    ArrayRef<Token> Rest = Body.drop_front(I + 1);
    if (Tok.is(tok::hashhash) && (I == 0 || Rest.empty())) {
      Diags.report(Tok.Loc, diag::err_pp_paste_at_edge) << (I != 0) << InVaOpt;
      return false;
    }
    if (Tok.is(tok::hash) && New.IsFunctionLike && (Rest.empty() || !Rest[0].ParameterNumber)) {
      Diags.report(Rest.empty() ? Tok.Loc : Rest[0].Loc, diag::err_pp_stringize_operand);
      return false;
    }
    if (Tok.ParameterNumber != Macro::VaOpt)
      continue;

    bool IsOpened = !Rest.empty() && Rest[0].is(tok::l_paren);
    std::optional<ArrayRef<Token>> Content = IsOpened ? insideParens(Rest) : std::nullopt;
    if (InVaOpt)
      Diags.report(Tok.Loc, diag::err_pp_va_opt_nested);
    else if (!Content)
      Diags.report(Tok.Loc, diag::err_pp_va_opt_paren) << IsOpened;
    if (InVaOpt || !Content || !checkOperators(New, *Content, /*InVaOpt=*/true))
      return false;
    I += Content->size() + 2;
  }
  return true;
}

static bool isSameDefinition(const Macro &A, const Macro &B) {
  auto IsSame = [](const Token &X, const Token &Y) {
    return X.spelling() == Y.spelling() && X.has(Token::LeadingSpace) == Y.has(Token::LeadingSpace);
  };
  return A.IsFunctionLike == B.IsFunctionLike && A.IsVariadic == B.IsVariadic &&
         A.Parameters == B.Parameters && equal(A.Body, B.Body, IsSame);
}

void Preprocessor::Engine::define(Identifier &Name, const Macro &New) {
  if (const Macro *Old = Name.Definition; Old && Old->Kind != Computed::No) {
    Diags.report(New.NameLoc, diag::warn_pp_builtin_changed) << 1;
  } else if (Old && !isSameDefinition(*Old, New)) {
    Diags.report(New.NameLoc, diag::warn_pp_redefined) << &Name;
    Diags.report(Old->NameLoc, diag::note_pp_previous_definition);
  }
  Name.Definition = new (Arena) Macro(New);
}

void Preprocessor::Engine::handleUndef(const Token &DirectiveName) {
  Token Tok;
  Lex->lex(Tok);
  Identifier *Name = macroName(Tok, /*ToChange=*/true);
  if (!Name)
    return;
  expectEndOfDirective(DirectiveName);
  if (Name->Definition && Name->Definition->Kind != Computed::No)
    Diags.report(Tok.Loc, diag::warn_pp_builtin_changed) << 0;
  Name->Definition = nullptr;
}
