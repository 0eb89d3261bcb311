// A recursive-descent parser for C17 and GNU C, with one token of look-ahead. It builds no tree of
// its own: it hands each construct to Sema as soon as it has read it.
//
// After a syntax error the parser is *lost*: it reports nothing more and unwinds to the nearest
// closing bracket, statement or declaration, where it skips ahead and finds its place again.

#pragma once

#include "lex/TokenSource.h"
#include "sema/Sema.h"

#define SYSU_DIAGNOSTICS "parse/Diagnostics.def"
#include "basic/DeclareDiagnostics.h"

namespace sysu {

class Parser {
public:
  Parser(TokenSource &Source, Sema &S);

  void translationUnit();
  /// A type name that is the whole input; null after an error.
  QualType wholeTypeName() {
    QualType T = typeName();
    return !IsLost && Tok.is(tok::eof) ? T : QualType();
  }

private:
  //===--- Parser.cpp: tokens, errors and limits ---===//

  /// Moves to the next token, and returns where the one left behind is.
  SourceLocation consume() {
    Previous = Tok.Loc;
    if (std::exchange(HasAhead, false))
      Tok = Ahead;
    else
      read(Tok);
    return Previous;
  }
  bool consumeIf(tok::Kind Kind) { return Tok.is(Kind) && (consume(), true); }
  const Token &peek() {
    if (!std::exchange(HasAhead, true))
      read(Ahead);
    return Ahead;
  }
  void read(Token &Into) {
    Source.next(Into);
    if (Into.is(tok::unknown)) [[unlikely]]
      replaceUnknown(Into);
  }
  void replaceUnknown(Token &Unknown);

  /// Reports that \p What should come next, and gets lost.
  std::nullptr_t expected(const char *What);
  std::nullptr_t notSupported();
  /// A keyword of one of Clang's further extensions, which Tokens.def lists last.
  static bool isReservedExtension(tok::Kind Kind) { return Kind >= tok::kw_half; }
  /// Consumes \p Kind, or reports it missing after the previous token.
  bool expect(tok::Kind Kind, const char *Where = nullptr) {
    return consumeIf(Kind) || missing(Kind, Where);
  }
  bool missing(tok::Kind Kind, const char *Where);
  /// Reports a missing semicolon, and goes on as if it came next. Not after peek().
  void assumeSemicolon(const char *Where);
  /// Consumes the bracket that closes the one at \p Open, skipping to it after an error.
  bool expectClosing(tok::Kind Kind, SourceLocation Open) {
    return (!IsLost && consumeIf(Kind)) || skipToClosing(Kind, Open);
  }
  bool skipToClosing(tok::Kind Kind, SourceLocation Open);
  Identifier *expectIdentifier();
  /// Skips one token, or all of the brackets that it opens.
  void skipBalanced();
  /// If lost, skips past the end of the statement or declaration.
  void recover();

  /// Counts one level of a construct that can hold itself, for as long as it lives.
  class Nested {
  public:
    explicit Nested(Parser &P) : P(P) { P.checkDepth(++P.Nesting); }
    ~Nested() { --P.Nesting; }

  private:
    Parser &P;
  };
  /// Past the limit, these two end the input.
  void checkDepth(unsigned Depth);
  void countLink(unsigned &Links);
  void giveUp();

  //===--- Specifiers.cpp, Attributes.cpp ---===//

  bool startsTypeName(const Token &First) const;
  bool startsDeclaration();
  bool looksLikeUnknownType();
  void specifiers(DeclSpec &Spec);
  bool specifier(DeclSpec &Spec);
  void storageClass(DeclSpec &Spec);
  void typeKeyword(DeclSpec &Spec);
  void setType(DeclSpec &Spec, QualType T, const Token &First);
  unsigned qualifiers(ParsedAttrs &Attrs);
  QualType typeOfSpecifier();
  QualType tagSpecifier(DeclSpec &Spec);
  void memberDeclaration();
  void enumerators();

  void attributes(ParsedAttrs &Attrs) {
    while (Tok.is(tok::kw___attribute))
      attributeSpecifier(Attrs);
  }
  void attributeSpecifier(ParsedAttrs &Attrs);
  void attribute(ParsedAttrs &Attrs);
  void alignmentSpecifier(ParsedAttrs &Attrs);
  void asmLabelAndAttributes(Declarator &D);

  //===--- Declarators.cpp, Declarations.cpp ---===//

  void declarator(Declarator &D);
  void directDeclarator(Declarator &D);
  void arrayStep(Declarator &D);
  void functionStep(Declarator &D, SourceLocation Open, ParsedAttrs FirstAttrs);
  void parameters(DeclaratorStep &Step, SmallVector<ParmVarDecl *, 8> &List,
                  ParsedAttrs FirstAttrs);
  QualType typeName();

  void externalDeclaration();
  /// \p Spec holds where it begins, and any attributes already read.
  void declaration(DeclSpec &Spec, Declarator::Place Where, SmallVector<Decl *, 4> &Declared);
  Decl *initDeclarator(Declarator &D);
  void functionDefinition(Declarator &D);
  void oldStyleParameters(const DeclaratorStep &Step);
  Decl *staticAssertion();
  /// False if any part of it had errors.
  bool initialiser(ParsedInit &Init);
  bool bracedInitialiser(ParsedInit &Init);
  bool designators(SmallVector<Designator, 4> &Path, bool AllowsRanges);

  //===--- Statements.cpp, Asm.cpp ---===//

  Stmt *statement();
  void endStatement();
  Stmt *blockItem();
  Stmt *declarationStatement(DeclSpec Spec);
  Stmt *attributedItem(bool AllowsDeclaration);
  CompoundStmt *compoundStatement(bool IsExpression = false);
  Stmt *localLabels();
  Stmt *expressionStatement();
  Stmt *labelled(auto *Label);
  Stmt *namedLabel();
  Stmt *caseLabel();
  Expr *parenthesised();
  Stmt *substatement();
  Stmt *loopBody();
  Stmt *ifStatement();
  Stmt *switchStatement();
  Stmt *whileStatement();
  Stmt *doStatement();
  Stmt *forStatement();
  Stmt *jumpStatement();
  Stmt *asmStatement();
  void asmOperands(SmallVector<AsmOperand, 4> &Operands, bool AreOutputs);

  //===--- Expressions.cpp, Primaries.cpp ---===//

  Expr *expression();
  Expr *assignmentExpression();
  Expr *constantExpression();
  Expr *expressionFrom(unsigned Lowest);
  Expr *conditionalTail(Expr *Condition, SourceLocation Question);
  /// \p IsAddressed: it is the operand of `&`.
  Expr *castExpression(bool IsAddressed = false);
  Expr *prefixOperator(UnaryOp Op);
  Expr *sizeOrAlignment();
  Expr *parenthesisedOrCast(bool IsAddressed);
  Expr *compoundLiteral(SourceLocation Open, QualType T);
  Expr *postfixOperators(Expr *E, bool IsAddressed = false);
  Expr *callTail(Expr *Callee);

  Expr *primaryExpression();
  StringLiteral *stringLiteral();
  Expr *statementExpression(SourceLocation Open);
  Expr *genericSelection(SourceLocation Keyword, SourceLocation Open);
  Expr *keywordCall();

  TokenSource &Source;
  Sema &S;
  Context &Ctx;
  Token Tok, Ahead;
  bool HasAhead = false, IsLost = false;
  /// The token before which another was last found missing.
  SourceLocation LastMissing;
  SourceLocation Previous;

  unsigned Nesting = 0;
  /// Labels and else-if arms now open; the operators of the outermost expression.
  unsigned StatementLinks = 0, OperatorLinks = 0;
  bool InExpression = false;

  bool InLoop = false, InSwitch = false;
  /// The innermost block is that of a statement expression.
  bool InStatementExpression = false;
  /// Initialisers as written, which are dropped with their external declaration.
  llvm::BumpPtrAllocator Scratch;
};

} // namespace sysu
