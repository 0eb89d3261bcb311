// Statements. One with errors comes back null, or with null parts.

#include "parse/Parser.h"

#include "sema/Warnings.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace sysu;
using llvm::SaveAndRestore;

// statement: labelled-statement | compound-statement | expression-statement | selection-statement
//          | iteration-statement | jump-statement | asm-statement | attributes statement
Stmt *Parser::statement() {
  switch (Tok.Kind) {
  case tok::identifier:
    return peek().is(tok::colon) ? namedLabel() : expressionStatement();
  case tok::kw_case:
  case tok::kw_default:
    return caseLabel();
  case tok::l_brace: {
    Sema::Scope Block(S);
    return compoundStatement();
  }
  case tok::semi:
    return Ctx.stmt<NullStmt>(SourceRange(consume()));
  case tok::kw_if:
    return ifStatement();
  case tok::kw_switch:
    return switchStatement();
  case tok::kw_while:
    return whileStatement();
  case tok::kw_do:
    return doStatement();
  case tok::kw_for:
    return forStatement();
  case tok::kw_goto:
  case tok::kw_continue:
  case tok::kw_break:
  case tok::kw_return: {
    Stmt *Jump = jumpStatement();
    endStatement();
    return Jump;
  }
  case tok::kw_asm:
    return asmStatement();
  case tok::kw___attribute:
    return attributedItem(/*AllowsDeclaration=*/false);
  case tok::kw_else:
    return S.report(consume(), diag::err_else_without_if);
  default:
    return expressionStatement();
  }
}

void Parser::endStatement() {
  if (!IsLost)
    expect(tok::semi, "after a statement");
  if (IsLost)
    recover();
}

// block-item: declaration | statement
Stmt *Parser::blockItem() {
  if (Tok.is(tok::kw___attribute))
    return attributedItem(/*AllowsDeclaration=*/true);
  while (Tok.is(tok::kw___extension__) &&
         (peek().isOneOf(tok::kw___extension__, tok::kw_typedef, tok::kw_static, tok::kw_extern,
                         tok::kw_register, tok::kw__Static_assert) ||
          startsTypeName(peek())))
    consume();
  return startsDeclaration() ? declarationStatement({}) : statement();
}

Stmt *Parser::declarationStatement(DeclSpec Spec) {
  SourceLocation Begin = Spec.Begin.isValid() ? Spec.Begin : Tok.Loc;
  SmallVector<Decl *, 4> Declared;
  declaration(Spec, Declarator::Block, Declared);
  recover();
  if (Declared.empty())
    return nullptr;
  return Ctx.stmt<DeclStmt>({Begin, Previous}, Ctx.copy(Declared));
}

Stmt *Parser::attributedItem(bool AllowsDeclaration) {
  DeclSpec Spec;
  Spec.Begin = Tok.Loc;
  attributes(Spec.Attrs);
  if (AllowsDeclaration && startsDeclaration())
    return declarationStatement(std::move(Spec));
  return S.attributedStatement(Spec.Begin, Spec.Attrs, statement());
}

// local-labels: '__label__' identifier (',' identifier)* ';'
Stmt *Parser::localLabels() {
  SourceLocation Keyword = consume();
  SmallVector<Decl *, 4> Labels;
  do {
    if (Identifier *Name = expectIdentifier())
      Labels.push_back(S.declareLocalLabel(Keyword, *Name, Previous));
  } while (!IsLost && consumeIf(tok::comma));
  endStatement();
  return Ctx.stmt<DeclStmt>({Keyword, Previous}, Ctx.copy(Labels));
}

// compound-statement: '{' local-labels* block-item* '}'
CompoundStmt *Parser::compoundStatement(bool IsExpression) {
  Nested Level(*this);
  SaveAndRestore Kind(InStatementExpression, IsExpression);
  SourceLocation Open = consume();
  SmallVector<Stmt *, 16> Body;
  while (Tok.is(tok::kw___label__))
    Body.push_back(localLabels());
  while (!Tok.isOneOf(tok::r_brace, tok::eof)) {
    if (Stmt *Item = blockItem())
      Body.push_back(Item);
    if (IsLost)
      recover();
  }
  expectClosing(tok::r_brace, Open);
  return Ctx.stmt<CompoundStmt>({Open, Previous}, Ctx.copy(Body));
}

// expression-statement: expression ';'
Stmt *Parser::expressionStatement() {
  Expr *E = expression();
  endStatement();
  return S.expressionStatement(E, InStatementExpression && Tok.is(tok::r_brace));
}

/// Reads what follows a label's colon. As in C23, that may be a declaration, or nothing.
Stmt *Parser::labelled(auto *Label) {
  SaveAndRestore Links(StatementLinks);
  countLink(StatementLinks);
  Stmt *Body = Tok.is(tok::r_brace) ? nullptr : blockItem();
  if (!Label)
    return Body;
  Label->Body = Body ? Body : Ctx.stmt<NullStmt>(SourceRange(Previous));
  Label->Range.End = Label->Body->Range.End;
  return Label;
}

// labelled-statement: identifier ':' attributes? statement
Stmt *Parser::namedLabel() {
  Identifier &Name = *Tok.Name;
  SourceLocation Loc = consume();
  consume();
  ParsedAttrs Attrs;
  attributes(Attrs);
  return labelled(S.defineLabel(Name, Loc, Attrs));
}

// labelled-statement: 'case' constant-expression ('...' constant-expression)? ':' statement
//                   | 'default' ':' statement
Stmt *Parser::caseLabel() {
  bool IsDefault = Tok.is(tok::kw_default);
  SourceLocation Keyword = consume();
  Expr *Low = IsDefault ? nullptr : constantExpression();
  Expr *High = Low && consumeIf(tok::ellipsis) ? constantExpression() : nullptr;
  if (IsLost || !expect(tok::colon, "after a label"))
    return nullptr;
  return IsDefault ? labelled(S.defaultLabel(Keyword)) : labelled(S.caseLabel(Keyword, Low, High));
}

// '(' expression ')'
Expr *Parser::parenthesised() {
  SourceLocation Open = Tok.Loc;
  if (!consumeIf(tok::l_paren))
    return expected("'('");
  Expr *E = expression();
  return expectClosing(tok::r_paren, Open) ? E : nullptr;
}

/// The body of a selection or iteration statement, which is a scope even without braces.
Stmt *Parser::substatement() {
  // After a broken condition, a brace is still a good place to go on from.
  IsLost &= Tok.isNot(tok::l_brace);
  if (Tok.is(tok::l_brace) || IsLost)
    return IsLost ? nullptr : statement();
  Nested Level(*this);
  Sema::Scope Body(S);
  SaveAndRestore Kind(InStatementExpression, false);
  return statement();
}

Stmt *Parser::loopBody() {
  SaveAndRestore Loop(InLoop, true);
  return substatement();
}

static SourceLocation endOf(const Stmt *S) { return S ? S->Range.End : SourceLocation(); }

// 'if' '(' expression ')' statement ('else' statement)?
Stmt *Parser::ifStatement() {
  Sema::Scope Statement(S);
  SourceLocation Keyword = consume();
  Expr *Condition = S.condition(Keyword, parenthesised());
  SourceLocation Close = Previous;
  Stmt *Then = substatement(), *Else = nullptr;
  if (!IsLost && consumeIf(tok::kw_else)) {
    SaveAndRestore Links(StatementLinks);
    countLink(StatementLinks);
    Else = Tok.is(tok::kw_if) ? ifStatement() : substatement();
  } else if (Then) {
    warnIfEmptyBody(S, Close, *Then);
  }
  return Ctx.stmt<IfStmt>({Keyword, endOf(Else ? Else : Then)}, Condition, Then, Else);
}

// 'switch' '(' expression ')' statement
Stmt *Parser::switchStatement() {
  Sema::Scope Statement(S);
  SourceLocation Keyword = consume();
  Expr *Condition = S.startSwitch(parenthesised());
  SaveAndRestore Switch(InSwitch, true);
  Stmt *Body = substatement();
  S.finishSwitch();
  return Ctx.stmt<SwitchStmt>({Keyword, endOf(Body)}, Condition, Body);
}

// 'while' '(' expression ')' statement
Stmt *Parser::whileStatement() {
  Sema::Scope Statement(S);
  SourceLocation Keyword = consume();
  Expr *Condition = S.condition(Keyword, parenthesised());
  Stmt *Body = loopBody();
  return Ctx.stmt<WhileStmt>({Keyword, endOf(Body)}, Condition, Body);
}

// 'do' statement 'while' '(' expression ')' ';'
Stmt *Parser::doStatement() {
  Sema::Scope Statement(S);
  SourceLocation Keyword = consume();
  Stmt *Body = loopBody();
  if (!consumeIf(tok::kw_while))
    return expected("'while' after the body of 'do'");
  Expr *Condition = S.condition(Keyword, parenthesised());
  SourceLocation Close = Previous;
  endStatement();
  return Ctx.stmt<DoStmt>({Keyword, Close}, Body, Condition);
}

// 'for' '(' (declaration | expression? ';') expression? ';' expression? ')' statement
Stmt *Parser::forStatement() {
  Sema::Scope Statement(S);
  SourceLocation Keyword = consume(), Open = Tok.Loc;
  if (!consumeIf(tok::l_paren))
    return expected("'('");
  auto Semicolon = [&] {
    if (!consumeIf(tok::semi))
      expected("';' in the head of 'for'");
  };
  Stmt *Init = nullptr;
  if (startsDeclaration()) {
    if ((Init = declarationStatement({})))
      S.checkForDeclarations(cast<DeclStmt>(*Init));
  } else if (!consumeIf(tok::semi)) {
    Init = S.expressionStatement(expression());
    Semicolon();
  }
  Expr *Condition = IsLost || Tok.is(tok::semi) ? nullptr : S.condition(Keyword, expression());
  Semicolon();
  Expr *Step = IsLost || Tok.is(tok::r_paren) ? nullptr : S.expressionStatement(expression());
  while (IsLost && !Tok.isOneOf(tok::r_paren, tok::l_brace, tok::r_brace, tok::eof))
    skipBalanced();
  expectClosing(tok::r_paren, Open);
  Stmt *Body = loopBody();
  return Ctx.stmt<ForStmt>({Keyword, endOf(Body)}, Init, Condition, Step, Body);
}

// jump-statement: 'goto' identifier | 'goto' '*' expression | 'continue' | 'break'
//               | 'return' expression?
Stmt *Parser::jumpStatement() {
  tok::Kind Kind = Tok.Kind;
  SourceLocation Keyword = consume();
  switch (Kind) {
  case tok::kw_goto:
    if (consumeIf(tok::star))
      return S.indirectGoto(Keyword, expression());
    if (Identifier *Label = expectIdentifier())
      return S.gotoStatement(Keyword, *Label, Previous);
    return nullptr;
  case tok::kw_continue:
    if (InLoop)
      return Ctx.stmt<ContinueStmt>(SourceRange(Keyword));
    return S.report(Keyword, diag::err_outside_loop) << "continue" << false;
  case tok::kw_break:
    if (InLoop || InSwitch)
      return Ctx.stmt<BreakStmt>(SourceRange(Keyword));
    return S.report(Keyword, diag::err_outside_loop) << "break" << true;
  default:
    if (Tok.is(tok::semi))
      return S.returnStatement(Keyword, nullptr);
    Expr *Value = expression();
    return Value ? S.returnStatement(Keyword, Value) : nullptr;
  }
}
