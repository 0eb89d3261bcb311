// The description of each node: its head, its properties and its children, as in Clang's dumps.

#pragma once

#include "asg/Context.h"
#include "dump/TreeWriter.h"

#include <variant>
#include <vector>

namespace sysu::dump {

class Describer {
public:
  explicit Describer(TreeWriter &Out) : Out(Out) {}
  void run(llvm::ArrayRef<asg::Decl *> Declarations);

private:
  struct Absent {};
  struct ArrayFiller {
    const asg::Expr *Filler;
  };
  struct GenericCase {
    const asg::GenericAssociation *Association;
    bool IsSelected;
  };
  struct PragmaPack {
    unsigned Alignment;
  };
  struct ValueNote {
    const asg::ConstantExpr *Constant;
  };
  struct DeclNote {
    const asg::Decl *Declaration;
  };
  using Node =
      std::variant<Absent, const asg::Stmt *, const asg::Decl *, const asg::Attr *, asg::QualType,
                   ArrayFiller, GenericCase, PragmaPack, ValueNote, DeclNote>;
  struct Pending {
    Node What;
    unsigned Depth;
    bool IsLastChild;
    bool MayBeShared;
  };

  // Describe.cpp: the walk, and types.
  void finishNode(size_t FirstChild);
  void describe(Absent);
  void describe(DeclNote Note);
  void describe(asg::QualType T);
  void describeArray(const asg::ArrayType &Array);
  void describeFunction(const asg::FunctionType &Function);
  void describeSugar(const asg::SugarType &Sugar);
  void declaredBy(const asg::Decl &D);

  // DescribeDecl.cpp.
  void describe(const asg::Decl *D);
  void describe(const asg::Attr *A);
  void describe(PragmaPack Pack);
  void describeTag(const asg::TagDecl &Tag);
  void describeFunction(const asg::FunctionDecl &Function);
  void describeVariable(const asg::VarDecl &Variable);
  void describeEntity(const asg::ValueDecl &D, bool HasSymbol, asg::StorageClass Storage);
  void describeArguments(const asg::Attr &A);
  void name(const asg::Decl &D);
  const void *parentOf(const asg::Decl &D) const;

  // DescribeStmt.cpp.
  void describe(const asg::Stmt *S);
  void describe(ArrayFiller Filler);
  void describe(GenericCase Case);
  void describe(ValueNote Note);
  void describeStatement(const asg::Stmt &S);
  void describeExpression(const asg::Expr &E);
  void describeLiteral(const asg::Expr &E);
  void describeOperands(const asg::Expr &E);
  void unevaluated(bool IsUnevaluated);

  void child(Node What) { Stack.push_back({What, Head.Depth + 1, false, SharesChildren}); }
  void childOrAbsent(const asg::Stmt *S) { S ? child(S) : child(Absent{}); }
  /// Leaves out null nodes and implicit declarations.
  void children(const auto &...Nodes) { (add(Nodes), ...); }
  void add(const asg::Stmt *S) {
    if (S)
      child(S);
  }
  void add(const asg::Decl *D) {
    if (!D->IsImplicit || llvm::isa<asg::FieldDecl>(D))
      child(D);
  }
  void add(const asg::Attr *A) { child(A); }
  void add(asg::QualType T) { child(T); }
  template <typename T> void add(llvm::ArrayRef<T> Nodes) {
    for (const T &Each : Nodes)
      add(Each);
  }

  /// `"Key": true` and \p Word, if \p IsSet.
  void flag(bool IsSet, StringRef Key, StringRef Word) {
    if (IsSet) {
      Out.literal(Key, "true");
      Out.text(Word);
    }
  }
  /// `"Key": "Value"` and the value, between \p Before and \p After.
  void word(StringRef Key, StringRef Value, StringRef Before = " ", StringRef After = "") {
    Out.string(Key, Value);
    Out.text(Before + Value + After);
  }

  TreeWriter &Out;
  /// Of the node being described.
  NodeHead Head;
  /// Expressions are shared only below an initialiser list, a `?:`, a type or an attribute.
  bool SharesChildren = false;
  /// The nodes still to come, the next one last.
  std::vector<Pending> Stack;
};

} // namespace sysu::dump
