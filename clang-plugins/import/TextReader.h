// The C text inside a JSON tree, read by our own lexer and parser: types and string literals.
//
// A type's text is C but for the names of tags that have none, such as `(unnamed at f.c:1:8)`. Each
// of those is taken as one identifier, and bound to a stand-in for its tag.

#pragma once

#include "lex/Lexer.h"
#include "lex/Literals.h"
#include "sema/Sema.h"

#include "llvm/ADT/StringMap.h"

namespace sysu::import {

class TextReader {
public:
  explicit TextReader(asg::Context &Graph);

  /// The type that \p Text means in the present scope, or null. Its expressions are put at \p Loc.
  asg::QualType type(llvm::StringRef Text, SourceLocation Loc);
  std::optional<StringValue> string(llvm::StringRef Text);

  void enterScope();
  void leaveScope();
  /// Puts \p D in the present scope. A tag without a name gets the one that its place gives it.
  void declare(asg::Decl &D);
  /// `typedef struct {...} T` makes the structure print as `struct T`.
  void declareNamingTypedef(asg::TagDecl &Tag, asg::TypedefDecl &Typedef);

private:
  void declareStandIn(asg::TagDecl &Tag, Identifier &Name);
  void declarePredefined(asg::QualType Sugar);
  void lex(llvm::StringRef Text, SourceLocation Loc, std::vector<Token> &Tokens);
  std::vector<Token> lexType(llvm::StringRef Text, SourceLocation Loc);

  asg::Context &Graph;
  /// Counts errors and shows none: the caller knows what a failure means.
  DiagnosticEngine Quiet;
  Sema Semantics;
  LexerContext Lexing;
  /// Emptied whenever a name of a type comes or goes.
  llvm::StringMap<asg::QualType> Known;
};

} // namespace sysu::import
