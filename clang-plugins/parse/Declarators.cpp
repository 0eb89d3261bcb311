// Declarators and type names.

#include "parse/Parser.h"

using namespace sysu;

static bool needsName(const Declarator &D) {
  return D.Where != Declarator::Parameter && D.Where != Declarator::TypeName;
}

// declarator: '*' type-qualifier-list? declarator | direct-declarator
void Parser::declarator(Declarator &D) {
  Nested Level(*this);
  if (Tok.isNot(tok::star))
    return directDeclarator(D);
  DeclaratorStep Step{DeclaratorStep::Pointer, SourceRange(consume())};
  Step.Qualifiers = qualifiers(D.Attrs);
  declarator(D);
  D.Steps.push_back(Step);
}

// direct-declarator: (identifier? | '(' attributes? declarator ')') (array-step | function-step)*
void Parser::directDeclarator(Declarator &D) {
  D.Loc = Tok.Loc;
  if (Tok.is(tok::identifier) && D.Where != Declarator::TypeName) {
    D.Name = expectIdentifier();
  } else if (SourceLocation Open = Tok.Loc; consumeIf(tok::l_paren)) {
    ParsedAttrs Attrs;
    attributes(Attrs);
    // Where the name may be left out, `(int)` and `()` are parameter lists.
    if (!needsName(D) && (Tok.isOneOf(tok::r_paren, tok::ellipsis) || startsDeclaration())) {
      D.Loc = Tok.Loc;
      functionStep(D, Open, std::move(Attrs));
    } else {
      llvm::append_range(D.Attrs, Attrs);
      declarator(D);
      D.IsInvalid |= !expectClosing(tok::r_paren, Open);
      D.Steps.push_back({DeclaratorStep::Paren, {Open, Previous}});
    }
  } else if (isReservedExtension(Tok.Kind)) {
    notSupported();
  } else if (needsName(D)) {
    expected("an identifier or '('");
  }

  for (unsigned Depth = Nesting; !IsLost && Tok.isOneOf(tok::l_square, tok::l_paren);
       checkDepth(++Depth))
    if (Tok.is(tok::l_square))
      arrayStep(D);
    else
      functionStep(D, consume(), {});
  D.IsInvalid |= IsLost;
  D.End = Previous;
}

// array-step: '[' 'static'? type-qualifier-list? 'static'? (assignment-expression | '*')? ']'
void Parser::arrayStep(Declarator &D) {
  DeclaratorStep Step{DeclaratorStep::Array, SourceRange(consume())};
  Step.Modifiers.IsStatic = consumeIf(tok::kw_static);
  Step.Modifiers.Qualifiers = qualifiers(D.Attrs) & ~AtomicQualifier;
  Step.Modifiers.IsStatic |= consumeIf(tok::kw_static);
  if (Tok.is(tok::star) && peek().is(tok::r_square)) {
    Step.Modifiers.IsStar = consumeIf(tok::star);
  } else if (Tok.isNot(tok::r_square) || Step.Modifiers.IsStatic) {
    Sema::Evaluation Bound(S, /*IsEvaluated=*/true);
    Step.Bound = assignmentExpression();
    D.IsInvalid |= !Step.Bound;
  }
  D.IsInvalid |= !expectClosing(tok::r_square, Step.Range.Begin);
  Step.Range.End = Previous;
  // A bound with errors must not make the next dimension out to be incomplete.
  if (!D.IsInvalid)
    D.Steps.push_back(Step);
}

// parameters: parameter (',' parameter)* (',' '...')?
// parameter:  declaration-specifiers declarator attributes?
void Parser::parameters(DeclaratorStep &Step, SmallVector<ParmVarDecl *, 8> &List,
                        ParsedAttrs FirstAttrs) {
  Step.HasPrototype = true;
  do {
    if (Tok.is(tok::ellipsis)) {
      Step.IsVariadic = consumeIf(tok::ellipsis);
      return;
    }
    if (!startsDeclaration() && Tok.isNot(tok::identifier)) {
      expected("a parameter");
      return;
    }
    DeclSpec Spec;
    Spec.Attrs = std::exchange(FirstAttrs, {});
    specifiers(Spec);
    Declarator D(Spec, Declarator::Parameter);
    declarator(D);
    attributes(D.Attrs);
    List.push_back(S.declareParameter(D));
  } while (!IsLost && consumeIf(tok::comma));
  if (List.size() == 1 && !List[0]->Name && isSameType(List[0]->Ty, Ctx.voidType()))
    List.clear();
}

// function-step: '(' (parameters | identifier (',' identifier)*)? ')'
void Parser::functionStep(Declarator &D, SourceLocation Open, ParsedAttrs FirstAttrs) {
  Sema::Scope Prototype(S);
  DeclaratorStep Step{DeclaratorStep::Function, SourceRange(Open)};
  SmallVector<ParmVarDecl *, 8> List;
  if (Tok.is(tok::identifier) && !Sema::findTypedef(*Tok.Name) &&
      peek().isOneOf(tok::comma, tok::r_paren)) {
    do {
      if (Identifier *Name = expectIdentifier())
        List.push_back(S.nameParameter(*Name, Previous));
    } while (!IsLost && consumeIf(tok::comma));
  } else if (Tok.isNot(tok::r_paren)) {
    parameters(Step, List, std::move(FirstAttrs));
  }
  D.IsInvalid |= !expectClosing(tok::r_paren, Open);
  Step.Range.End = Previous;
  Step.Parameters = Ctx.copy(List);
  if (Tok.is(tok::l_brace) || Tok.is(tok::r_paren))
    Step.Declared = S.declaredInScope();
  D.Steps.push_back(Step);
}

// type-name: specifiers declarator, which has no name
QualType Parser::typeName() {
  if (!startsTypeName(Tok) && !startsDeclaration()) {
    expected("a type");
    return {};
  }
  DeclSpec Spec;
  specifiers(Spec);
  Declarator D(Spec, Declarator::TypeName);
  declarator(D);
  return S.typeName(D);
}
