// Reading statements.

#include "import/TreeReader.h"

#include "import/Verify.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace sysu;
using namespace sysu::import;
using llvm::SaveAndRestore;

std::optional<StmtKind> TreeReader::kindOf(const JsonNode &N) {
  return llvm::StringSwitch<std::optional<StmtKind>>(N.kind())
#define STMT(NAME) .Case(#NAME, StmtKind::NAME)
#include "asg/Nodes.def"
      .Default(std::nullopt);
}

Stmt *TreeReader::stmt(const JsonNode &N) {
  std::optional<StmtKind> Kind = kindOf(N);
  if (Failed || !Kind || *Kind >= StmtKind::IntegerLiteral)
    return expr(N);
  Stmt *S = readStmt(N, *Kind);
  if (const char *Fault = Failed ? nullptr : findFault(Graph, *S))
    damaged(N, Fault);
  return S;
}

Stmt *TreeReader::readStmt(const JsonNode &N, StmtKind Kind) {
  switch (Kind) {
  case StmtKind::CompoundStmt:
    return compound(N);
  case StmtKind::DeclStmt: {
    SaveAndRestore<RecordDecl *> Outside(Record, nullptr);
    return Graph.stmt<DeclStmt>(N.Range, decls(N));
  }
  case StmtKind::IfStmt: {
    Expr *Condition = operand(N, 0);
    Stmt *Then = stmt(child(N, 1));
    Stmt *Else = N.is("hasElse") ? stmt(child(N, 2)) : nullptr;
    expectChildren(N, Else ? 3 : 2);
    return Graph.stmt<IfStmt>(N.Range, Condition, Then, Else);
  }
  case StmtKind::SwitchStmt:
  case StmtKind::CaseStmt:
  case StmtKind::DefaultStmt:
    return switchPart(N, Kind);
  case StmtKind::WhileStmt:
  case StmtKind::DoStmt:
  case StmtKind::ForStmt:
    return loop(N, Kind);
  case StmtKind::LabelStmt:
    return labelled(N);
  case StmtKind::GotoStmt:
    return Graph.stmt<GotoStmt>(N.Range, label(N, "targetLabelDeclId"));
  case StmtKind::IndirectGotoStmt:
    return Graph.stmt<IndirectGotoStmt>(N.Range, operand(N, 0));
  case StmtKind::ContinueStmt:
  case StmtKind::BreakStmt:
    if (!InLoop && (Kind == StmtKind::ContinueStmt || !InSwitch))
      damaged(N, "this " + N.kind() + " is outside every loop");
    if (Kind == StmtKind::BreakStmt)
      return Graph.stmt<BreakStmt>(N.Range);
    return Graph.stmt<ContinueStmt>(N.Range);
  case StmtKind::ReturnStmt:
    return returnStmt(N);
  case StmtKind::AttributedStmt:
    return Graph.stmt<AttributedStmt>(N.Range, attributes(N),
                                      stmt(child(N, N.Children.size() - 1)));
  case StmtKind::GCCAsmStmt:
    notCarried(N, "inline assembly");
    [[fallthrough]];
  default:
    return Graph.stmt<NullStmt>(N.Range);
  }
}

Stmt *TreeReader::compound(const JsonNode &N) {
  SmallVector<Stmt *, 8> Body;
  Text.enterScope();
  for (const JsonNode *Child : N.Children)
    Body.push_back(stmt(*Child));
  Text.leaveScope();
  return Graph.stmt<CompoundStmt>(N.Range, Graph.copy(Body));
}

Stmt *TreeReader::loopBody(const JsonNode &N) {
  SaveAndRestore Inside(InLoop, true);
  return stmt(N);
}

Stmt *TreeReader::loop(const JsonNode &N, StmtKind Kind) {
  expectChildren(N, Kind == StmtKind::ForStmt ? 5 : 2);
  if (Kind == StmtKind::WhileStmt)
    return Graph.stmt<WhileStmt>(N.Range, operand(N, 0), loopBody(child(N, 1)));
  if (Kind == StmtKind::DoStmt)
    return Graph.stmt<DoStmt>(N.Range, loopBody(child(N, 0)), operand(N, 1));

  auto Clause = [&](size_t Index) {
    return child(N, Index).isAbsent() ? nullptr : operand(N, Index);
  };
  Text.enterScope();
  Stmt *Init = child(N, 0).isAbsent() ? nullptr : stmt(child(N, 0));
  auto *For = Graph.stmt<ForStmt>(N.Range, Init, Clause(2), Clause(3), loopBody(child(N, 4)));
  Text.leaveScope();
  return For;
}

Stmt *TreeReader::switchPart(const JsonNode &N, StmtKind Kind) {
  if (Kind == StmtKind::SwitchStmt) {
    expectChildren(N, 2);
    Expr *Condition = operand(N, 0);
    SaveAndRestore Inside(InSwitch, true);
    return Graph.stmt<SwitchStmt>(N.Range, Condition, stmt(child(N, 1)));
  }
  if (!InSwitch)
    damaged(N, "this " + N.kind() + " is outside every switch");
  if (Kind == StmtKind::DefaultStmt)
    return Graph.stmt<DefaultStmt>(N.Range, stmt(child(N, 0)));

  Expr *Low = operand(N, 0), *High = N.is("isGNURange") ? operand(N, 1) : nullptr;
  expectChildren(N, High ? 3 : 2);
  constant(N, *Low);
  constant(N, High ? *High : *Low);
  return Graph.stmt<CaseStmt>(N.Range, Low, High, stmt(child(N, High ? 2 : 1)));
}

Stmt *TreeReader::labelled(const JsonNode &N) {
  LabelDecl *Label = label(N, "declId");
  if (!Label->Name) {
    Label->Name = Graph.Identifiers.get(text(N, "name"));
    Label->Loc = N.Range.Begin;
  }
  Label->Attrs = attributes(N);
  Stmt *Body = stmt(child(N, N.Children.size() - 1));
  if (Label->Statement)
    damaged(N, "this label is placed twice");
  return Label->Statement = Graph.stmt<LabelStmt>(N.Range, Label, Body);
}

Stmt *TreeReader::returnStmt(const JsonNode &N) {
  QualType Result = Function->functionType()->Result;
  Expr *Value = N.Children.empty() ? nullptr : operand(N, 0, Result.unqualified());
  if (Value && !Result->isVoid() && !isValueOf(Graph, *Value, Result))
    damaged(N, "the value is not of the function's result type");
  // The dump marks the variable, and then every return in its scope is of that variable.
  const auto *Name = Value ? dyn_cast<DeclRefExpr>(Value->ignoreParensAndImplicit()) : nullptr;
  auto *Variable = Name ? dyn_cast<VarDecl>(Name->Declaration) : nullptr;
  return Graph.stmt<ReturnStmt>(N.Range, Value, Variable && Variable->IsNRVO ? Variable : nullptr);
}
