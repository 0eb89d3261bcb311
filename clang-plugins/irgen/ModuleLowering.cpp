#include "irgen/ModuleLowering.h"

#include "basic/SourceManager.h"
#include "basic/Target.h"
#include "irgen/Constants.h"
#include "irgen/DebugInfo.h"

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Verifier.h"
#include "llvm/TargetParser/Triple.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

namespace sysu::irgen {

static StringRef abiName(const Target &Machine) {
  return Machine.arch() == Arch::RISCV64 ? "lp64d" : "";
}

ModuleLowering::ModuleLowering(Context &Graph, const IRGenOptions &Options, llvm::Module &M,
                               DiagnosticEngine &Diags)
    : Graph(Graph), Language(Graph.Language), Options(Options), M(M), Diags(Diags), Types(Graph, M),
      Aliases(Graph, M.getContext()), ABI(Convention::create(Graph, Types)),
      CommonAttributes(commonAttributes()) {
  if (Options.Debug != DebugLevel::None)
    Debug = std::make_unique<DebugInfo>(Graph, Options, M);
}

ModuleLowering::~ModuleLowering() = default;

static bool isDefinition(const ValueDecl &D) {
  if (D.attr(AttrKind::Alias))
    return true;
  if (const auto *Function = dyn_cast<FunctionDecl>(&D))
    return Function->Body;
  const auto *Variable = dyn_cast<VarDecl>(&D);
  return Variable && (Variable->Init || Variable->Storage != StorageClass::Extern);
}

static bool isTentative(const ValueDecl &D) {
  const auto *Variable = dyn_cast<VarDecl>(&D);
  return Variable && !Variable->Init && !D.attr(AttrKind::Alias);
}

void ModuleLowering::collectDefinition(const ValueDecl &D) {
  if (const auto *Variable = dyn_cast<VarDecl>(&D))
    if (Variable->Storage == StorageClass::Register) {
      Diags.report(D.Loc, diag::err_irgen_unsupported) << "a global register variable";
      return;
    }
  NamedSymbol &Named = symbolOf(D);
  const ValueDecl *&Known = Named.second.Definition;
  if (!Known)
    Definitions.push_back(&Named);
  else if (Known->First != D.First && !isInlineOnly(*Known) && !isInlineOnly(D))
    Diags.report(D.Loc, diag::err_irgen_duplicate_symbol) << Named.getKey();
  else if (Known->First != D.First ? isInlineOnly(D) : isTentative(D) && !isTentative(*Known))
    return;
  Known = &D;
}

void ModuleLowering::defineScheduled() {
  // Defining one symbol may schedule others.
  for (size_t I = 0; I != Queue.size(); ++I) {
    Symbol &S = *Queue[I];
    if (S.IsRequired || !S.Global->hasZeroLiveUses())
      define(S);
    else
      S.IsScheduled = false;
  }
  Queue.clear();
}

/// Puts the definitions in the order of the source, and drops what only dead code named.
void ModuleLowering::tidyUp() {
  for (NamedSymbol *Named : Definitions) {
    if (auto *F = dyn_cast_if_present<llvm::Function>(Named->second.Global)) {
      M.getFunctionList().splice(M.end(), M.getFunctionList(), F->getIterator());
    } else if (auto *Variable = dyn_cast_if_present<llvm::GlobalVariable>(Named->second.Global)) {
      M.removeGlobalVariable(Variable);
      M.insertGlobalVariable(Variable);
    }
  }
  auto DropUnused = [](auto &&Globals) {
    for (auto &Global : llvm::make_early_inc_range(Globals))
      if ((Global.isDeclaration() || Global.hasPrivateLinkage()) && Global.hasZeroLiveUses())
        Global.eraseFromParent();
  };
  DropUnused(M.functions());
  DropUnused(M.globals());
  for (llvm::GlobalAlias &Alias : llvm::make_early_inc_range(M.aliases()))
    if (!Alias.getAliasee())
      Alias.eraseFromParent();
}

void ModuleLowering::addModuleFlags() {
  M.addModuleFlag(llvm::Module::Error, "wchar_size", 4);
  if (StringRef Name = abiName(Graph.Machine); !Name.empty())
    M.addModuleFlag(llvm::Module::Error, "target-abi", llvm::MDString::get(M.getContext(), Name));
  if (Language.PIC)
    M.setPICLevel(llvm::PICLevel::BigPIC);
  if (Language.PIC && Language.PIE)
    M.setPIELevel(llvm::PIELevel::Large);
  M.setUwtable(llvm::UWTableKind::Async);
}

void ModuleLowering::run() {
  for (const Decl *D : Graph.Declarations) {
    if (const auto *Asm = dyn_cast<FileScopeAsmDecl>(D))
      M.appendModuleInlineAsm(Asm->Text->Bytes);
    else if (const auto *Entity = dyn_cast<ValueDecl>(D); Entity && isDefinition(*Entity))
      collectDefinition(*Entity);
  }
  for (NamedSymbol *Named : Definitions) {
    const ValueDecl &D = *Named->second.Definition;
    auto Has = [&](AttrKind Kind) { return findAttr(D, Kind); };
    // SysY's names are internal only so that they meet no others.
    Named->second.IsRequired = Language.SysY || (!isInternal(D) && !isInlineOnly(D)) ||
                               Has(AttrKind::Used) || Has(AttrKind::Constructor) ||
                               Has(AttrKind::Destructor);
    if (Named->second.IsRequired)
      reference(*Named, D);
  }
  defineScheduled();
  if (Diags.hasErrors())
    return;

  llvm::appendToCompilerUsed(M, KeptByCompiler);
  llvm::appendToUsed(M, KeptByLinker);
  tidyUp();
  addModuleFlags();
  if (Debug)
    Debug->finish();
}

Address ModuleLowering::constantData(Constant *Data, Align Alignment, const llvm::Twine &Name) {
  llvm::GlobalVariable *&Global = Constants[Data];
  if (!Global) {
    Global = new llvm::GlobalVariable(M, Data->getType(), true, llvm::GlobalValue::PrivateLinkage,
                                      Data, Name);
    Global->setUnnamedAddr(llvm::GlobalValue::UnnamedAddr::Global);
  }
  Global->setAlignment(std::max(Alignment, Global->getAlign().valueOrOne()));
  return {Global, Alignment};
}

Address ModuleLowering::addressOfLiteral(const Expr &Literal) {
  Align Alignment = Types.alignOf(Literal.Ty);
  const auto *Compound = dyn_cast<CompoundLiteralExpr>(&Literal);
  if (!Compound)
    return constantData(ConstantLowering(*this).object(Literal, Literal.Ty), Alignment, ".str");
  if (Address Known = LocalsAndLiterals.lookup(&Literal); Known.Pointer)
    return Known;
  Constant *Data = ConstantLowering(*this).object(*Compound->Init, Literal.Ty);
  auto *Global = new llvm::GlobalVariable(M, Data->getType(), Literal.Ty.isConst(),
                                          llvm::GlobalValue::InternalLinkage, Data, ".literal");
  Global->setAlignment(Alignment);
  return LocalsAndLiterals[&Literal] = {Global, Alignment};
}

} // namespace sysu::irgen

std::unique_ptr<llvm::Module> sysu::generateIR(asg::Context &Graph, const IRGenOptions &Options,
                                               llvm::LLVMContext &LLVM, DiagnosticEngine &Diags) {
  const SourceManager &Sources = Graph.Sources;
  auto M = std::make_unique<llvm::Module>(
      Sources.hasFiles() ? Sources.name(Sources.mainFile()) : "", LLVM);
  llvm::Triple Triple(Graph.Machine.triple());
  M->setDataLayout(Triple.computeDataLayout(irgen::abiName(Graph.Machine)));
  M->setTargetTriple(Triple);

  irgen::ModuleLowering(Graph, Options, *M, Diags).run();
  std::string Faults;
  llvm::raw_string_ostream OS(Faults);
  if (!Diags.hasErrors() && llvm::verifyModule(*M, &OS))
    Diags.report({}, diag::err_irgen_invalid_ir) << Faults;
  return Diags.hasErrors() ? nullptr : std::move(M);
}
