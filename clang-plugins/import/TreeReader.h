// Builds the graph from the nodes of a JSON tree.
//
// A dump gives types only as text, and one text can mean several types: an inner `struct s` may
// hide an outer one, and each `int[n]` has a bound of its own. So text is parsed where the program
// wrote it, and an expression takes its type from its operands if that type reads the same.
//
// Reading stops at the first error. From then on every function returns a harmless stand-in.

#pragma once

#include "import/JsonNode.h"
#include "import/TextReader.h"

#include "llvm/Support/MemoryBufferRef.h"

#define SYSU_DIAGNOSTICS "import/JsonDiagnostics.def"
#include "basic/DeclareDiagnostics.h"

namespace sysu::import {

class TreeReader {
public:
  TreeReader(llvm::MemoryBufferRef Dump, SourceManager &Sources, Context &Graph,
             DiagnosticEngine &Diags)
      : Dump(Dump), Sources(Sources), Graph(Graph), Diags(Diags), Text(Graph) {}

  bool read();

private:
  // TreeReader.cpp: errors, and the parts of a node.
  void reportInDump(size_t Offset, const DiagnosticInfo &Info, const llvm::Twine &Message);
  void damaged(const JsonNode &N, const llvm::Twine &Why);
  void refuse(const JsonNode &N, const DiagnosticInfo &Info, const llvm::Twine &What);
  void notCarried(const JsonNode &N, const llvm::Twine &What) {
    refuse(N, diag::err_json_not_carried, What);
  }
  void unsupported(const JsonNode &N) {
    N.kind().empty() ? damaged(N, "a node has no 'kind'")
                     : refuse(N, diag::err_json_unsupported, "Clang's " + N.kind());
  }
  void requireComplete(const JsonNode &N, QualType T);
  StringRef text(const JsonNode &N, StringRef Key);
  const JsonNode &object(const JsonNode &N, StringRef Key);
  const JsonNode &child(const JsonNode &N, size_t Index);
  void expectChildren(const JsonNode &N, size_t Count);

  // ReadTypes.cpp.
  QualType parseType(const JsonNode &N, StringRef Key);
  QualType writtenType(const JsonNode &N, StringRef Key = "type");
  QualType derivedType(const JsonNode &N, std::initializer_list<QualType> Candidates,
                       StringRef Key = "type");
  QualType typeNode(const JsonNode &N);
  QualType namedTypeNode(const JsonNode &N);
  QualType arrayTypeNode(const JsonNode &N);
  QualType functionTypeNode(const JsonNode &N);

  // ReadDecls.cpp. A node that only Clang's own use explains gives null.
  Decl *decl(const JsonNode &N);
  ArrayRef<Decl *> decls(const JsonNode &N);
  template <typename T, typename... Fields> T *makeDecl(const JsonNode &N, Fields... Values);
  void enter(const JsonNode &N, Decl &D);
  Decl *findDecl(StringRef Id) const;
  ValueDecl *referencedValue(const JsonNode &Use);
  LabelDecl *label(const JsonNode &N, StringRef Key);
  Decl *typedefDecl(const JsonNode &N);
  void startTag(const JsonNode &N, TagDecl &Tag);
  Decl *recordDecl(const JsonNode &N);
  Decl *fieldDecl(const JsonNode &N);
  Decl *enumDecl(const JsonNode &N);
  Decl *enumerator(const JsonNode &N, int64_t Value);
  Decl *functionDecl(const JsonNode &N);
  void functionBody(const JsonNode &N, FunctionDecl &D);
  Decl *variableDecl(const JsonNode &N, VarDecl &D);
  StorageClass storageOf(const JsonNode &N);

  // ReadAttrs.cpp.
  ArrayRef<Attr *> attributes(const JsonNode &Owner);
  void attributeArguments(const JsonNode &N, const JsonNode &Owner, Attr &A);
  /// The children that are neither attributes nor comments.
  static SmallVector<const JsonNode *, 8> contents(const JsonNode &N);

  // ReadStmts.cpp.
  Stmt *stmt(const JsonNode &N);
  Stmt *readStmt(const JsonNode &N, StmtKind Kind);
  Stmt *compound(const JsonNode &N);
  Stmt *loop(const JsonNode &N, StmtKind Kind);
  Stmt *loopBody(const JsonNode &N);
  Stmt *switchPart(const JsonNode &N, StmtKind Kind);
  Stmt *labelled(const JsonNode &N);
  Stmt *returnStmt(const JsonNode &N);
  static std::optional<StmtKind> kindOf(const JsonNode &N);

  // ReadExprs.cpp. \p Wanted is the type that the node's place gives it, if any.
  Expr *expr(const JsonNode &N, QualType Wanted = {});
  Expr *operand(const JsonNode &N, size_t Index, QualType Wanted = {}) {
    return expr(child(N, Index), Wanted);
  }
  Expr *readExpr(const JsonNode &N, StmtKind Kind, QualType Wanted);
  template <typename T, typename... Fields>
  T *makeExpr(const JsonNode &N, QualType Ty, Fields... Values) {
    return Graph.expr<T>(N.Range, N.Range.Begin, Ty, Values...);
  }
  template <typename T, typename... Fields>
  T *wrapper(const JsonNode &N, QualType Wanted, Fields... Values);
  Expr *standIn() { return Graph.expr<IntegerLiteral>({}, {}, Graph.intType(), uint64_t{1}); }
  int64_t constant(const JsonNode &N, const Expr &E);
  Expr *number(const JsonNode &N, StmtKind Kind);
  asg::StringLiteral *stringLiteral(const JsonNode &N, QualType Ty);
  Expr *unary(const JsonNode &N);
  Expr *binary(const JsonNode &N, bool IsCompound);
  Expr *conditional(const JsonNode &N, bool IsBinary);
  Expr *conversion(const JsonNode &N, bool IsWritten, QualType Wanted);
  Expr *call(const JsonNode &N);
  Expr *member(const JsonNode &N);
  FieldDecl *field(const JsonNode &N, StringRef Id, StringRef Name, QualType Of);
  Expr *sizeOrAlignment(const JsonNode &N);
  Expr *initList(const JsonNode &N, QualType Wanted);
  Expr *constantExpr(const JsonNode &N, QualType Wanted);
  Expr *generic(const JsonNode &N);
  Expr *statementExpr(const JsonNode &N);
  Expr *atomic(const JsonNode &N);

  const llvm::MemoryBufferRef Dump;
  SourceManager &Sources;
  Context &Graph;
  DiagnosticEngine &Diags;
  TextReader Text;
  bool Failed = false;

  /// By id. Automatic variables, labels and expressions last for one declaration at file scope.
  llvm::StringMap<Decl *> Declarations, Locals;
  llvm::DenseMap<StringRef, Expr *> Expressions;
  llvm::DenseMap<uintptr_t, std::string> Spellings;

  // What the node being read is inside.
  FunctionDecl *Function = nullptr;
  RecordDecl *Record = nullptr, *LastRecord = nullptr;
  bool InLoop = false, InSwitch = false;
};

} // namespace sysu::import
