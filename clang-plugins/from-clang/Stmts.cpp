// Converting statements.

#include "from-clang/Converter.h"

#include "clang/AST/Stmt.h"

using namespace sysu;
using llvm::cast;

asg::Stmt *Converter::stmt(const clang::Stmt *From) {
  if (!From || llvm::isa<clang::Expr>(From))
    return expr(llvm::cast_if_present<clang::Expr>(From));
  const clang::Stmt &S = *From;
  switch (S.getStmtClass()) {
  case clang::Stmt::NullStmtClass:
    return makeStmt<asg::NullStmt>(S);
  case clang::Stmt::CompoundStmtClass:
    return convertCompound(cast<clang::CompoundStmt>(S));
  case clang::Stmt::DeclStmtClass:
    return makeStmt<asg::DeclStmt>(S, defineGroup(cast<clang::DeclStmt>(S)));
  case clang::Stmt::IfStmtClass:
  case clang::Stmt::CaseStmtClass:
  case clang::Stmt::DefaultStmtClass:
  case clang::Stmt::LabelStmtClass:
    return convertChainedStmt(S);
  case clang::Stmt::SwitchStmtClass: {
    const auto &Switch = cast<clang::SwitchStmt>(S);
    return makeStmt<asg::SwitchStmt>(S, expr(Switch.getCond()), stmt(Switch.getBody()));
  }
  case clang::Stmt::WhileStmtClass: {
    const auto &While = cast<clang::WhileStmt>(S);
    return makeStmt<asg::WhileStmt>(S, expr(While.getCond()), stmt(While.getBody()));
  }
  case clang::Stmt::DoStmtClass: {
    const auto &Do = cast<clang::DoStmt>(S);
    return makeStmt<asg::DoStmt>(S, stmt(Do.getBody()), expr(Do.getCond()));
  }
  case clang::Stmt::ForStmtClass: {
    const auto &For = cast<clang::ForStmt>(S);
    asg::Stmt *Init = stmt(For.getInit());
    return makeStmt<asg::ForStmt>(S, Init, expr(For.getCond()), expr(For.getInc()),
                                  stmt(For.getBody()));
  }
  case clang::Stmt::GotoStmtClass:
    return makeStmt<asg::GotoStmt>(S, declare<asg::LabelDecl>(cast<clang::GotoStmt>(S).getLabel()));
  case clang::Stmt::IndirectGotoStmtClass:
    return makeStmt<asg::IndirectGotoStmt>(S, expr(cast<clang::IndirectGotoStmt>(S).getTarget()));
  case clang::Stmt::ContinueStmtClass:
  case clang::Stmt::BreakStmtClass:
    if (cast<clang::LoopControlStmt>(S).hasLabelTarget())
      unsupported(S.getBeginLoc(), "a jump out of a named loop");
    if (llvm::isa<clang::BreakStmt>(S))
      return makeStmt<asg::BreakStmt>(S);
    return makeStmt<asg::ContinueStmt>(S);
  case clang::Stmt::ReturnStmtClass: {
    const auto &Return = cast<clang::ReturnStmt>(S);
    return makeStmt<asg::ReturnStmt>(S, expr(Return.getRetValue()),
                                     declare<asg::VarDecl>(Return.getNRVOCandidate()));
  }
  case clang::Stmt::AttributedStmtClass: {
    const auto &Attributed = cast<clang::AttributedStmt>(S);
    llvm::ArrayRef<asg::Attr *> Attrs = attributes(Attributed.getAttrs(), /*OfBuiltin=*/false);
    asg::Stmt *Body = stmt(Attributed.getSubStmt());
    return Attrs.empty() ? Body : makeStmt<asg::AttributedStmt>(S, Attrs, Body);
  }
  case clang::Stmt::GCCAsmStmtClass:
    return convertAsm(cast<clang::GCCAsmStmt>(S));
  default:
    unsupported(S.getBeginLoc(), llvm::Twine("Clang's ") + S.getStmtClassName());
    return makeStmt<asg::NullStmt>(S);
  }
}

/// These end where their last child does. Clang would walk down the chain each time to find out.
asg::Stmt *Converter::convertChainedStmt(const clang::Stmt &S) {
  auto UpTo = [&](const asg::Stmt *Last) {
    return SourceRange(Locations.convert(S.getBeginLoc()), Last->Range.End);
  };
  if (const auto *If = llvm::dyn_cast<clang::IfStmt>(&S)) {
    asg::Expr *Condition = expr(If->getCond());
    asg::Stmt *Then = stmt(If->getThen()), *Else = stmt(If->getElse());
    return Graph.stmt<asg::IfStmt>(UpTo(Else ? Else : Then), Condition, Then, Else);
  }
  if (const auto *Case = llvm::dyn_cast<clang::CaseStmt>(&S)) {
    asg::Expr *Low = expr(Case->getLHS()), *High = expr(Case->getRHS());
    asg::Stmt *Body = stmt(Case->getSubStmt());
    return Graph.stmt<asg::CaseStmt>(UpTo(Body), Low, High, Body);
  }
  if (const auto *Default = llvm::dyn_cast<clang::DefaultStmt>(&S)) {
    asg::Stmt *Body = stmt(Default->getSubStmt());
    return Graph.stmt<asg::DefaultStmt>(UpTo(Body), Body);
  }
  auto *Label = declare<asg::LabelDecl>(cast<clang::LabelStmt>(S).getDecl());
  asg::Stmt *Body = stmt(cast<clang::LabelStmt>(S).getSubStmt());
  return Label->Statement = Graph.stmt<asg::LabelStmt>(UpTo(Body), Label, Body);
}

asg::Stmt *Converter::convertCompound(const clang::CompoundStmt &S) {
  clang::FPOptionsOverride Pragmas = S.getStoredFPFeaturesOrDefault();
  if (Pragmas.hasAllowFEnvAccessOverride() || Pragmas.hasConstRoundingModeOverride())
    unsupported(S.getBeginLoc(), "a pragma that changes the floating-point environment");
  llvm::SmallVector<asg::Stmt *, 16> Body;
  for (const clang::Stmt *Child : S.body())
    Body.push_back(stmt(Child));
  return makeStmt<asg::CompoundStmt>(S, Graph.copy(Body));
}

asg::Stmt *Converter::convertAsm(const clang::GCCAsmStmt &S) {
  llvm::SmallVector<asg::AsmOperand> Outputs, Inputs;
  llvm::SmallVector<llvm::StringRef> Clobbers;
  llvm::SmallVector<asg::AddrLabelExpr *> Labels;
  for (unsigned Index = 0; Index < S.getNumOutputs(); ++Index)
    Outputs.push_back({Graph.copy(S.getOutputName(Index)), Graph.copy(S.getOutputConstraint(Index)),
                       expr(S.getOutputExpr(Index))});
  for (unsigned Index = 0; Index < S.getNumInputs(); ++Index)
    Inputs.push_back({Graph.copy(S.getInputName(Index)), Graph.copy(S.getInputConstraint(Index)),
                      expr(S.getInputExpr(Index))});
  for (unsigned Index = 0; Index < S.getNumClobbers(); ++Index)
    Clobbers.push_back(Graph.copy(S.getClobber(Index)));
  for (const clang::AddrLabelExpr *Label : S.labels())
    Labels.push_back(exprAs<asg::AddrLabelExpr>(Label));
  return makeStmt<asg::GCCAsmStmt>(S, Graph.copy(S.getAsmString()), S.isSimple(), S.isVolatile(),
                                   Graph.copy(Outputs), Graph.copy(Inputs), Graph.copy(Clobbers),
                                   Graph.copy(Labels));
}
