// Statements. Every node keeps its own range, so that no reader of a long chain has to walk it.

#pragma once

#include "asg/Node.h"
#include "basic/SourceLocation.h"

namespace sysu::asg {

struct Stmt {
  /// From the start of the first token to the start of the last.
  SourceRange Range;
  StmtKind Kind;

  Stmt(StmtKind Kind, SourceRange Range) : Range(Range), Kind(Kind) {}
};

struct NullStmt : NodeOf<StmtKind::NullStmt, Stmt> {};

struct CompoundStmt : NodeOf<StmtKind::CompoundStmt, Stmt> {
  ArrayRef<Stmt *> Body;
};

struct DeclStmt : NodeOf<StmtKind::DeclStmt, Stmt> {
  ArrayRef<Decl *> Decls;
};

/// In C a condition keeps its own type: it is any scalar, to be compared with zero.
struct IfStmt : NodeOf<StmtKind::IfStmt, Stmt> {
  Expr *Condition;
  Stmt *Then;
  /// May be null.
  Stmt *Else;
};

struct SwitchStmt : NodeOf<StmtKind::SwitchStmt, Stmt> {
  Expr *Condition;
  Stmt *Body;
};

struct CaseStmt : NodeOf<StmtKind::CaseStmt, Stmt> {
  Expr *Low;
  /// Null but in `case 1 ... 3`.
  Expr *High;
  Stmt *Body;
};

struct DefaultStmt : NodeOf<StmtKind::DefaultStmt, Stmt> {
  Stmt *Body;
};

struct WhileStmt : NodeOf<StmtKind::WhileStmt, Stmt> {
  Expr *Condition;
  Stmt *Body;
};

struct DoStmt : NodeOf<StmtKind::DoStmt, Stmt> {
  Stmt *Body;
  Expr *Condition;
};

/// An absent clause is null.
struct ForStmt : NodeOf<StmtKind::ForStmt, Stmt> {
  Stmt *Init;
  Expr *Condition;
  Expr *Step;
  Stmt *Body;
};

struct LabelStmt : NodeOf<StmtKind::LabelStmt, Stmt> {
  LabelDecl *Label;
  Stmt *Body;
};

struct GotoStmt : NodeOf<StmtKind::GotoStmt, Stmt> {
  LabelDecl *Label;
};

struct IndirectGotoStmt : NodeOf<StmtKind::IndirectGotoStmt, Stmt> {
  Expr *Target;
};

struct ContinueStmt : NodeOf<StmtKind::ContinueStmt, Stmt> {};
struct BreakStmt : NodeOf<StmtKind::BreakStmt, Stmt> {};

struct ReturnStmt : NodeOf<StmtKind::ReturnStmt, Stmt> {
  /// May be null.
  Expr *Value;
  /// The local that it returns, if that may be built where the result goes.
  VarDecl *NRVOCandidate = nullptr;
};

struct AttributedStmt : NodeOf<StmtKind::AttributedStmt, Stmt> {
  ArrayRef<Attr *> Attrs;
  Stmt *Body;
};

/// `[name] "constraint" (value)`. Outputs, and inputs that can only be in memory, are lvalues.
struct AsmOperand {
  StringRef Name;
  StringRef Constraint;
  Expr *Value;
};

struct GCCAsmStmt : NodeOf<StmtKind::GCCAsmStmt, Stmt> {
  /// As written, with GCC's `%0` and `%[name]`.
  StringRef Text;
  /// No colon follows the text, so `%` in it means itself.
  bool IsBasic;
  bool IsVolatile;
  ArrayRef<AsmOperand> Outputs;
  ArrayRef<AsmOperand> Inputs;
  ArrayRef<StringRef> Clobbers;
  /// The targets of `asm goto`.
  ArrayRef<AddrLabelExpr *> Labels;
};

} // namespace sysu::asg
