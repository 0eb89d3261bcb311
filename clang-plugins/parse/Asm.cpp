// GNU C's inline assembly.

#include "parse/Parser.h"

using namespace sysu;

// asm-operands: (asm-operand (',' asm-operand)*)?
// asm-operand:  ('[' identifier ']')? string-literal '(' expression ')'
void Parser::asmOperands(SmallVector<AsmOperand, 4> &Operands, bool AreOutputs) {
  if (!tok::isStringLiteral(Tok.Kind) && Tok.isNot(tok::l_square))
    return;
  do {
    Identifier *Name = nullptr;
    if (SourceLocation Open = Tok.Loc; consumeIf(tok::l_square)) {
      Name = expectIdentifier();
      expectClosing(tok::r_square, Open);
    }
    if (const StringLiteral *Constraint = stringLiteral())
      Operands.push_back({Name ? Name->name() : "", Constraint->Bytes,
                          S.asmOperand(*Constraint, parenthesised(), AreOutputs)});
  } while (!IsLost && consumeIf(tok::comma));
}

// asm-statement: 'asm' ('volatile' | 'inline' | 'goto')* '(' string-literal
//                (':' asm-operands (':' asm-operands (':' clobbers (':' labels)?)?)?)? ')' ';'
Stmt *Parser::asmStatement() {
  SourceLocation Keyword = consume();
  bool IsVolatile = false, IsGoto = false;
  for (; Tok.isOneOf(tok::kw_volatile, tok::kw_inline, tok::kw_goto); consume()) {
    IsVolatile |= Tok.is(tok::kw_volatile);
    IsGoto |= Tok.is(tok::kw_goto);
  }
  SourceLocation Open = Tok.Loc;
  const StringLiteral *Text = expect(tok::l_paren, "after 'asm'") ? stringLiteral() : nullptr;
  bool IsBasic = Tok.is(tok::r_paren);
  auto NextSection = [&] {
    // `::` is one token, and here two colons.
    bool IsDouble = Tok.is(tok::coloncolon);
    if (IsDouble)
      Tok.Kind = tok::colon;
    return IsDouble || (!IsLost && consumeIf(tok::colon));
  };

  SmallVector<AsmOperand, 4> Outputs, Inputs;
  SmallVector<StringRef, 4> Clobbers;
  SmallVector<AddrLabelExpr *, 2> Labels;
  if (NextSection())
    asmOperands(Outputs, /*AreOutputs=*/true);
  if (NextSection())
    asmOperands(Inputs, /*AreOutputs=*/false);
  if (NextSection() && tok::isStringLiteral(Tok.Kind))
    do {
      if (const StringLiteral *Clobber = stringLiteral())
        Clobbers.push_back(Clobber->Bytes);
    } while (!IsLost && consumeIf(tok::comma));
  if (IsGoto && NextSection())
    do {
      if (Identifier *Label = expectIdentifier())
        Labels.push_back(S.labelAddress(Previous, *Label, Previous));
    } while (!IsLost && consumeIf(tok::comma));
  expectClosing(tok::r_paren, Open);
  SourceLocation Close = Previous;
  endStatement();
  if (!Text)
    return nullptr;
  return Ctx.stmt<GCCAsmStmt>({Keyword, Close}, Text->Bytes, IsBasic, IsVolatile, Ctx.copy(Outputs),
                              Ctx.copy(Inputs), Ctx.copy(Clobbers), Ctx.copy(Labels));
}
