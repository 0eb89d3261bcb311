// Scopes, pragmas, and the start and end of a translation unit.

#include "sema/Sema.h"

#include "asg/Print.h"
#include "sema/Warnings.h"

using namespace sysu;

const Report &Report::operator<<(QualType T) const {
  if (!Builder.isActive())
    return *this;
  std::string Written = toString(Ctx, T), Plain = toString(Ctx, T.canonical());
  return *this << "'" + Written + (Plain == Written ? "'" : "' (aka '" + Plain + "')");
}

Sema::Sema(Context &Ctx, DiagnosticEngine &Diags) : Ctx(Ctx), Diags(Diags) {
  for (TypedefDecl *Typedef : Ctx.implicitTypedefs())
    Names.bind(*Typedef);
}

void Sema::leaveScope(const JumpBarrier *Outer) {
  // A prototype's parameters are judged if a body follows, and then belong to its function.
  Names.forEachInInnermost([&](const Decl &D) {
    if (!isa<ParmVarDecl, LabelDecl>(D))
      warnIfUnused(*this, D);
  });
  if (!Function.LocalRecords.empty())
    settleReturnSlots();
  Names.leave();
  Barrier = Outer;
}

ArrayRef<Decl *> Sema::declaredInScope() {
  SmallVector<Decl *, 16> Declared;
  Names.forEachInInnermost([&](Decl &D) { Declared.push_back(&D); });
  return Ctx.copy(Declared);
}

void Sema::addToEnclosing(Decl &D) {
  D.IsAtFileScope = Names.depth() == 0;
  if (!OpenTags.empty() && OpenTags.back().Depth == Names.depth())
    OpenTags.back().Members.push_back(&D);
  else if (D.IsAtFileScope)
    Ctx.Declarations.push_back(&D);
}

void Sema::noteDeclared(const Decl &D) {
  if (!D.IsImplicit)
    report(D.Loc, diag::note_declared_here) << D.Name;
}

static void addPragmaAttr(Context &Ctx, Decl &D, AttrKind Kind, StringRef Text = {}) {
  if (!D.attr(Kind))
    Ctx.addAttr(D, Ctx.make<Attr>(Attr{.Kind = Kind, .IsImplicit = true, .Text = Text}));
}

void Sema::applyPragmas(ValueDecl &D) {
  if (WeakNames.contains(D.Name))
    addPragmaAttr(Ctx, D, AttrKind::Weak);
  if (!Visibilities.empty())
    addPragmaAttr(Ctx, D, AttrKind::Visibility, Visibilities.back());
}

void Sema::pragma(SourceLocation Loc, ArrayRef<Token> Tokens) {
  auto Word = [&](size_t Index) { return Index < Tokens.size() ? Tokens[Index].spelling() : ""; };
  if (Word(0) == "weak" && Tokens.size() == 2 && Tokens[1].is(tok::identifier)) {
    WeakNames.insert(Tokens[1].Name);
    if (Decl *Declared = findLinked(*Tokens[1].Name))
      addPragmaAttr(Ctx, *Declared->First->Latest, AttrKind::Weak);
  } else if (Word(0) == "GCC" && Word(1) == "visibility") {
    if (Word(2) == "push")
      Visibilities.push_back(Ctx.copy(Word(4)));
    else if (!Visibilities.empty())
      Visibilities.pop_back();
  } else if (Word(0) == "weak" || Word(0) == "redefine_extname" || Word(0) == "ms_struct") {
    report(Loc, diag::err_not_supported) << "this form of '#pragma " + Word(0) + "'";
  }
}

void Sema::finishTranslationUnit() {
  if (!Diags.hasErrors())
    chooseBoolSpelling();
  for (VarDecl *Variable : TentativeDefinitions) {
    if (Variable->definition() != Variable || Variable->IsInvalid)
      continue;
    // A later `extern int a[3];` may have supplied the bound.
    if (QualType Latest = cast<VarDecl>(Variable->First->Latest)->Ty; Variable->Ty->isIncomplete())
      Variable->Ty = Latest;
    if (Variable->Ty->is<IncompleteArrayType>()) {
      report(Variable->Loc, diag::warn_tentative_array) << Variable->Name;
      Variable->Ty = Ctx.constantArray(Ctx.elementOf(Variable->Ty), 1);
    }
    requireComplete(Variable->Ty, Variable->Loc, diag::err_never_completed);
  }
  if (Diags.isEnabled(diag::warn_unused_function, {}) ||
      Diags.isEnabled(diag::warn_unused_variable, {}))
    for (const Decl *D : Ctx.Declarations)
      if (!isa<VarDecl>(D) || cast<VarDecl>(D)->definition() == D)
        warnIfUnused(*this, *D);
}
