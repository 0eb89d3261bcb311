// Labels, and the jumps to them (C17 6.8.6.1).

#include "sema/Sema.h"
#include "sema/Warnings.h"

using namespace sysu;

void Sema::addBarrier(SourceLocation Loc, JumpBarrier::Reason Why) {
  if (Function.Declaration)
    Barrier = Ctx.make<JumpBarrier>(Barrier, Loc, Why);
}

bool Sema::startStatementExpression(SourceLocation Loc) {
  if (!Function.Declaration)
    report(Loc, diag::err_outside_function) << "a statement expression";
  addBarrier(Loc, JumpBarrier::StatementExpression);
  return Function.Declaration;
}

LabelDecl *Sema::declareLocalLabel(SourceLocation Begin, Identifier &Name, SourceLocation Loc) {
  auto *Label = Ctx.decl<LabelDecl>({Begin, Loc}, Loc, &Name);
  if (Decl *Old = Names.inInnermost(Scopes::label(Name)))
    conflict(*Label, *Old, diag::err_redefinition);
  Names.bind(*Label);
  return Label;
}

LabelDecl &Sema::findLabel(Identifier &Name, SourceLocation Loc) {
  if (Scopes::Binding *Local = Scopes::label(Name))
    return cast<LabelDecl>(*Local->Declaration);
  LabelDecl *&Label = Function.Labels[&Name];
  if (!Label)
    Label = Ctx.decl<LabelDecl>(SourceRange(Loc), Loc, &Name);
  return *Label;
}

LabelStmt *Sema::defineLabel(Identifier &Name, SourceLocation Loc, const ParsedAttrs &Attrs) {
  LabelDecl &Label = findLabel(Name, Loc);
  if (Label.Statement) {
    // Of two labels inside one another, Clang blames the outer.
    SourceLocation Other = Label.Statement->Range.Begin;
    if (!Label.Statement->Body)
      std::swap(Loc, Other);
    report(Loc, diag::err_redefinition) << &Name;
    return report(Other, diag::note_other_label);
  }
  if (!Scopes::label(Name))
    Label.Range = SourceRange(Label.Loc = Loc);
  applyAttrs(Label, Attrs);
  Function.LabelBarriers[&Label] = Barrier;
  return Label.Statement = Ctx.stmt<LabelStmt>(SourceRange(Loc), &Label, nullptr);
}

Stmt *Sema::gotoStatement(SourceLocation Loc, Identifier &Name, SourceLocation NameLoc) {
  LabelDecl &Label = findLabel(Name, NameLoc);
  Label.IsUsed = true;
  Function.Jumps.push_back({Loc, &Label, Barrier});
  return Ctx.stmt<GotoStmt>({Loc, NameLoc}, &Label);
}

AddrLabelExpr *Sema::labelAddress(SourceLocation Loc, Identifier &Name, SourceLocation NameLoc) {
  if (!Function.Declaration)
    return report(Loc, diag::err_outside_function) << "the address of a label";
  LabelDecl &Label = findLabel(Name, NameLoc);
  Label.IsUsed = true;
  Function.AddressedLabels.push_back(&Label);
  return Ctx.expr<AddrLabelExpr>({Loc, NameLoc}, Loc, Ctx.pointerTo(Ctx.voidType()), &Label);
}

Stmt *Sema::indirectGoto(SourceLocation Loc, Expr *Target) {
  Target =
      convertForAssignment(Target, Ctx.pointerTo(Ctx.voidType().with(Const)), Assigning::Argument);
  if (!Target)
    return nullptr;
  Function.IndirectJumps.insert({Barrier, Loc});
  return Ctx.stmt<IndirectGotoStmt>({Loc, Target->Range.End}, fullExpression(Target));
}

/// A jump may leave barriers behind, but the target's must all be passed already.
bool Sema::checkJump(SourceLocation Loc, const JumpBarrier *From, const JumpBarrier *To) {
  while (From && From != To)
    From = From->Outer;
  if (From == To)
    return true;
  report(Loc, diag::err_jump_into_scope) << static_cast<unsigned>(To->Why);
  report(To->Loc, diag::note_jump_bypasses);
  return false;
}

void Sema::checkJumps() {
  auto IsDefined = [&](LabelDecl &Label) {
    if (!Label.Statement && !Label.IsInvalid)
      report(Label.Loc, diag::err_undeclared_label) << Label.Name;
    Label.IsInvalid = !Label.Statement;
    return !Label.IsInvalid;
  };
  for (const Jump &J : Function.Jumps)
    if (IsDefined(*J.Target))
      checkJump(J.Loc, J.Barrier, Function.LabelBarriers[J.Target]);
  if (Function.AddressedLabels.empty() && !Function.IndirectJumps.empty())
    report(Function.IndirectJumps.front().second, diag::err_indirect_goto_nowhere);
  for (LabelDecl *Label : Function.AddressedLabels) {
    if (!IsDefined(*Label))
      continue;
    const JumpBarrier *To = Function.LabelBarriers[Label];
    for (auto [From, Loc] : Function.IndirectJumps)
      // No code can run on the way of a computed goto, so it cannot leave a cleanup behind either.
      if (checkJump(Loc, From, To))
        for (; From != To; From = From->Outer)
          if (From->Why == JumpBarrier::Cleanup)
            report(Loc, diag::err_indirect_goto_cleanup);
  }
  for (auto [Name, Label] : Function.Labels)
    warnIfUnused(*this, *Label);
}
