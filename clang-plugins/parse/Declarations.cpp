// The translation unit, declarations, function definitions and initialisers.

#include "parse/Parser.h"

using namespace sysu;

// translation-unit: external-declaration*
void Parser::translationUnit() {
  while (Tok.isNot(tok::eof)) {
    externalDeclaration();
    if (IsLost) {
      recover();
      consumeIf(tok::r_brace);
    }
    Scratch.Reset();
  }
  S.finishTranslationUnit();
}

// external-declaration: function-definition | declaration | 'asm' '(' string-literal ')' ';' | ';'
void Parser::externalDeclaration() {
  while (consumeIf(tok::kw___extension__))
    ;
  SourceLocation Begin = Tok.Loc;
  if (consumeIf(tok::semi)) {
    S.emptyDeclaration(Begin);
  } else if (consumeIf(tok::r_brace)) {
    S.report(Begin, diag::err_unmatched_brace);
  } else if (consumeIf(tok::kw_asm)) {
    SourceLocation Open = Tok.Loc;
    StringLiteral *Text = expect(tok::l_paren, "after 'asm'") ? stringLiteral() : nullptr;
    if (expectClosing(tok::r_paren, Open) && Text)
      S.fileScopeAsm({Begin, Previous}, Text);
    expect(tok::semi, "after 'asm'");
  } else {
    DeclSpec Spec;
    SmallVector<Decl *, 4> Declared;
    declaration(Spec, Declarator::File, Declared);
  }
}

// declaration: declaration-specifiers (init-declarator (',' init-declarator)*)? ';'
//            | static-assertion
void Parser::declaration(DeclSpec &Spec, Declarator::Place Where,
                         SmallVector<Decl *, 4> &Declared) {
  auto Add = [&](Decl *D) {
    if (D)
      Declared.push_back(D);
  };
  if (Tok.is(tok::kw__Static_assert))
    return Add(staticAssertion());
  specifiers(Spec);
  if (IsLost)
    return;
  if (consumeIf(tok::semi))
    return Add(S.declareNothing(Spec));
  Add(Spec.OwnedTag);

  bool IsFirst = true;
  do {
    Declarator D(Spec, Where);
    ParsedAttrs Leading;
    attributes(Leading);
    declarator(D);
    llvm::append_range(D.Attrs, Leading);
    asmLabelAndAttributes(D);
    const DeclaratorStep *Function = D.functionStep();
    if (std::exchange(IsFirst, false) && Function && D.Name && !IsLost &&
        (Tok.is(tok::l_brace) ||
         (!Function->HasPrototype && !Function->Parameters.empty() && startsDeclaration())))
      return functionDefinition(D);
    Add(initDeclarator(D));
  } while (!IsLost && consumeIf(tok::comma));
  if (!IsLost)
    expect(tok::semi, "after a declaration");
}

// init-declarator: declarator asm-label? attributes? ('=' initialiser)?
Decl *Parser::initDeclarator(Declarator &D) {
  ParsedInit Init;
  if (D.Spec.isDeduced()) {
    bool IsValid = expect(tok::equal, "and an initialiser for '__auto_type'") && initialiser(Init);
    return S.declareDeduced(D, IsValid ? &Init : nullptr);
  }
  // The name is in scope in its own initialiser.
  Decl *Declared = S.declare(D, Tok.is(tok::equal));
  if (Declared && !IsLost && consumeIf(tok::equal))
    S.initialise(*Declared, initialiser(Init) ? &Init : nullptr);
  else if (Declared)
    S.leaveUninitialised(*Declared);
  return Declared;
}

void Parser::oldStyleParameters(const DeclaratorStep &Step) {
  Sema::Scope Parameters(S);
  while (!IsLost && startsDeclaration()) {
    DeclSpec Spec;
    specifiers(Spec);
    do {
      Declarator D(Spec, Declarator::Parameter);
      declarator(D);
      attributes(D.Attrs);
      S.declareOldStyleParameter(Step, D);
    } while (!IsLost && consumeIf(tok::comma));
    expect(tok::semi, "after a declaration");
  }
}

// function-definition: declaration-specifiers declarator declaration* compound-statement
void Parser::functionDefinition(Declarator &D) {
  const DeclaratorStep &Step = *D.functionStep();
  if (D.Where != Declarator::File) {
    S.report(Tok.Loc, diag::err_nested_function);
    IsLost = true;
    return;
  }
  if (Tok.isNot(tok::l_brace))
    oldStyleParameters(Step);
  if (IsLost || Tok.isNot(tok::l_brace)) {
    expected("the function's body");
    return;
  }
  S.declareDefinition(D);
  Sema::Scope Body(S);
  S.startBody(Step);
  S.finishBody(*compoundStatement());
}

// static-assertion: '_Static_assert' '(' constant-expression (',' string-literal)? ')' ';'
Decl *Parser::staticAssertion() {
  SourceLocation Keyword = consume(), Open = Tok.Loc;
  if (!expect(tok::l_paren, "after '_Static_assert'"))
    return nullptr;
  Expr *Condition = constantExpression();
  StringLiteral *Message = !IsLost && consumeIf(tok::comma) ? stringLiteral() : nullptr;
  Decl *Assertion = expectClosing(tok::r_paren, Open)
                        ? S.staticAssertion({Keyword, Previous}, Condition, Message)
                        : nullptr;
  expect(tok::semi, "after a static assertion");
  return Assertion;
}

// initialiser: assignment-expression | braced-initialiser
bool Parser::initialiser(ParsedInit &Init) {
  if (Tok.is(tok::l_brace))
    return bracedInitialiser(Init);
  Init.Value = assignmentExpression();
  if (Init.Value)
    Init.Range = Init.Value->Range;
  return Init.Value;
}

// designators: ('.' identifier | '[' constant-expression ('...' constant-expression)? ']')*
bool Parser::designators(SmallVector<Designator, 4> &Path, bool AllowsRanges) {
  bool IsValid = true;
  for (unsigned Depth = Nesting; !IsLost && Tok.isOneOf(tok::period, tok::l_square);
       checkDepth(++Depth)) {
    Designator Step{Tok.Loc};
    if (consumeIf(tok::period)) {
      Step.Field = expectIdentifier();
    } else {
      consume();
      IsValid &= (Step.Index = AllowsRanges ? constantExpression() : expression()) != nullptr;
      if (AllowsRanges && consumeIf(tok::ellipsis))
        IsValid &= (Step.Last = constantExpression()) != nullptr;
      IsValid &= expectClosing(tok::r_square, Step.Loc);
    }
    Path.push_back(Step);
  }
  return IsValid && !IsLost;
}

// braced-initialiser: '{' (item (',' item)* ','?)? '}'
// item:               (designators '=' | identifier ':')? initialiser
bool Parser::bracedInitialiser(ParsedInit &Init) {
  Nested Level(*this);
  SourceLocation Open = consume();
  SmallVector<ParsedInit, 8> Items;
  bool IsValid = true;
  while (Tok.isNot(tok::r_brace)) {
    SmallVector<Designator, 4> Path;
    if (Tok.is(tok::identifier) && peek().is(tok::colon)) {
      Path.push_back({Tok.Loc, expectIdentifier()});
      consume();
    } else {
      IsValid &= designators(Path, /*AllowsRanges=*/true);
      // Old GNU C has `[3] 7`.
      if (Path.size() == 1 && Path[0].Index)
        consumeIf(tok::equal);
      else if (!Path.empty())
        expect(tok::equal, "after a designator");
    }
    ParsedInit &Item = Items.emplace_back();
    IsValid &= !IsLost && initialiser(Item);
    if (!Path.empty())
      Item.Designators = ArrayRef(Path).copy(Scratch);
    if (IsLost || !consumeIf(tok::comma))
      break;
  }
  IsValid &= expectClosing(tok::r_brace, Open);
  Init.Range = {Open, Previous};
  Init.Items = ArrayRef(Items).copy(Scratch);
  return IsValid;
}
