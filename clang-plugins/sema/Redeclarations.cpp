// A name declared again: linkage (C17 6.2.2) and composite types (6.2.7).

#include "sema/Sema.h"
#include "sema/TypeRelations.h"

using namespace sysu;

static bool hasLinkage(const Decl &D) {
  return isa<FunctionDecl>(D) || (isa<VarDecl>(D) && cast<VarDecl>(D).hasLinkage());
}

/// The function or variable with linkage that \p Name denotes in this file, in scope or not.
Decl *Sema::findLinked(Identifier &Name) {
  for (Scopes::Binding *B = Scopes::ordinary(Name); B; B = B->Shadowed)
    if (hasLinkage(*B->Declaration))
      return B->Declaration;
  return BlockExterns.lookup(&Name);
}

bool Sema::conflict(const Decl &New, const Decl &Old, const DiagnosticInfo &Info) {
  report(New.Loc, Info) << New.Name;
  if (Old.Loc.isValid())
    report(Old.Loc, diag::note_previous) << (&Info == &diag::err_redefinition);
  return false;
}

bool Sema::conflictingTypes(const Decl &New, QualType NewType, const Decl &Old, QualType OldType) {
  report(New.Loc, diag::err_conflicting_types) << New.Name << NewType << OldType;
  if (Old.Loc.isValid())
    report(Old.Loc, diag::note_previous) << false;
  return false;
}

bool Sema::mergeTypedef(TypedefDecl &New, TypedefDecl &Old) {
  if (New.Underlying->IsVariablyModified)
    return conflict(New, Old, diag::err_redefinition);
  return isSameType(New.Underlying, Old.Underlying) ||
         conflictingTypes(New, New.Underlying, Old, Old.Underlying);
}

bool Sema::mergeVariable(VarDecl &New, VarDecl &Old, bool IsOldVisible) {
  QualType Composite = compositeType(Ctx, New.Ty, Old.Ty);
  // A declaration out of scope lends no bound, but still has to agree.
  const auto &Latest = cast<VarDecl>(*Old.First->Latest);
  if (!Composite || !areCompatible(Ctx, New.Ty, Latest.Ty))
    return conflictingTypes(New, New.Ty, Composite ? Latest : Old, Composite ? Latest.Ty : Old.Ty);
  if (!New.hasLinkage() || !Old.hasLinkage())
    return conflict(New, Old, diag::err_redefinition);
  if (New.Storage != StorageClass::Extern &&
      (New.Storage == StorageClass::Static) != Old.hasInternalLinkage())
    return conflict(New, Old, diag::err_linkage_differs);
  if ((New.Thread == ThreadStorage::None) != (Old.Thread == ThreadStorage::None))
    return conflict(New, Old, diag::err_thread_local_differs);
  if (IsOldVisible)
    New.Ty = Composite;
  return true;
}

/// GNU C lets `int f(c) char c; {...}` follow `int f(char);`, though `c` would be passed as an int.
static bool matchesUnpromoted(Context &Ctx, const FunctionDecl &Definition,
                              const FunctionDecl &Old) {
  const auto *Prototype = Old.Ty->as<FunctionProtoType>();
  if (Definition.HasWrittenPrototype || !Prototype ||
      Prototype->Parameters.size() != Definition.Parameters.size() ||
      !areCompatible(Ctx, Prototype->Result, Definition.functionType()->Result))
    return false;
  return llvm::all_of(llvm::zip_equal(Prototype->Parameters, Definition.Parameters),
                      [&](auto Pair) {
                        QualType Passed = std::get<0>(Pair).unqualified(),
                                 Declared = std::get<1>(Pair)->Ty.unqualified();
                        return areCompatible(Ctx, Passed, Declared) ||
                               areCompatible(Ctx, Passed, promotedArgumentType(Ctx, Declared));
                      });
}

static bool takesParameters(const FunctionDecl &Function) {
  const auto *Prototype = Function.Ty->as<FunctionProtoType>();
  return Prototype && !Prototype->Parameters.empty();
}

bool Sema::mergeFunction(FunctionDecl &New, FunctionDecl &Old, bool IsOldVisible) {
  if (New.Storage == StorageClass::Static && !Old.hasInternalLinkage())
    return conflict(New, Old, diag::err_linkage_differs);
  QualType Composite = compositeType(Ctx, Old.Ty, New.Ty);
  if (!Composite && !New.Parameters.empty() && matchesUnpromoted(Ctx, New, Old))
    Composite = Old.Ty;
  // In a definition, `()` does say that there are no parameters.
  if (!Composite || (&New == Function.Declaration && !takesParameters(New) && takesParameters(Old)))
    return conflictingTypes(New, New.Ty, Old, Old.Ty);

  if (const auto *Prototype = Old.Ty->as<FunctionProtoType>();
      Prototype && !New.Ty->is<FunctionProtoType>())
    New.Ty = Ctx.function(New.functionType()->Result, Prototype->Parameters, Prototype->IsVariadic);
  if (IsOldVisible)
    New.Ty = Composite;
  return true;
}

void Sema::introduce(Decl &New) {
  addToEnclosing(New);
  Scopes::Binding *Visible = Scopes::ordinary(*New.Name);
  Decl *Old = Names.inInnermost(Visible);
  if (!Old && hasLinkage(New))
    Old = findLinked(*New.Name);

  if (Old && isa<FunctionDecl>(New) && isa<FunctionDecl>(Old) &&
      (isOverloaded(New) || isOverloaded(*Old))) {
    Old = findSameOverload(cast<FunctionDecl>(New));
    if (isOverloaded(New) != (!Old || isOverloaded(*Old)) ||
        (Visible && !isOverloaded(*Visible->Declaration)))
      report(New.Loc, diag::err_not_supported)
          << "an overload without the attribute 'overloadable'";
  }

  if (Old && !Old->IsInvalid && !New.IsInvalid) {
    bool IsOldVisible = Visible && Visible->Declaration == Old, Agrees;
    if (isa<VarDecl>(New) && isa<VarDecl>(Old))
      Agrees = mergeVariable(cast<VarDecl>(New), cast<VarDecl>(*Old), IsOldVisible);
    else if (New.Kind != Old->Kind || isa<EnumConstantDecl>(New))
      Agrees = conflict(New, *Old, diag::err_redefinition);
    else if (isa<FunctionDecl>(New))
      Agrees = mergeFunction(cast<FunctionDecl>(New), cast<FunctionDecl>(*Old), IsOldVisible);
    else
      Agrees = mergeTypedef(cast<TypedefDecl>(New), cast<TypedefDecl>(*Old));
    const Attr *Label = New.attr(AttrKind::AsmLabel), *OldLabel = Old->attr(AttrKind::AsmLabel);
    if (Agrees && Label && OldLabel && Label->Text != OldLabel->Text)
      Agrees = conflict(New, *Old, diag::err_asm_label_differs);
    if (Agrees) {
      New.redeclare(*Old);
      inheritAttrs(New);
    }
  }
  if (hasLinkage(New)) {
    bool IsInternal = isa<FunctionDecl>(New) ? cast<FunctionDecl>(New).hasInternalLinkage()
                                             : cast<VarDecl>(New).hasInternalLinkage();
    if (!IsInternal)
      applyPragmas(cast<ValueDecl>(New));
    else if (New.attr(AttrKind::Weak))
      report(New.Loc, diag::err_weak_static) << New.Name;
    if (!New.IsAtFileScope)
      BlockExterns[New.Name] = cast<ValueDecl>(&New);
  }
  New.First->IsUsed |= New.attr(AttrKind::Used) != nullptr;
  Names.bind(New);
}
