// Operators. Binary ones are read by precedence climbing, so `a + b + ...` is a loop.

#include "parse/Parser.h"

#include "llvm/Support/SaveAndRestore.h"

#include <array>

using namespace sysu;

namespace {

enum Precedence : uint8_t {
  NotAnOperator,
  Comma,
  Assignment,
  Conditional,
  LogicalOr,
  LogicalAnd,
  BitwiseOr,
  BitwiseXor,
  BitwiseAnd,
  Equality,
  Relational,
  Shift,
  Additive,
  Multiplicative,
};

struct Operator {
  Precedence Level = NotAnOperator;
  BinaryOp Op = BinaryOp::Comma;
};

constexpr auto Operators = [] {
  std::array<Operator, tok::NumKinds> Table{};
  auto WithCompound = [&](tok::Kind Plain, tok::Kind Compound, Precedence Level, BinaryOp Op) {
    Table[Plain] = {Level, Op};
    Table[Compound] = {Assignment, Op};
  };
  WithCompound(tok::star, tok::starequal, Multiplicative, BinaryOp::Mul);
  WithCompound(tok::slash, tok::slashequal, Multiplicative, BinaryOp::Div);
  WithCompound(tok::percent, tok::percentequal, Multiplicative, BinaryOp::Rem);
  WithCompound(tok::plus, tok::plusequal, Additive, BinaryOp::Add);
  WithCompound(tok::minus, tok::minusequal, Additive, BinaryOp::Sub);
  WithCompound(tok::lessless, tok::lesslessequal, Shift, BinaryOp::Shl);
  WithCompound(tok::greatergreater, tok::greatergreaterequal, Shift, BinaryOp::Shr);
  WithCompound(tok::amp, tok::ampequal, BitwiseAnd, BinaryOp::And);
  WithCompound(tok::caret, tok::caretequal, BitwiseXor, BinaryOp::Xor);
  WithCompound(tok::pipe, tok::pipeequal, BitwiseOr, BinaryOp::Or);
  Table[tok::less] = {Relational, BinaryOp::LT};
  Table[tok::greater] = {Relational, BinaryOp::GT};
  Table[tok::lessequal] = {Relational, BinaryOp::LE};
  Table[tok::greaterequal] = {Relational, BinaryOp::GE};
  Table[tok::equalequal] = {Equality, BinaryOp::EQ};
  Table[tok::exclaimequal] = {Equality, BinaryOp::NE};
  Table[tok::ampamp] = {LogicalAnd, BinaryOp::LAnd};
  Table[tok::pipepipe] = {LogicalOr, BinaryOp::LOr};
  Table[tok::question] = {Conditional};
  Table[tok::equal] = {Assignment, BinaryOp::Assign};
  Table[tok::comma] = {Comma, BinaryOp::Comma};
  return Table;
}();

} // namespace

Expr *Parser::expression() { return expressionFrom(Comma); }
Expr *Parser::assignmentExpression() { return expressionFrom(Assignment); }

Expr *Parser::constantExpression() {
  Sema::Evaluation Constant(S, /*IsEvaluated=*/true);
  return expressionFrom(Conditional);
}

/// An expression whose operators all have at least the precedence \p Lowest.
Expr *Parser::expressionFrom(unsigned Lowest) {
  if (!InExpression)
    OperatorLinks = 0;
  llvm::SaveAndRestore Inside(InExpression, true);
  Expr *Left = castExpression();
  while (Operators[Tok.Kind].Level >= Lowest && !IsLost) {
    auto [Level, Op] = Operators[Tok.Kind];
    SourceLocation Loc = consume();
    countLink(OperatorLinks);
    if (Level == Conditional) {
      Left = conditionalTail(Left, Loc);
      continue;
    }
    // Only assignments group to the right.
    Expr *Right = expressionFrom(Level == Assignment ? Level : Level + 1);
    Left = Level == Assignment && Op != BinaryOp::Assign
               ? S.compoundAssignment(Op, Loc, Left, Right)
               : S.binary(Op, Loc, Left, Right);
  }
  return Left;
}

// conditional-expression: logical-or-expression '?' expression? ':' conditional-expression
Expr *Parser::conditionalTail(Expr *Condition, SourceLocation Question) {
  if (consumeIf(tok::colon))
    return S.binaryConditional(Condition, Question, expressionFrom(Conditional));
  Expr *Then = expression();
  if (IsLost || !consumeIf(tok::colon))
    return expected("':'");
  return S.conditional(Condition, Question, Then, expressionFrom(Conditional));
}

// cast-expression: '(' type-name ')' cast-expression | unary-operator cast-expression
//                | sizeof-expression | '&&' identifier | postfix-expression
Expr *Parser::castExpression(bool IsAddressed) {
  switch (Tok.Kind) {
  case tok::plusplus:
    return prefixOperator(UnaryOp::PreInc);
  case tok::minusminus:
    return prefixOperator(UnaryOp::PreDec);
  case tok::amp:
    return prefixOperator(UnaryOp::AddrOf);
  case tok::star:
    return prefixOperator(UnaryOp::Deref);
  case tok::plus:
    return prefixOperator(UnaryOp::Plus);
  case tok::minus:
    return prefixOperator(UnaryOp::Minus);
  case tok::tilde:
    return prefixOperator(UnaryOp::Not);
  case tok::exclaim:
    return prefixOperator(UnaryOp::LNot);
  case tok::kw___real:
    return prefixOperator(UnaryOp::Real);
  case tok::kw___imag:
    return prefixOperator(UnaryOp::Imag);
  case tok::kw___extension__:
    return prefixOperator(UnaryOp::Extension);
  case tok::kw_sizeof:
  case tok::kw__Alignof:
  case tok::kw___alignof:
    return sizeOrAlignment();
  case tok::ampamp: {
    SourceLocation Loc = consume();
    Identifier *Label = expectIdentifier();
    return Label ? S.labelAddress(Loc, *Label, Previous) : nullptr;
  }
  case tok::l_paren:
    return parenthesisedOrCast(IsAddressed);
  default:
    return postfixOperators(primaryExpression(), IsAddressed);
  }
}

Expr *Parser::prefixOperator(UnaryOp Op) {
  Nested Level(*this);
  SourceLocation Loc = consume();
  return S.unary(Op, Loc, castExpression(Op == UnaryOp::AddrOf));
}

// '(' type-name ')' (cast-expression | braced-initialiser) | '(' (expression | compound-statement)
// ')'
Expr *Parser::parenthesisedOrCast(bool IsAddressed) {
  Nested Level(*this);
  SourceLocation Open = consume();
  if (Tok.is(tok::l_brace))
    return postfixOperators(statementExpression(Open));
  if (!startsTypeName(Tok)) {
    Expr *Inner = expression();
    Inner = expectClosing(tok::r_paren, Open) ? S.parentheses({Open, Previous}, Inner) : nullptr;
    return postfixOperators(Inner, IsAddressed);
  }
  QualType T = typeName();
  if (!expectClosing(tok::r_paren, Open))
    T = {};
  return Tok.is(tok::l_brace) ? compoundLiteral(Open, T)
                              : S.explicitCast(Open, T, castExpression());
}

Expr *Parser::compoundLiteral(SourceLocation Open, QualType T) {
  ParsedInit Init;
  return postfixOperators(bracedInitialiser(Init) ? S.compoundLiteral(Open, T, Init) : nullptr);
}

// sizeof-expression: ('sizeof' | '_Alignof' | '__alignof__') (unary-expression | '(' type-name ')')
Expr *Parser::sizeOrAlignment() {
  Nested Level(*this);
  Trait Which = Tok.is(tok::kw_sizeof)     ? Trait::SizeOf
                : Tok.is(tok::kw__Alignof) ? Trait::AlignOf
                                           : Trait::GNUAlignOf;
  SourceLocation Keyword = consume();
  Expr *Operand = nullptr;
  QualType T;
  {
    Sema::Evaluation Measured(S, /*IsEvaluated=*/false);
    if (Tok.is(tok::l_paren) && startsTypeName(peek())) {
      SourceLocation Open = consume();
      T = typeName();
      if (!expectClosing(tok::r_paren, Open))
        return nullptr;
      if (Tok.is(tok::l_brace))
        Operand = compoundLiteral(Open, std::exchange(T, {}));
    } else {
      Operand = castExpression();
    }
  }
  return S.sizeOrAlignment(Which, {Keyword, Previous}, Operand, T);
}

// '(' (assignment-expression (',' assignment-expression)*)? ')'
Expr *Parser::callTail(Expr *Callee) {
  Nested Level(*this);
  SourceLocation Open = consume();
  SmallVector<Expr *, 8> Arguments;
  if (Tok.isNot(tok::r_paren))
    do
      Arguments.push_back(assignmentExpression());
    while (!IsLost && consumeIf(tok::comma));
  return expectClosing(tok::r_paren, Open) ? S.call(Callee, Arguments, Previous) : nullptr;
}

// postfix-expression: primary-expression ('[' expression ']' | call-tail | ('.' | '->') identifier
//                                         | '++' | '--')*
Expr *Parser::postfixOperators(Expr *E, bool IsAddressed) {
  for (; !IsLost; countLink(OperatorLinks)) {
    switch (Tok.Kind) {
    case tok::l_square: {
      Nested Level(*this);
      SourceLocation Open = consume();
      Expr *Index = expression();
      E = expectClosing(tok::r_square, Open) ? S.subscript(E, Index, Previous, IsAddressed)
                                             : nullptr;
      break;
    }
    case tok::l_paren:
      E = callTail(E);
      break;
    case tok::period:
    case tok::arrow: {
      Token Operator = Tok;
      consume();
      Identifier *Name = expectIdentifier();
      E = Name ? S.member(E, Operator, *Name, Previous) : nullptr;
      break;
    }
    case tok::plusplus:
      E = S.unary(UnaryOp::PostInc, consume(), E);
      break;
    case tok::minusminus:
      E = S.unary(UnaryOp::PostDec, consume(), E);
      break;
    default:
      return E;
    }
  }
  return nullptr;
}
