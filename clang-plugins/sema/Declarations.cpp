// Declarations of typedefs and variables, and those that declare neither (C17 6.7).

#include "asg/Evaluate.h"
#include "sema/Initialisers.h"
#include "sema/Sema.h"

using namespace sysu;

QualType Sema::requireFixedBounds(QualType T, Declarator &D) {
  if (QualType Folded = foldBounds(T))
    return Folded;
  report(D.Loc, diag::err_variable_size_misplaced)
      << (D.Where == Declarator::Field  ? "a field"
          : D.Where == Declarator::File ? "anything at file scope"
                                        : "anything static or external");
  D.IsInvalid = true;
  return Ctx.intType();
}

Decl *Sema::declare(Declarator &D, bool HasInitialiser) {
  QualType T = typeOf(D);
  if (!D.Name)
    return nullptr;
  if (D.Spec.InlineLoc.isValid() && (D.Spec.IsTypedef || !T->isFunction()))
    report(D.Spec.InlineLoc, diag::err_only_for_functions) << "inline";
  if (T->IsVariablyModified &&
      (D.Where == Declarator::File || (T->isFunction() && !D.Spec.IsTypedef)))
    T = requireFixedBounds(T, D);
  if (D.Spec.IsTypedef)
    return declareTypedef(D, T);
  if (T->isFunction())
    return declareFunction(D, T, /*IsDefinition=*/false);
  return declareVariable(D, T, HasInitialiser);
}

Decl *Sema::declareDeduced(Declarator &D, ParsedInit *Init) {
  if (Init && (!Init->Value || D.firstStep() || D.Spec.IsTypedef))
    report(D.Loc, diag::err_cannot_deduce);
  if (!Init || !Init->Value || !D.Name)
    return nullptr;
  Init->Value = value(Init->Value);
  QualType T = qualify(Ctx.deduced(Init->Value->Ty), D.Spec.Qualifiers, D.Loc);
  VarDecl *Variable = declareVariable(D, T ? T : Ctx.intType(), /*HasInitialiser=*/true);
  initialise(*Variable, Init);
  return Variable;
}

TypedefDecl *Sema::declareTypedef(Declarator &D, QualType T) {
  auto *Typedef = Ctx.decl<TypedefDecl>(rangeOf(D), D.Loc, D.Name, T, T);
  Typedef->IsInvalid = D.IsInvalid;
  // Clang does not see past an attribute that the type goes on after the name.
  if (isa<AttributedType>(T.type()))
    Typedef->Range.End = D.Loc;
  if (D.Spec.Thread != ThreadStorage::None)
    report(D.Spec.StorageLoc, diag::err_specifier_misplaced) << "a typedef";
  TagDecl *Tag = D.Spec.OwnedTag;
  if (Tag && !Tag->Name && !Tag->NamingTypedef && isSameType(T, Ctx.tagType(*Tag)))
    Tag->NamingTypedef = Typedef;
  applyAttrs(*Typedef, D);
  // Clang marks these two, whose meaning a pragma of its own can change.
  if (D.Where == Declarator::File && (D.Name->name() == "float_t" || D.Name->name() == "double_t"))
    Ctx.addAttr(*Typedef, Ctx.make<Attr>(AttrKind::AvailableOnlyInDefaultEvalMethod));
  introduce(*Typedef);
  if (T->IsVariablyModified)
    addBarrier(D.Loc, JumpBarrier::VariableArray);
  return Typedef;
}

VarDecl *Sema::declareVariable(Declarator &D, QualType T, bool HasInitialiser) {
  auto *Variable = Ctx.decl<VarDecl>(rangeOf(D), D.Loc, D.Name, T);
  Variable->Storage = D.Spec.Storage;
  Variable->Thread = D.Spec.Thread;
  Variable->IsAtFileScope = D.Where == Declarator::File;
  bool IsFrameClass =
      D.Spec.Storage == StorageClass::Auto || D.Spec.Storage == StorageClass::Register;
  if (Variable->IsAtFileScope && IsFrameClass)
    report(D.Loc, diag::err_specifier_misplaced) << "a variable at file scope";
  else if (Variable->isAutomatic() && D.Spec.Thread != ThreadStorage::None)
    report(D.Spec.StorageLoc, diag::err_thread_local_automatic);

  if (Variable->hasLinkage() ? T->IsVariablyModified
                             : !Variable->isAutomatic() && T->isVariableArray())
    Variable->Ty = requireFixedBounds(T, D);
  else if (QualType Folded = HasInitialiser && T->isVariableArray() ? foldBounds(T) : QualType())
    Variable->Ty = Folded;
  Variable->IsInvalid = D.IsInvalid;
  applyAttrs(*Variable, D);
  introduce(*Variable);

  if (Variable->Ty->IsVariablyModified)
    addBarrier(D.Loc, JumpBarrier::VariableArray);
  else if (Variable->attr(AttrKind::Cleanup))
    addBarrier(D.Loc, JumpBarrier::Cleanup);
  if (T->isRecord() && Variable->isAutomatic() && Function.Declaration &&
      Function.Declaration->functionType()->Result->isRecord())
    Function.LocalRecords.push_back({Variable, Function.Returns.size(), Names.depth()});
  return Variable;
}

void Sema::checkStaticInitialiser(const Expr &Init) {
  if (const Expr *Culprit = findNonConstant(Ctx, Init))
    report(Culprit->Loc, diag::err_initialiser_not_constant) << Culprit;
}

bool Sema::mayInitialise(VarDecl &Variable, const ParsedInit &Init) {
  QualType T = Variable.Ty;
  if (const VarDecl *Earlier = Variable.definition(); Earlier && Earlier->Init)
    return conflict(Variable, *Earlier, diag::err_redefinition);
  if (!Variable.IsAtFileScope && Variable.hasLinkage())
    report(Variable.Loc, diag::err_local_extern_initialised) << Variable.Name;
  else if (T->isVariableArray() ? Init.Value || !Init.Items.empty()
                                : T->isArray() && Ctx.elementOf(T)->isVariableArray())
    report(Variable.Loc, diag::err_cannot_initialise) << T;
  else
    return T->isArray() || requireComplete(T, Variable.Loc, diag::err_incomplete_variable);
  return false;
}

void Sema::initialise(Decl &D, ParsedInit *Init) {
  auto *Variable = dyn_cast<VarDecl>(&D);
  if (!Variable) {
    report(D.Loc, diag::err_not_a_variable) << D.Name;
    return;
  }
  if (Init && !D.IsInvalid && mayInitialise(*Variable, *Init))
    Variable->Init =
        fullExpression(buildInitialiser(*this, Variable->Ty, *Init, !Variable->isAutomatic()));
  if (!Variable->Init) {
    D.IsInvalid |= Variable->Ty->isIncomplete();
    return;
  }
  D.Range.End = Init->Range.End;
  if (!Variable->isAutomatic())
    checkStaticInitialiser(*Variable->Init);
}

void Sema::leaveUninitialised(Decl &D) {
  auto *Variable = dyn_cast<VarDecl>(&D);
  if (!Variable || D.IsInvalid || Variable->Storage == StorageClass::Extern)
    return;
  // At file scope a later declaration may yet complete the type.
  if (D.IsAtFileScope && !Variable->Ty->isVoid())
    TentativeDefinitions.push_back(Variable);
  else
    D.IsInvalid = !requireComplete(Variable->Ty, D.Loc, diag::err_incomplete_variable);
}

Decl *Sema::declareNothing(const DeclSpec &Spec) {
  const TagDecl *Tag = Spec.OwnedTag;
  if (Spec.InlineLoc.isValid())
    report(Spec.InlineLoc, diag::err_only_for_functions) << "inline";
  else if (!Spec.IsInvalid && (!Tag || (!Tag->Name && isa<RecordDecl>(Tag))))
    report(Spec.Begin, diag::warn_declares_nothing);
  return Spec.OwnedTag;
}

Decl *Sema::staticAssertion(SourceRange Range, Expr *Condition, StringLiteral *Message) {
  if ((Condition = value(Condition)) && Condition->Ty->isScalar())
    Condition = convertScalar(Condition, Ctx.builtin(BuiltinKind::Bool));
  std::optional<llvm::APSInt> Value = integerConstant(Condition);
  if (!Value)
    return nullptr;
  if (Value->isZero())
    report(Condition->Range.Begin, diag::err_static_assertion)
        << (Message != nullptr) << (Message ? Message->Bytes : "") << Condition;
  if (Message)
    Message->Ty = {}; // It is never a value.
  auto *Assertion = Ctx.decl<StaticAssertDecl>(Range, Range.Begin, nullptr, Condition, Message);
  addToEnclosing(*Assertion);
  return Assertion;
}

void Sema::fileScopeAsm(SourceRange Range, StringLiteral *Text) {
  addToEnclosing(*Ctx.decl<FileScopeAsmDecl>(Range, Range.Begin, nullptr, Text));
}

void Sema::emptyDeclaration(SourceLocation Loc) {
  addToEnclosing(*Ctx.decl<EmptyDecl>(SourceRange(Loc), Loc, nullptr));
}
