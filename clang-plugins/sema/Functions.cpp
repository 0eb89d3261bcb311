// Declarations and definitions of functions, and their parameters (C17 6.7.6.3, 6.9.1).

#include "sema/Analyses.h"
#include "sema/Sema.h"
#include "sema/TypeRelations.h"
#include "sema/Warnings.h"

using namespace sysu;

ParmVarDecl *Sema::declareParameter(Declarator &D) {
  QualType T = typeOf(D);
  const DeclSpec &Spec = D.Spec;
  if ((Spec.hasStorage() && Spec.Storage != StorageClass::Register) || Spec.InlineLoc.isValid() ||
      Spec.isDeduced())
    report(Spec.StorageLoc.isValid() ? Spec.StorageLoc : Spec.Begin, diag::err_specifier_misplaced)
        << "a parameter";
  auto *Parameter = Ctx.decl<ParmVarDecl>(rangeOf(D), D.Loc, D.Name,
                                          T->isArray() || T->isFunction() ? Ctx.decayed(T) : T);
  Parameter->IsInvalid = D.IsInvalid;
  if (Spec.Storage == StorageClass::Register)
    Parameter->Storage = Spec.Storage;
  applyAttrs(*Parameter, D);
  if (D.Name) {
    if (Decl *Old = Names.inInnermost(Scopes::ordinary(*D.Name)))
      conflict(*Parameter, *Old, diag::err_redefinition);
    Names.bind(*Parameter);
  }
  return Parameter;
}

ParmVarDecl *Sema::nameParameter(Identifier &Name, SourceLocation Loc) {
  auto *Parameter = Ctx.decl<ParmVarDecl>(SourceRange(Loc), Loc, &Name, QualType());
  if (Decl *Old = Names.inInnermost(Scopes::ordinary(Name)))
    conflict(*Parameter, *Old, diag::err_redefinition);
  Names.bind(*Parameter);
  return Parameter;
}

void Sema::declareOldStyleParameter(const DeclaratorStep &Step, Declarator &D) {
  ParmVarDecl *Parameter = declareParameter(D);
  auto *Named = llvm::find_if(Step.Parameters, [&](const Decl *P) { return P->Name == D.Name; });
  if (Named != Step.Parameters.end())
    *Named = Parameter;
  else if (D.Name)
    report(D.Loc, diag::err_not_a_parameter) << D.Name;
}

FunctionDecl *Sema::declareFunction(Declarator &D, QualType T, bool IsDefinition) {
  const DeclSpec &Spec = D.Spec;
  auto *Declared = Ctx.decl<FunctionDecl>({Spec.Begin, D.End}, D.Loc, D.Name, T, Spec.Storage,
                                          Spec.InlineLoc.isValid());
  Declared->IsInvalid = D.IsInvalid;
  if (Spec.Storage == StorageClass::Auto || Spec.Storage == StorageClass::Register ||
      Spec.Thread != ThreadStorage::None || Spec.isDeduced() ||
      (Spec.Storage == StorageClass::Static && D.Where == Declarator::Block))
    report(Spec.StorageLoc.isValid() ? Spec.StorageLoc : Spec.Begin, diag::err_specifier_misplaced)
        << (D.Where == Declarator::Block ? "a function declared in a block" : "a function");

  const DeclaratorStep *Step = D.functionStep();
  Declared->HasWrittenPrototype = Step ? Step->HasPrototype : T->is<FunctionProtoType>();
  if (Step && (Step->HasPrototype || IsDefinition))
    Declared->Parameters = Step->Parameters;
  if (IsDefinition)
    Function.Declaration = Declared;
  applyAttrs(*Declared, D);
  introduce(*Declared);
  return Declared;
}

/// The type of an old-style definition says what its callers pass.
QualType Sema::oldStyleType(const FunctionType &Written, const DeclaratorStep &Step) {
  SmallVector<QualType, 8> Passed;
  for (ParmVarDecl *Parameter : Step.Parameters) {
    if (!Parameter->Ty && Ctx.Language.atLeast(Standard::C99))
      report(Parameter->Loc, diag::warn_implicit_int);
    if (!Parameter->Ty)
      Parameter->Ty = Ctx.intType();
    Passed.push_back(promotedArgumentType(Ctx, Parameter->Ty));
  }
  return Ctx.function(Written.Result, Passed, /*IsVariadic=*/false, Written.IsNoReturn);
}

/// An `extern inline` definition of GNU C is only for inlining, so a real one may follow.
static bool mayBeRedefined(const FunctionDecl &Definition, const LangOptions &Language) {
  return Definition.IsInline && Definition.Storage == StorageClass::Extern &&
         (Definition.attr(AttrKind::GNUInline) || !Language.atLeast(Standard::C99));
}

static bool hasParametersOfMain(const FunctionDecl &Main) {
  auto IsStrings = [](const ParmVarDecl *Parameter) {
    QualType String = Parameter->Ty->pointee();
    return String && String->isPointer() && String->pointee()->builtinKind() == BuiltinKind::Char;
  };
  ArrayRef<ParmVarDecl *> Parameters = Main.Parameters;
  return Parameters.empty() ||
         (Parameters.size() <= 3 && Parameters[0]->Ty->builtinKind() == BuiltinKind::Int &&
          llvm::all_of(Parameters.drop_front(), IsStrings));
}

FunctionDecl *Sema::declareDefinition(Declarator &D) {
  QualType T = typeOf(D, /*IsDefinition=*/true);
  const DeclaratorStep &Step = *D.functionStep();
  if (!Step.HasPrototype && !Step.Parameters.empty())
    T = oldStyleType(*T->as<FunctionType>(), Step);
  if (D.Spec.IsTypedef)
    report(D.Spec.StorageLoc, diag::err_specifier_misplaced) << "a function definition";
  if (T->IsVariablyModified)
    report(D.Loc, diag::err_variable_size_misplaced) << "anything at file scope";

  FunctionDecl *Definition = declareFunction(D, T, /*IsDefinition=*/true);
  if (const FunctionDecl *Earlier = Definition->definition();
      Earlier && !mayBeRedefined(*Earlier, Ctx.Language))
    conflict(*Definition, *Earlier, diag::err_redefinition);
  if (const Decl *Earlier = Definition->Previous; Earlier && Earlier->attr(AttrKind::Alias))
    conflict(*Definition, *Earlier, diag::err_redefinition);
  if (D.Name->name() == "main" && !hasParametersOfMain(*Definition))
    report(D.Loc, diag::err_main_parameters);
  if (QualType Result = Definition->functionType()->Result; !Result->isVoid())
    requireComplete(Result, D.Loc, diag::err_incomplete_result);
  return Definition;
}

static bool hasStarBound(QualType T) {
  if (const auto *Decayed = dyn_cast<DecayedType>(T.type()))
    return hasStarBound(Decayed->Original);
  if (const auto *Array = T->as<ArrayType>())
    return Array->Modifiers.IsStar || hasStarBound(Array->Element);
  return T->isPointer() && hasStarBound(T->pointee());
}

void Sema::startBody(const DeclaratorStep &Step) {
  for (Decl *Declared : Step.Declared)
    if (!isa<ParmVarDecl>(Declared))
      Names.bind(*Declared);
  for (ParmVarDecl *Parameter : Step.Parameters) {
    if (Parameter->Name)
      Names.bind(*Parameter);
    if (hasStarBound(Parameter->Ty))
      report(Parameter->Loc, diag::err_bracket_modifier);
    if (!Function.Declaration->IsInvalid)
      Parameter->IsInvalid |=
          !requireComplete(Parameter->Ty, Parameter->Loc, diag::err_incomplete_variable);
  }
}

void Sema::finishBody(CompoundStmt &Body) {
  FunctionDecl &Definition = *Function.Declaration;
  Definition.Body = &Body;
  Definition.Range.End = Body.Range.End;
  settleReturnSlots();
  for (ReturnStmt *Return : Function.Returns)
    if (Return->NRVOCandidate && !Return->NRVOCandidate->IsNRVO)
      Return->NRVOCandidate = nullptr;
  checkJumps();
  checkFlow(*this, Definition);
  for (const ParmVarDecl *Parameter : Definition.Parameters)
    if (Parameter->Name)
      warnIfUnused(*this, *Parameter);
  Function = FunctionState();
}
