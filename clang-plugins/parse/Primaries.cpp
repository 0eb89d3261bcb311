// Primary expressions, and the keywords that look like calls.

#include "parse/Parser.h"

using namespace sysu;

// primary-expression: identifier | constant | string-literal | '__func__' | keyword-call
Expr *Parser::primaryExpression() {
  Expr *E;
  switch (Tok.Kind) {
  case tok::identifier: {
    Identifier &Name = *Tok.Name;
    SourceLocation Loc = consume();
    return S.name(Name, Loc, Tok.is(tok::l_paren));
  }
  case tok::numeric_constant:
    E = S.number(Tok);
    break;
  case tok::kw___func__:
  case tok::kw___FUNCTION__:
  case tok::kw___PRETTY_FUNCTION__:
    E = S.functionName(Tok);
    break;
  case tok::kw__Generic:
  case tok::kw___builtin_choose_expr:
  case tok::kw___builtin_offsetof:
  case tok::kw___builtin_types_compatible_p:
  case tok::kw___builtin_va_arg:
    return keywordCall();
  default:
    if (tok::isStringLiteral(Tok.Kind))
      return stringLiteral();
    if (!tok::isCharConstant(Tok.Kind))
      return isReservedExtension(Tok.Kind) ? notSupported() : expected("expression");
    E = S.character(Tok);
  }
  consume();
  return E;
}

// string-literal: one or more, which join
StringLiteral *Parser::stringLiteral() {
  SmallVector<Token, 4> Pieces;
  for (; tok::isStringLiteral(Tok.Kind); consume())
    Pieces.push_back(Tok);
  return Pieces.empty() ? expected("a string") : S.string(Pieces);
}

// '(' compound-statement ')'
Expr *Parser::statementExpression(SourceLocation Open) {
  unsigned Errors = S.Diags.errorCount();
  CompoundStmt *Body = nullptr;
  {
    Sema::Scope Block(S);
    Sema::Evaluation Statements(S, S.isEvaluated());
    if (S.startStatementExpression(Open))
      Body = compoundStatement(/*IsExpression=*/true);
    else
      skipBalanced();
  }
  // A statement with errors is missing from the body, and may have been its value.
  if (!expectClosing(tok::r_paren, Open) || S.Diags.errorCount() != Errors)
    return nullptr;
  return S.statementExpression({Open, Previous}, Body);
}

// assignment-expression (',' (type-name | 'default') ':' assignment-expression)+ ')'
Expr *Parser::genericSelection(SourceLocation Keyword, SourceLocation Open) {
  Expr *Controlling = (Sema::Evaluation(S, /*IsEvaluated=*/false), assignmentExpression());
  SmallVector<GenericAssociation, 8> Associations;
  SmallVector<SourceLocation, 8> TypeLocs;
  bool IsValid = Controlling;
  for (bool More = expect(tok::comma); More && !IsLost; More = consumeIf(tok::comma)) {
    TypeLocs.push_back(Tok.Loc);
    bool IsDefault = consumeIf(tok::kw_default);
    QualType T = IsDefault ? QualType() : typeName();
    Expr *Value = expect(tok::colon) ? assignmentExpression() : nullptr;
    IsValid &= Value && (IsDefault || T);
    Associations.push_back({T, Value});
  }
  if (!expectClosing(tok::r_paren, Open) || !IsValid)
    return nullptr;
  return S.genericSelection({Keyword, Previous}, Controlling, Associations, TypeLocs);
}

// keyword-call: '_Generic' '(' generic-selection
//             | '__builtin_choose_expr' '(' constant-expression ',' expression ',' expression ')'
//             | '__builtin_offsetof' '(' type-name ',' identifier designators ')'
//             | '__builtin_types_compatible_p' '(' type-name ',' type-name ')'
//             | '__builtin_va_arg' '(' expression ',' type-name ')'
Expr *Parser::keywordCall() {
  Nested Level(*this);
  tok::Kind Kind = Tok.Kind;
  SourceLocation Keyword = consume(), Open = Tok.Loc;
  if (!expect(tok::l_paren))
    return nullptr;
  auto NextValue = [&] { return expect(tok::comma) ? assignmentExpression() : nullptr; };
  auto NextType = [&] { return expect(tok::comma) ? typeName() : QualType(); };
  auto Closes = [&] { return expectClosing(tok::r_paren, Open); };

  switch (Kind) {
  case tok::kw__Generic:
    return genericSelection(Keyword, Open);
  case tok::kw___builtin_choose_expr: {
    Expr *Condition = assignmentExpression(), *Then = NextValue(), *Else = NextValue();
    return Closes() ? S.chooseExpression({Keyword, Previous}, Condition, Then, Else) : nullptr;
  }
  case tok::kw___builtin_offsetof: {
    QualType Base = typeName();
    expect(tok::comma);
    SmallVector<Designator, 4> Path{{Tok.Loc, expectIdentifier()}};
    bool IsValid = designators(Path, /*AllowsRanges=*/false);
    return Closes() && IsValid ? S.offsetOf({Keyword, Previous}, Base, Path) : nullptr;
  }
  case tok::kw___builtin_types_compatible_p: {
    QualType Left = typeName(), Right = NextType();
    return Closes() ? S.typesCompatible({Keyword, Previous}, Left, Right) : nullptr;
  }
  default: {
    Expr *List = assignmentExpression();
    QualType T = NextType();
    SourceLocation TypeLoc = Previous;
    return Closes() ? S.vaArg({Keyword, Previous}, List, T, TypeLoc) : nullptr;
  }
  }
}
