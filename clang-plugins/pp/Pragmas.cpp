// #pragma and _Pragma. Some pragmas end here; some are obeyed here but also kept in -E output,
// since the compiler that reads it needs them; the rest go to the parser's handler.

#include "basic/WarningOptions.h"
#include "lex/Literals.h"
#include "pp/Engine.h"
#include "pp/Spelling.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace sysu;

/// Drops the first token if it is spelled \p Spelling.
static bool consume(ArrayRef<Token> &Tokens, StringRef Spelling) {
  bool IsThere = !Tokens.empty() && Tokens.front().spelling() == Spelling;
  Tokens = Tokens.drop_front(IsThere);
  return IsThere;
}

static bool consumeVendor(ArrayRef<Token> &Tokens) {
  return consume(Tokens, "GCC") || consume(Tokens, "clang");
}

/// Drops the parentheses around \p Tokens, if it has them.
static bool consumeParens(ArrayRef<Token> &Tokens) {
  if (Tokens.size() < 2 || Tokens.front().isNot(tok::l_paren) || Tokens.back().isNot(tok::r_paren))
    return false;
  Tokens = Tokens.drop_front().drop_back();
  return true;
}

/// The text of an operand that is one or more ordinary strings.
static std::optional<std::string> stringOperand(ArrayRef<Token> Tokens, DiagnosticEngine &Diags) {
  if (Tokens.empty() || any_of(Tokens, [](const Token &T) { return T.isNot(tok::string_literal); }))
    return std::nullopt;
  std::optional<StringValue> String = parseString(Tokens, Diags);
  return String ? std::optional(String->Bytes.str().str()) : std::nullopt;
}

/// Undoes only \" and \\ (C17 6.10.9).
static std::string destringize(StringRef Literal) {
  StringRef Body = Literal.drop_back().substr(Literal.find('"') + 1);
  std::string Text;
  for (size_t I = 0; I != Body.size(); ++I) {
    I += Body.substr(I).starts_with("\\\"") || Body.substr(I).starts_with("\\\\");
    Text += Body[I];
  }
  return Text;
}

// _Pragma ( string )
bool Preprocessor::Engine::handlePragmaOperator(Token &Name) {
  // In an argument it waits until the argument is used, to take effect there.
  if (ArgumentDepth || OperatorDepth || Lex->isInDirective())
    return false;

  Token Parts[3];
  SaveAndRestore Nested(OperatorDepth, OperatorDepth + 1);
  for (auto [Index, Part] : enumerate(Parts)) {
    next(Part);
    if (Index == 1 ? !tok::isStringLiteral(Part.Kind)
                   : Part.isNot(Index == 0 ? tok::l_paren : tok::r_paren)) {
      Diags.report(Name.Loc, diag::err_pp_pragma_operator);
      Name = Part;
      return false;
    }
  }

  Token Line;
  makeToken(Line, tok::unknown, destringize(Parts[1].spelling()), {Name.Loc, Parts[2].Loc});
  Lexer Text(Line.spelling(), Line.Loc, Lexing);
  Text.beginDirective();
  readPragma(Name.Loc, Text);
  PendingFlags = Token::StartOfLine;
  return true;
}

void Preprocessor::Engine::readPragma(SourceLocation Loc, Lexer &From) {
  TokenBuffer Words;
  for (Token Tok; From.lex(Tok), Tok.isNot(tok::eod);)
    Words.push_back(Tok);
  if (!Words.empty() && handleOwnPragma(Loc, Words))
    return;

  if (!Words.empty() && is_contained({"pack", "message"}, Words.front().spelling())) {
    TokenBuffer Written = std::exchange(Words, {Words.front()});
    expandAlone(ArrayRef(Written).drop_front(), Words);
  }
  if (Observer)
    Observer->pragma(Loc, joinTokens(Words));
  if (!Words.empty())
    handleSharedPragma(Loc, Words);
}

/// The pragmas that act on preprocessing alone. False for any other.
bool Preprocessor::Engine::handleOwnPragma(SourceLocation Loc, ArrayRef<Token> Words) {
  OpenFile &File = Files.back();
  if (consume(Words, "once")) {
    if (File.Origin.File)
      File.Origin.File->IsOnce = true;
    return true;
  }
  if (bool IsPush = consume(Words, "push_macro"); IsPush || consume(Words, "pop_macro")) {
    if (!handleMacroStackPragma(Loc, Words, IsPush))
      Diags.report(Loc, diag::warn_pp_pragma_malformed) << (IsPush ? "push_macro" : "pop_macro");
    return true;
  }

  if (!consumeVendor(Words))
    return false;
  if (consume(Words, "poison")) {
    for (const Token &Word : Words)
      if (Word.identifier())
        Word.Name->Definition = new (Arena) Macro{.Kind = Computed::Poisoned};
    return true;
  }
  if (!consume(Words, "system_header"))
    return false;
  if (Files.size() > 1 && !Loc.isMacro()) {
    File.Origin.IsSystem = true;
    Sources.addLineMarker(Loc, {.Line = Sources.presumed(Loc).Line + 1, .IsSystem = true});
    notifyFileChange(PreprocessorObserver::FileChange::Rename);
  }
  return true;
}

void Preprocessor::Engine::handleSharedPragma(SourceLocation Loc, ArrayRef<Token> Words) {
  ArrayRef<Token> Operands = Words;
  bool HasVendor = consumeVendor(Operands);
  StringRef Name = Operands.empty() ? "" : Operands.consume_front().spelling();

  bool IsWellFormed = true;
  if (!HasVendor && Name == "pack")
    IsWellFormed = handlePackPragma(Loc, Operands);
  else if (HasVendor && Name == "diagnostic")
    IsWellFormed = handleDiagnosticPragma(Loc, Operands);
  else if (HasVendor ? Name == "warning" || Name == "error" : Name == "message")
    IsWellFormed = handleMessagePragma(Loc, Operands, Name == "error");
  else if (Owner.OnPragma)
    Owner.OnPragma(Loc, Words);
  if (!IsWellFormed)
    Diags.report(Loc, diag::warn_pp_pragma_malformed) << Name;
}

// (push_macro | pop_macro) ( "name" )
bool Preprocessor::Engine::handleMacroStackPragma(SourceLocation Loc, ArrayRef<Token> Operands,
                                                  bool IsPush) {
  std::optional<std::string> Text;
  if (!consumeParens(Operands) || !(Text = stringOperand(Operands, Diags)))
    return false;
  Identifier *Name = Names.get(*Text);
  std::vector<Macro *> &Stack = PushedMacros[Name];
  if (IsPush) {
    Stack.push_back(Name->Definition);
  } else if (Stack.empty()) {
    Diags.report(Loc, diag::warn_pp_pragma_empty_stack) << "pop_macro";
  } else {
    Name->Definition = Stack.back();
    Stack.pop_back();
  }
  return true;
}

// diagnostic (push | pop | (ignored | warning | error | fatal) "-Wname")
bool Preprocessor::Engine::handleDiagnosticPragma(SourceLocation Loc, ArrayRef<Token> Operands) {
  WarningOptions &Options = Diags.warningOptions();
  if (consume(Operands, "push")) {
    Options.push();
    return true;
  }
  if (consume(Operands, "pop")) {
    if (!Options.pop(Loc))
      Diags.report(Loc, diag::warn_pp_pragma_empty_stack) << "diagnostic";
    return true;
  }

  if (Operands.empty())
    return false;
  auto Level = StringSwitch<std::optional<Severity>>(Operands.front().spelling())
                   .Case("ignored", Severity::Ignored)
                   .Case("warning", Severity::Warning)
                   .Cases({"error", "fatal"}, Severity::Error)
                   .Default(std::nullopt);
  std::optional<std::string> Option = stringOperand(Operands.drop_front(), Diags);
  if (!Level || !Option || !Option->starts_with("-W"))
    return false;
  Options.setFrom(Loc, StringRef(*Option).drop_front(2), *Level);
  return true;
}

// (message | warning | error) [(] string [)]
bool Preprocessor::Engine::handleMessagePragma(SourceLocation Loc, ArrayRef<Token> Operands,
                                               bool IsError) {
  consumeParens(Operands);
  std::optional<std::string> Text = stringOperand(Operands, Diags);
  if (Text)
    Diags.report(Loc, IsError ? diag::err_pp_message : diag::warn_pp_pragma_message) << *Text;
  return Text.has_value();
}

// pack ( [n] )  |  pack ( (push | pop) [, label] [, n] )  |  pack ( show )
bool Preprocessor::Engine::handlePackPragma(SourceLocation Loc, ArrayRef<Token> Operands) {
  if (!consumeParens(Operands))
    return false;
  unsigned &Current = Owner.PackAlignment;
  if (consume(Operands, "show")) {
    Diags.report(Loc, diag::warn_pp_pragma_message) << "#pragma pack is " + Twine(Current);
    return true;
  }

  bool IsPush = consume(Operands, "push"), IsPop = !IsPush && consume(Operands, "pop");
  Identifier *Label = nullptr;
  if ((IsPush || IsPop) && consume(Operands, ",") && !Operands.empty() &&
      (Label = Operands.front().identifier())) {
    Operands = Operands.drop_front();
    consume(Operands, ",");
  }
  std::optional<NumericValue> Number;
  if (!Operands.empty()) {
    if (Operands.size() != 1 || Operands.front().isNot(tok::numeric_constant) ||
        !(Number = parseNumber(Operands.front(), Diags)))
      return false;
    if (Number->IsFloating || !is_contained({0U, 1U, 2U, 4U, 8U, 16U}, Number->Integer)) {
      Diags.report(Loc, diag::warn_pp_pragma_pack_value);
      return true;
    }
  }

  if (IsPush)
    PushedPacks.emplace_back(Label, Current);
  if (IsPop) {
    auto Top = find_if(reverse(PushedPacks), [&](auto &P) { return !Label || P.first == Label; });
    if (Top == PushedPacks.rend()) {
      Diags.report(Loc, diag::warn_pp_pragma_empty_stack) << "pack";
    } else {
      Current = Top->second;
      PushedPacks.erase(std::next(Top).base(), PushedPacks.end());
    }
  }
  if (Number || !(IsPush || IsPop))
    Current = Number ? Number->Integer : 0;
  return true;
}
