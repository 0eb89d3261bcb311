// Functions and variables of static storage: their symbols, linkage and definitions.

#include "asg/Mangle.h"
#include "irgen/Constants.h"
#include "irgen/DebugInfo.h"
#include "irgen/FunctionLowering.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

namespace sysu::irgen {

using llvm::GlobalValue;

static bool isDefinedHere(const ValueDecl &D) {
  const auto *Function = dyn_cast<FunctionDecl>(&D);
  return Function ? Function->definition() != nullptr : cast<VarDecl>(D).definition() != nullptr;
}

/// Whether the optimiser or the back end may introduce a call to \p Name.
bool ModuleLowering::isLibraryName(StringRef Name) {
  if (!Library)
    Library = std::make_unique<llvm::TargetLibraryInfoImpl>(M.getTargetTriple());
  llvm::LibFunc Found;
  return Name.starts_with("_") || Library->getLibFunc(Name, Found);
}

ModuleLowering::NamedSymbol &ModuleLowering::symbolOf(const ValueDecl &D) {
  NamedSymbol *&Known = SymbolOfEntity[D.First];
  if (Known)
    return *Known;
  llvm::SmallString<64> Name = D.name();
  const auto *Function = dyn_cast<FunctionDecl>(&D);
  if (const Attr *Label = findAttr(D, AttrKind::AsmLabel))
    Name = Label->Text;
  else if (Function && D.attr(AttrKind::Overloadable))
    Name = mangledName(*Function);
  else if (Function && infoOf(Function->Builtin).Kind == BuiltinInfo::Library)
    Name = infoOf(Function->Builtin).libraryName();
  else if (Language.SysY && isDefinedHere(D) && isLibraryName(Name))
    Name += ".sy";
  return *(Known = &*Symbols.try_emplace(Name).first);
}

const FunctionDecl *ModuleLowering::definitionOf(const FunctionDecl &Function) {
  return dyn_cast_if_present<FunctionDecl>(symbolOf(Function).second.Definition);
}

bool ModuleLowering::isInternal(const ValueDecl &D) const {
  if (Language.SysY && D.name() != "main")
    return true;
  const auto *Function = dyn_cast<FunctionDecl>(&D);
  return Function ? Function->hasInternalLinkage() : cast<VarDecl>(D).hasInternalLinkage();
}

/// Whether \p D is a body only for inlining, the symbol being defined in another file.
bool ModuleLowering::isInlineOnly(const ValueDecl &D) const {
  const auto *Definition = dyn_cast<FunctionDecl>(&D);
  if (!Definition || !Definition->IsInline || isInternal(D))
    return false;
  // C99 and GNU C give `extern inline` opposite meanings.
  bool IsGNU = findAttr(D, AttrKind::GNUInline) || !Language.atLeast(Standard::C99);
  for (const Decl *Each = D.First->Latest; Each; Each = Each->Previous) {
    const auto *Function = cast<FunctionDecl>(Each);
    if (!Function->IsAtFileScope || Function->IsImplicit)
      continue;
    bool IsExtern = Function->Storage == StorageClass::Extern;
    if (IsGNU ? Function->IsInline && !IsExtern : !Function->IsInline || IsExtern)
      return false;
  }
  return true;
}

const FunctionType &ModuleLowering::typeOfDefinition(const FunctionDecl &Function) {
  const FunctionType &Written = *Function.functionType();
  if (isa<FunctionProtoType>(Written) || !Function.Body)
    return Written;
  SmallVector<QualType> Parameters;
  for (const ParmVarDecl *Parameter : Function.Parameters)
    Parameters.push_back(Parameter->Ty);
  return *Graph.function(Written.Result, Parameters, false)->as<FunctionType>();
}

Address ModuleLowering::addressOf(const ValueDecl &D) {
  if (const auto *Variable = dyn_cast<VarDecl>(&D); Variable && !Variable->hasLinkage())
    return LocalsAndLiterals.lookup(&D);
  NamedSymbol &Named = symbolOf(D);
  return {reference(Named, D), Named.second.Alignment};
}

GlobalValue *ModuleLowering::reference(NamedSymbol &Named, const ValueDecl &D) {
  Symbol &S = Named.second;
  if (!S.Global) {
    const ValueDecl &Best = S.Definition ? *S.Definition : *cast<ValueDecl>(D.First->Latest);
    S.Global = declare(Named.getKey(), Best, S.Alignment);
    if (findAttr(Best, AttrKind::Weak) && !isa<llvm::GlobalAlias>(S.Global) && !S.Definition)
      S.Global->setLinkage(GlobalValue::ExternalWeakLinkage);
    setBinding(*S.Global, Best, false);
  }
  if (S.Definition && !std::exchange(S.IsScheduled, true))
    Queue.push_back(&S);
  return S.Global;
}

static GlobalValue::ThreadLocalMode threadModeOf(const ValueDecl &D) {
  const auto *Variable = dyn_cast<VarDecl>(&D);
  if (!Variable || Variable->Thread == ThreadStorage::None)
    return GlobalValue::NotThreadLocal;
  const Attr *Model = findAttr(D, AttrKind::TLSModel);
  return llvm::StringSwitch<GlobalValue::ThreadLocalMode>(Model ? Model->Text : "")
      .Case("local-dynamic", GlobalValue::LocalDynamicTLSModel)
      .Case("initial-exec", GlobalValue::InitialExecTLSModel)
      .Case("local-exec", GlobalValue::LocalExecTLSModel)
      .Default(GlobalValue::GeneralDynamicTLSModel);
}

llvm::GlobalVariable *ModuleLowering::declareVariable(const VarDecl &Variable,
                                                      const llvm::Twine &Name) {
  const RecordDecl *Record = Graph.baseElementOf(Variable.Ty)->record();
  bool IsConstant =
      Variable.Ty.isConst() && !Variable.Ty.isVolatile() && !(Record && Record->HasVolatileMember);
  auto *Global = new llvm::GlobalVariable(M, Types.inMemory(Variable.Ty), IsConstant,
                                          GlobalValue::ExternalLinkage, nullptr, Name, nullptr,
                                          threadModeOf(Variable));
  // Variables that share a section are often walked as one array, so they get no extra alignment.
  bool IsOurs = isDefinedHere(Variable) && !findAttr(Variable, AttrKind::Section);
  Global->setAlignment(IsOurs ? Types.alignOfDefinition(Variable) : Align(Graph.alignOf(Variable)));
  return Global;
}

void ModuleLowering::checkStackArguments(const Signature &Sig, SourceLocation Loc) {
  for (const Passing &Argument : Sig.Arguments)
    if (Argument.How == Passing::OnStack && !llvm::isUInt<32>(Graph.sizeOf(Argument.Ty)))
      Diags.report(Loc, diag::err_irgen_unsupported) << "passing 4 GiB or more by value";
}

GlobalValue *ModuleLowering::declare(StringRef Name, const ValueDecl &D, Align &Alignment) {
  const auto *Function = dyn_cast<FunctionDecl>(&D);
  const Signature *Sig = Function ? &ABI->signature(typeOfDefinition(*Function)) : nullptr;
  if (D.attr(AttrKind::Alias)) {
    auto *Alias = llvm::GlobalAlias::create(Sig ? Sig->Ty : Types.inMemory(D.Ty), 0,
                                            GlobalValue::ExternalLinkage, Name, &M);
    Alias->setThreadLocalMode(threadModeOf(D));
    return Alias;
  }
  if (Function) {
    checkStackArguments(*Sig, D.Loc);
    auto *F = llvm::Function::Create(Sig->Ty, GlobalValue::ExternalLinkage, Name, M);
    addDeclarationAttributes(*F, *Function, *Sig);
    return F;
  }
  llvm::GlobalVariable *Global = declareVariable(cast<VarDecl>(D), Name);
  Alignment = *Global->getAlign();
  return Global;
}

/// Who can see the symbol, and whether its address is known without asking the dynamic linker.
void ModuleLowering::setBinding(GlobalValue &Global, const ValueDecl &D, bool IsDefinition) const {
  if (Global.hasLocalLinkage())
    return;
  if (const Attr *Written = findAttr(D, AttrKind::Visibility))
    Global.setVisibility(Written->Text == "default"     ? GlobalValue::DefaultVisibility
                         : Written->Text == "protected" ? GlobalValue::ProtectedVisibility
                                                        : GlobalValue::HiddenVisibility);
  else if (IsDefinition && Options.Visibility == SymbolVisibility::Hidden)
    Global.setVisibility(GlobalValue::HiddenVisibility);
  else if (IsDefinition && Options.Visibility == SymbolVisibility::Protected)
    Global.setVisibility(GlobalValue::ProtectedVisibility);

  bool HasFixedAddress =
      !Language.PIC && !Global.hasExternalWeakLinkage() && !Global.isThreadLocal();
  if (HasFixedAddress || (IsDefinition && (Language.PIE || !Language.PIC)))
    Global.setDSOLocal(true);
}

GlobalValue::LinkageTypes ModuleLowering::linkageOfDefinition(const ValueDecl &D) const {
  if (isInternal(D))
    return GlobalValue::InternalLinkage;
  if (isInlineOnly(D))
    return GlobalValue::AvailableExternallyLinkage;
  if (findAttr(D, AttrKind::Weak))
    return GlobalValue::WeakAnyLinkage;
  const auto *Variable = dyn_cast<VarDecl>(&D);
  bool MayBeCommon = Variable && !Variable->Init && Variable->Thread == ThreadStorage::None &&
                     !findAttr(D, AttrKind::Section) && !findAttr(D, AttrKind::Alias);
  bool WantsCommon =
      findAttr(D, AttrKind::Common) || (Options.CommonSymbols && !findAttr(D, AttrKind::NoCommon));
  return MayBeCommon && WantsCommon ? GlobalValue::CommonLinkage : GlobalValue::ExternalLinkage;
}

void ModuleLowering::define(Symbol &S) {
  const ValueDecl &D = *S.Definition;
  GlobalValue::LinkageTypes Linkage = linkageOfDefinition(D);
  bool IsForInlining = Linkage == GlobalValue::AvailableExternallyLinkage;
  if (IsForInlining && Language.OptLevel == 0 && !findAttr(D, AttrKind::AlwaysInline))
    return;
  S.Global->setLinkage(Linkage);
  setBinding(*S.Global, D, !IsForInlining);
  if (auto *Alias = dyn_cast<llvm::GlobalAlias>(S.Global))
    defineAlias(*Alias, *D.attr(AttrKind::Alias));
  else if (auto *F = dyn_cast<llvm::Function>(S.Global))
    defineFunction(*F, cast<FunctionDecl>(D));
  else
    defineVariable(*cast<llvm::GlobalVariable>(S.Global), cast<VarDecl>(D), nullptr);
}

void ModuleLowering::defineAlias(llvm::GlobalAlias &Alias, const Attr &Target) {
  // A chain longer than the list of definitions is a circle.
  const Attr *Link = &Target;
  for (size_t Steps = 0; Steps != Definitions.size(); ++Steps) {
    auto Found = Symbols.find(Link->Text);
    const ValueDecl *D = Found == Symbols.end() ? nullptr : Found->second.Definition;
    if (!D || isInlineOnly(*D) || linkageOfDefinition(*D) == GlobalValue::CommonLinkage)
      break;
    if (!(Link = D->attr(AttrKind::Alias)))
      return Alias.setAliasee(reference(*Found, *D));
  }
  Diags.report(Target.Range.Begin, diag::err_irgen_bad_alias);
}

void ModuleLowering::placeInSection(llvm::GlobalObject &Global, const ValueDecl &D) {
  if (const Attr *Section = findAttr(D, AttrKind::Section))
    Global.setSection(Section->Text);
  if (findAttr(D, AttrKind::Retain))
    KeptByLinker.push_back(&Global);
  else if (findAttr(D, AttrKind::Used))
    KeptByCompiler.push_back(&Global);
}

static bool callsItself(llvm::Function &F) {
  return llvm::any_of(F.users(), [&](llvm::User *User) {
    auto *Call = dyn_cast<llvm::CallInst>(User);
    return Call && Call->getFunction() == &F;
  });
}

void ModuleLowering::defineFunction(llvm::Function &F, const FunctionDecl &Function) {
  addDefinitionAttributes(F, Function);
  FunctionLowering(*this, Function, F).run();
  // glibc's inline wrappers call the real function, under the same symbol.
  if (F.hasAvailableExternallyLinkage() && callsItself(F))
    return F.deleteBody();
  placeInSection(F, Function);

  auto PriorityOf = [](const Attr &A) { return A.Numbers.empty() ? 65535 : A.Numbers.front(); };
  if (const Attr *Constructor = findAttr(Function, AttrKind::Constructor))
    llvm::appendToGlobalCtors(M, &F, PriorityOf(*Constructor));
  if (const Attr *Destructor = findAttr(Function, AttrKind::Destructor))
    llvm::appendToGlobalDtors(M, &F, PriorityOf(*Destructor));
}

void ModuleLowering::defineVariable(llvm::GlobalVariable &Global, const VarDecl &Variable,
                                    FunctionLowering *Owner) {
  // `int a[];` takes its bound from any other declaration, or else has one element.
  QualType T = Variable.Ty;
  for (const Decl *D = Variable.First->Latest; D && T->is<IncompleteArrayType>(); D = D->Previous)
    T = cast<VarDecl>(D)->Ty;
  if (T->is<IncompleteArrayType>())
    T = Graph.constantArray(Graph.elementOf(T), 1);

  ConstantLowering Lowering(*this, Owner);
  Global.replaceInitializer(Variable.Init ? Lowering.object(*Variable.Init, T) : Lowering.zero(T));
  if (Global.hasCommonLinkage())
    Global.setConstant(false);
  placeInSection(Global, Variable);
  if (Debug && (!Owner || Owner->hasDebugInfo()))
    Debug->describeGlobal(Variable, T, Global);
}

void ModuleLowering::defineStaticLocal(const VarDecl &Variable, FunctionLowering &Owner) {
  const Attr *Label = Variable.attr(AttrKind::AsmLabel);
  llvm::GlobalVariable *Global =
      Label ? declareVariable(Variable, Label->Text)
            : declareVariable(Variable, Owner.function().getName() + "." + Variable.name());
  Global->setLinkage(GlobalValue::InternalLinkage);
  LocalsAndLiterals[&Variable] = {Global, *Global->getAlign()};
  defineVariable(*Global, Variable, &Owner);
}

} // namespace sysu::irgen
