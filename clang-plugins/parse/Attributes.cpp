// GNU attributes, and what else becomes one: `_Alignas` and asm labels.

#include "parse/Parser.h"

using namespace sysu;

// attributes: '__attribute__' '(' '(' attribute? (',' attribute?)* ')' ')'
void Parser::attributeSpecifier(ParsedAttrs &Attrs) {
  consume();
  SourceLocation Open = Tok.Loc;
  if (!expect(tok::l_paren, "after '__attribute__'") || !expect(tok::l_paren))
    return;
  do {
    if (Tok.identifier())
      attribute(Attrs);
  } while (!IsLost && consumeIf(tok::comma));
  expectClosing(tok::r_paren, Open);
  expectClosing(tok::r_paren, Open);
}

// attribute: word ('(' (assignment-expression (',' assignment-expression)*)? ')')?
void Parser::attribute(ParsedAttrs &Attrs) {
  StringRef Name = plainAttributeName(Tok.spelling());
  ParsedAttr Parsed{findAttribute(Name), Name, SourceRange(consume())};
  if (!Parsed.Kind && !Sema::isCallingConvention(Name)) {
    if (isUnsupportedAttribute(Name))
      S.report(Previous, diag::err_not_supported) << "the attribute '" + Name + "'";
    else
      S.report(Previous, diag::warn_unknown_attribute) << Name;
    if (Tok.is(tok::l_paren))
      skipBalanced();
    return;
  }
  if (SourceLocation Open = Tok.Loc; consumeIf(tok::l_paren)) {
    if (Parsed.Kind && infoOf(*Parsed.Kind).Arguments.starts_with("n") && Tok.is(tok::identifier)) {
      Parsed.Word = expectIdentifier();
      consumeIf(tok::comma);
    }
    SmallVector<Expr *, 4> Arguments;
    if (Tok.isNot(tok::r_paren))
      do
        Arguments.push_back(constantExpression());
      while (!IsLost && consumeIf(tok::comma));
    if (!expectClosing(tok::r_paren, Open) || llvm::is_contained(Arguments, nullptr))
      return;
    Parsed.Arguments = ArrayRef(Arguments).copy(Scratch);
    Parsed.Range.End = Previous;
  }
  Attrs.push_back(Parsed);
}

// alignment-specifier: '_Alignas' '(' (type-name | constant-expression) ')'
void Parser::alignmentSpecifier(ParsedAttrs &Attrs) {
  Nested Level(*this);
  ParsedAttr Parsed{AttrKind::Aligned, "_Alignas", SourceRange(consume())};
  SourceLocation Open = Tok.Loc;
  if (!expect(tok::l_paren, "after '_Alignas'"))
    return;
  if (startsTypeName(Tok))
    Parsed.TypeArgument = typeName();
  else if (Expr *Bytes = constantExpression())
    Parsed.Arguments = ArrayRef(Bytes).copy(Scratch);
  if (expectClosing(tok::r_paren, Open) && (Parsed.TypeArgument || !Parsed.Arguments.empty()))
    Attrs.push_back(Parsed);
}

// ('asm' '(' string-literal ')')? attributes?
void Parser::asmLabelAndAttributes(Declarator &D) {
  if (consumeIf(tok::kw_asm)) {
    SourceLocation Open = Tok.Loc;
    Expr *Label = expect(tok::l_paren, "after 'asm'") ? stringLiteral() : nullptr;
    if (expectClosing(tok::r_paren, Open) && Label)
      D.Attrs.push_back({AttrKind::AsmLabel, "asm", SourceRange(Label->Loc), nullptr,
                         ArrayRef(Label).copy(Scratch)});
  }
  attributes(D.Attrs);
  D.End = Previous;
}
