// Evaluates the expression of an #if (C17 6.10.1), in intmax_t and uintmax_t.

#include "basic/Limits.h"
#include "basic/Target.h"
#include "lex/Literals.h"
#include "pp/Engine.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace sysu;

namespace {

struct Value {
  uint64_t Bits = 0;
  bool IsUnsigned = false;
  /// Set if the whole expression is `defined Tested`, negated or not.
  Identifier *Tested = nullptr;
  bool IsNegated = false;

  int64_t asSigned() const { return static_cast<int64_t>(Bits); }
};

enum Precedence { NotAnOperator, Comma, Choice };

} // namespace

static unsigned precedenceOf(tok::Kind Kind) {
  using namespace tok;
  // clang-format off
  switch (Kind) {
  case comma: return Comma;
  case question: return Choice;
  case pipepipe: return 3;
  case ampamp: return 4;
  case tok::pipe: return 5;
  case caret: return 6;
  case amp: return 7;
  case equalequal: case exclaimequal: return 8;
  case less: case lessequal: case greater: case greaterequal: return 9;
  case lessless: case greatergreater: return 10;
  case plus: case minus: return 11;
  case star: case slash: case percent: return 12;
  default: return NotAnOperator;
  }
  // clang-format on
}

static Value shift(tok::Kind Op, Value Left, uint64_t Count) {
  if (Op == tok::lessless)
    return {Count < 64 ? Left.Bits << Count : 0, Left.IsUnsigned};
  Count = std::min<uint64_t>(Count, 63);
  return {Left.IsUnsigned ? Left.Bits >> Count : Left.asSigned() >> Count, Left.IsUnsigned};
}

/// Overflow wraps, and division by zero gives 0.
static Value apply(tok::Kind Op, Value Left, Value Right) {
  bool IsUnsigned = Left.IsUnsigned || Right.IsUnsigned;
  uint64_t L = Left.Bits, R = Right.Bits;
  bool IsLess = IsUnsigned ? L < R : Left.asSigned() < Right.asSigned();
  uint64_t Quotient = 0;
  if ((Op == tok::slash || Op == tok::percent) && R)
    Quotient = IsUnsigned ? L / R : R == UINT64_MAX ? -L : Left.asSigned() / Right.asSigned();

  using namespace tok;
  // clang-format off
  switch (Op) {
  case star: return {L * R, IsUnsigned};
  case slash: return {Quotient, IsUnsigned};
  case percent: return {L - Quotient * R, IsUnsigned};
  case plus: return {L + R, IsUnsigned};
  case minus: return {L - R, IsUnsigned};
  case amp: return {L & R, IsUnsigned};
  case caret: return {L ^ R, IsUnsigned};
  case tok::pipe: return {L | R, IsUnsigned};
  case lessless: case greatergreater: return shift(Op, Left, R);
  case less: return {IsLess};
  case lessequal: return {IsLess || L == R};
  case greater: return {!IsLess && L != R};
  case greaterequal: return {!IsLess};
  case equalequal: return {L == R};
  case exclaimequal: return {L != R};
  case ampamp: return {L && R};
  case pipepipe: return {L || R};
  default: return {R, Right.IsUnsigned};
  }
  // clang-format on
}

/// After an error the current token stays tok::eod, which ends every loop.
class Preprocessor::Engine::Condition {
public:
  explicit Condition(Engine &PP) : PP(PP) { PP.next(Tok); }

  std::optional<Value> evaluate() {
    Value Result = binary(Choice, /*IsLive=*/true);
    if (Tok.isNot(tok::eod))
      fail(Tok.Loc, diag::err_pp_expected_operator);
    return HasFailed ? std::nullopt : std::optional(Result);
  }

private:
  Value binary(unsigned Lowest, bool IsLive);
  Value choice(Value Test, bool IsLive);
  Value unary(bool IsLive);
  Value definedOperator();
  Value operand(bool IsLive);
  std::optional<Value> literal();

  void advance() {
    if (Tok.isNot(tok::eod))
      PP.next(Tok);
  }
  void expect(tok::Kind Kind) {
    if (Tok.isNot(Kind))
      fail(Tok.Loc, diag::err_pp_expected, tok::spelling(Kind));
    advance();
  }
  Value stop() {
    HasFailed = true;
    Tok.Kind = tok::eod;
    return {};
  }
  template <typename... Arguments>
  Value fail(SourceLocation Loc, const DiagnosticInfo &Info, Arguments... Args) {
    if (HasFailed)
      return {};
    warnIfLookalike(Tok, PP.Diags);
    (void)(PP.Diags.report(Loc, Info) << ... << Args);
    return stop();
  }

  Engine &PP;
  Token Tok;
  unsigned Depth = 0;
  bool HasFailed = false;
};

// binary: unary (operator binary)*
// An operand that is not live is parsed but may divide by zero.
Value Preprocessor::Engine::Condition::binary(unsigned Lowest, bool IsLive) {
  Value Left = unary(IsLive);
  for (unsigned Level; (Level = precedenceOf(Tok.Kind)) >= Lowest;) {
    Token Op = Tok;
    advance();
    if (Op.is(tok::question)) {
      Left = choice(Left, IsLive);
      continue;
    }
    bool IsDecided = (Op.is(tok::ampamp) && !Left.Bits) || (Op.is(tok::pipepipe) && Left.Bits);
    Value Right = binary(Level + 1, IsLive && !IsDecided);
    if (Op.isOneOf(tok::slash, tok::percent) && !Right.Bits && IsLive)
      fail(Op.Loc, diag::err_pp_division_by_zero, Op.is(tok::slash));
    Left = apply(Op.Kind, Left, Right);
  }
  return Left;
}

// choice: test ? binary : binary
Value Preprocessor::Engine::Condition::choice(Value Test, bool IsLive) {
  SaveAndRestore Nested(Depth, Depth + 1);
  Value Then = binary(Comma, IsLive && Test.Bits);
  expect(tok::colon);
  Value Else = binary(Choice, IsLive && !Test.Bits);
  return {Test.Bits ? Then.Bits : Else.Bits, Then.IsUnsigned || Else.IsUnsigned};
}

// unary: (+ | - | ~ | !) unary | ( binary ) | operand
Value Preprocessor::Engine::Condition::unary(bool IsLive) {
  SaveAndRestore Nested(Depth, Depth + 1);
  if (Depth > limits::MacroNesting)
    return fail(Tok.Loc, diag::fatal_pp_nesting, 1, limits::MacroNesting);
  if (!Tok.isOneOf(tok::plus, tok::minus, tok::tilde, tok::exclaim, tok::l_paren))
    return operand(IsLive);

  tok::Kind Op = Tok.Kind;
  advance();
  if (Op == tok::l_paren) {
    Value Inner = binary(Comma, IsLive);
    expect(tok::r_paren);
    return Inner;
  }
  Value V = unary(IsLive);
  if (Op == tok::exclaim)
    return {!V.Bits, false, V.Tested, !V.IsNegated};
  return {Op == tok::minus ? -V.Bits : Op == tok::tilde ? ~V.Bits : V.Bits, V.IsUnsigned};
}

// operand: defined ... | identifier | integer | character
Value Preprocessor::Engine::Condition::operand(bool IsLive) {
  if (Tok.identifier() == PP.Defined)
    return definedOperator();
  if (Identifier *Name = Tok.identifier()) {
    SourceLocation Loc = Tok.Loc;
    advance();
    if (Tok.is(tok::l_paren))
      return fail(Loc, diag::err_pp_undefined_call, Name);
    if (IsLive)
      PP.Diags.report(Loc, diag::warn_pp_undefined) << Name;
    return {};
  }

  if (Tok.isNot(tok::numeric_constant) && !tok::isCharConstant(Tok.Kind))
    return fail(Tok.Loc, diag::err_pp_expected_value, Tok.isOneOf(tok::eod, tok::r_paren));
  std::optional<Value> Literal = literal();
  if (!Literal)
    return stop();
  advance();
  return *Literal;
}

std::optional<Value> Preprocessor::Engine::Condition::literal() {
  if (Tok.is(tok::numeric_constant)) {
    std::optional<NumericValue> Number = parseNumber(Tok, PP.Diags);
    if (!Number)
      return std::nullopt;
    if (Number->IsFloating || Number->IsImaginary)
      return fail(Tok.Loc, diag::err_pp_not_integer, !Number->IsFloating);
    return Value{Number->Integer, Number->IsUnsigned || Number->Integer > INT64_MAX};
  }

  bool IsCharSigned = PP.Machine.isCharSigned(PP.Lexing.Lang);
  std::optional<CharValue> Char = parseCharConstant(Tok, IsCharSigned, PP.Diags);
  if (!Char)
    return std::nullopt;
  if (Char->Kind == Encoding::Wide ? PP.Machine.isWCharSigned()
                                   : Char->Kind == Encoding::Ordinary && IsCharSigned)
    return Value{static_cast<uint64_t>(static_cast<int32_t>(Char->Value))};
  return Value{Char->Value, true};
}

// defined name | defined ( name )
Value Preprocessor::Engine::Condition::definedOperator() {
  PP.nextUnexpanded(Tok);
  bool HasParens = Tok.is(tok::l_paren);
  if (HasParens)
    PP.nextUnexpanded(Tok);
  Identifier *Name = PP.macroName(Tok, /*ToChange=*/false);
  if (!Name)
    return stop();
  advance();
  if (HasParens)
    expect(tok::r_paren);
  return {Name->Definition != nullptr, false, Name};
}

bool Preprocessor::Engine::evaluateCondition(Identifier *&Guard) {
  // A condition that used a macro may mean something else the next time.
  SourceLocation LastUse = OutermostUse;
  std::optional<Value> Result = Condition(*this).evaluate();
  if (Result && Result->IsNegated && OutermostUse == LastUse)
    Guard = Result->Tested;
  return Result && Result->Bits;
}
