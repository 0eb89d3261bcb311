// Blocks, selections and loops.

#include "asg/Evaluate.h"
#include "irgen/DebugInfo.h"
#include "irgen/FunctionLowering.h"

#include "llvm/Support/SaveAndRestore.h"

namespace sysu::irgen {

using llvm::SaveAndRestore;

/// A range of cases up to this long is spelled out, for the sake of jump tables.
static constexpr uint64_t LongestListedRange = 64;

void FunctionLowering::statement(const Stmt &S) {
  locate(S.Range.Begin);
  switch (S.Kind) {
  case StmtKind::NullStmt:
    return;
  case StmtKind::CompoundStmt:
    return compound(cast<CompoundStmt>(S));
  case StmtKind::DeclStmt:
    for (const Decl *D : cast<DeclStmt>(S).Decls)
      declare(*D);
    return;
  case StmtKind::IfStmt:
    return ifStatement(cast<IfStmt>(S));
  case StmtKind::SwitchStmt:
    return switchStatement(cast<SwitchStmt>(S));
  case StmtKind::CaseStmt:
    caseLabel(cast<CaseStmt>(S));
    return statement(*cast<CaseStmt>(S).Body);
  case StmtKind::DefaultStmt:
    InnermostSwitch->Default = enterCase();
    return statement(*cast<DefaultStmt>(S).Body);
  case StmtKind::WhileStmt:
    return loop(S, cast<WhileStmt>(S).Condition, *cast<WhileStmt>(S).Body, nullptr);
  case StmtKind::DoStmt:
    return doLoop(cast<DoStmt>(S));
  case StmtKind::ForStmt: {
    const auto &For = cast<ForStmt>(S);
    const Cleanup *Outer = openScope(S.Range.Begin);
    if (For.Init)
      statement(*For.Init);
    loop(S, For.Condition, *For.Body, For.Step);
    return closeScope(Outer, S.Range.End);
  }
  case StmtKind::LabelStmt:
    enterLabel(cast<LabelStmt>(S));
    return statement(*cast<LabelStmt>(S).Body);
  case StmtKind::GotoStmt:
    return goTo(*cast<GotoStmt>(S).Label, S.Range.Begin);
  case StmtKind::IndirectGotoStmt:
    return computedGoto(cast<IndirectGotoStmt>(S));
  case StmtKind::ContinueStmt:
    return leaveFor(Continue, S);
  case StmtKind::BreakStmt:
    return leaveFor(Break, S);
  case StmtKind::ReturnStmt:
    return returnStatement(cast<ReturnStmt>(S));
  case StmtKind::AttributedStmt:
    return statement(*cast<AttributedStmt>(S).Body);
  case StmtKind::GCCAsmStmt:
    return inlineAsm(cast<GCCAsmStmt>(S));
#define EXPR(NAME) case StmtKind::NAME:
#include "asg/Nodes.def"
    return discard(cast<Expr>(S));
  }
}

void FunctionLowering::compound(const CompoundStmt &S) {
  const Cleanup *Outer = openScope(S.Range.Begin);
  for (const Stmt *Each : S.Body)
    statement(*Each);
  closeScope(Outer, S.Range.End);
}

Value *FunctionLowering::statementValue(const StmtExpr &E) {
  if (E.Ty->isVoid()) {
    compound(*E.Body);
    return nullptr;
  }
  const Cleanup *Outer = openScope(E.Range.Begin);
  ArrayRef<Stmt *> Body = E.Body->Body;
  while (isa<NullStmt>(Body.back()))
    Body = Body.drop_back();
  for (const Stmt *Each : Body.drop_back())
    statement(*Each);
  const Stmt *Last = Body.back();
  for (; const auto *Labelled = dyn_cast<LabelStmt>(Last); Last = Labelled->Body)
    enterLabel(*Labelled);

  locate(Last->Range.Begin);
  Value *Result = value(*cast<Expr>(Last));
  // It may lie in a variable that ends here.
  if (isAggregate(E.Ty))
    Result = copyOf(Result, E.Ty);
  closeScope(Outer, E.Range.End);
  return Result;
}

/// All the arms of an else-if ladder meet in one block.
void FunctionLowering::ifStatement(const IfStmt &First) {
  BasicBlock *End = B.newBlock("if.end");
  const Stmt *Rest = &First;
  while (const auto *S = dyn_cast_if_present<IfStmt>(Rest)) {
    BasicBlock *Then = B.newBlock("if.then"), *Else = S->Else ? B.newBlock("if.else") : End;
    locate(S->Range.Begin);
    branch(*S->Condition, Then, Else);
    B.join(Then);
    statement(*S->Then);
    Rest = S->Else;
    if (Rest) {
      B.jump(End);
      B.join(Else);
    }
  }
  if (Rest)
    statement(*Rest);
  B.join(End);
}

static const llvm::User *onlyUser(const BasicBlock *Block) {
  return Block->use_empty() ? nullptr : Block->user_back();
}

void FunctionLowering::loop(const Stmt &Whole, const Expr *Condition, const Stmt &Body,
                            const Expr *Step) {
  bool IsFor = isa<ForStmt>(Whole);
  BasicBlock *Header = B.newBlock(IsFor ? "for.cond" : "while.cond");
  BasicBlock *Inside = B.newBlock(IsFor ? "for.body" : "while.body");
  BasicBlock *Next = Step ? B.newBlock("for.step") : Header;
  BasicBlock *End = B.newBlock(IsFor ? "for.end" : "while.end");
  SaveAndRestore OuterBreak(Break, {End, Cleanups}), OuterContinue(Continue, {Next, Cleanups});

  B.enter(Header);
  const llvm::User *Entry = onlyUser(Header);
  if (Condition)
    branch(*Condition, Inside, End);
  B.join(Inside);
  statement(Body);
  if (Step) {
    B.join(Next);
    statement(*Step);
  }
  locate(Whole.Range.Begin);
  B.jump(Header);
  markLoop(Header, Entry, Whole, Condition);
  B.join(End);
}

void FunctionLowering::doLoop(const DoStmt &S) {
  // Macros are full of `do ... while (0)`, which needs no blocks.
  bool Repeats = evaluateCondition(Graph, *S.Condition) != false;
  BasicBlock *Header = Repeats ? B.newBlock("do.body") : nullptr;
  BasicBlock *Test = B.newBlock("do.cond"), *End = B.newBlock("do.end");
  SaveAndRestore OuterBreak(Break, {End, Cleanups}), OuterContinue(Continue, {Test, Cleanups});

  if (Repeats)
    B.enter(Header);
  const llvm::User *Entry = Repeats ? onlyUser(Header) : nullptr;
  statement(*S.Body);
  B.join(Test);
  if (Repeats) {
    locate(S.Condition->Loc);
    branch(*S.Condition, Header, End);
    markLoop(Header, Entry, S, S.Condition);
  }
  B.join(End);
}

/// Tells the back edges where the loop is written, and that C11 6.8.5p6 lets it be assumed to end.
void FunctionLowering::markLoop(BasicBlock *Header, const llvm::User *Entry, const Stmt &Whole,
                                const Expr *Condition) {
  if (onlyUser(Header) == Entry)
    return;
  llvm::LLVMContext &LLVM = B.getContext();
  SmallVector<llvm::Metadata *, 3> Facts = {nullptr};
  if (Debug)
    Facts.push_back(Debug->location(Whole.Range.Begin));
  if (Condition && Unit.Language.atLeast(Standard::C11) && !evaluateCondition(Graph, *Condition))
    Facts.push_back(llvm::MDNode::get(LLVM, llvm::MDString::get(LLVM, "llvm.loop.mustprogress")));
  if (Facts.size() == 1)
    return;
  llvm::MDNode *Identity = llvm::MDNode::getDistinct(LLVM, Facts);
  Identity->replaceOperandWith(0, Identity);
  for (llvm::User *Edge : Header->users())
    if (Edge != Entry)
      cast<llvm::Instruction>(Edge)->setMetadata(llvm::LLVMContext::MD_loop, Identity);
}

void FunctionLowering::switchStatement(const SwitchStmt &S) {
  Value *Selector = value(*S.Condition);
  BasicBlock *End = B.newBlock("switch.end");
  Switch This{B.CreateSwitch(Selector, End), ScopeDepth};
  B.leaveBlock();
  SaveAndRestore OuterSwitch(InnermostSwitch, &This);
  SaveAndRestore OuterBreak(Break, {End, Cleanups});
  statement(*S.Body);

  // Wide ranges are tested one by one on the way to the default.
  BasicBlock *Otherwise = This.Default ? This.Default : End;
  BasicBlock *Test = This.WideRanges.empty() ? Otherwise : B.newBlock("switch.range");
  This.Dispatch->setDefaultDest(Test);
  for (const CaseRange &Range : This.WideRanges) {
    B.jump(End);
    B.enter(Test);
    locate(S.Range.Begin);
    Test = &Range == &This.WideRanges.back() ? Otherwise : B.newBlock("switch.range");
    B.branch(B.CreateICmpULE(B.CreateSub(Selector, B.getInt(Range.Low)), B.getInt(Range.Span)),
             Range.Block, Test);
  }
  B.foldSwitch(*This.Dispatch);
  B.join(End);
}

/// Labels in a row share a block.
BasicBlock *FunctionLowering::enterCase() {
  Switch &S = *InnermostSwitch;
  cancelLifetimes(S.Depth + 1);
  if (B.GetInsertBlock() != S.LastCase || !S.LastCase->empty()) {
    S.LastCase = B.newBlock("switch.case");
    // Used before it is entered, or it would count as dead code.
    S.Dispatch->setDefaultDest(S.LastCase);
    B.enter(S.LastCase);
  }
  return S.LastCase;
}

void FunctionLowering::caseLabel(const CaseStmt &S) {
  BasicBlock *Block = enterCase();
  llvm::SwitchInst &Dispatch = *InnermostSwitch->Dispatch;
  auto ValueOf = [&](const Expr &E) {
    return evaluateInteger(Graph, E)->extOrTrunc(
        Dispatch.getCondition()->getType()->getIntegerBitWidth());
  };
  llvm::APSInt Low = ValueOf(*S.Low), High = S.High ? ValueOf(*S.High) : Low;
  if (High < Low)
    return;
  llvm::APInt Span = High - Low;
  if (Span.uge(LongestListedRange))
    return InnermostSwitch->WideRanges.push_back({Low, Span, Block});
  for (uint64_t I = 0; I <= Span.getZExtValue(); ++I, ++Low)
    Dispatch.addCase(B.getInt(Low), Block);
}

} // namespace sysu::irgen
