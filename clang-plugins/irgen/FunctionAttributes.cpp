// What the optimiser and the back end are told of a function, from its attributes and the options.

#include "basic/Target.h"
#include "irgen/ModuleLowering.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ModRef.h"

namespace sysu::irgen {

using llvm::Attribute;

/// Those that mean one LLVM attribute and nothing else.
static constexpr std::pair<AttrKind, Attribute::AttrKind> PlainAttributes[] = {
    {AttrKind::C11NoReturn, Attribute::NoReturn},      {AttrKind::Cold, Attribute::Cold},
    {AttrKind::Leaf, Attribute::NoCallback},           {AttrKind::NoInline, Attribute::NoInline},
    {AttrKind::ReturnsTwice, Attribute::ReturnsTwice},
};

/// glibc's headers do not mark these.
static bool returnsTwice(StringRef Name) {
  return llvm::is_contained({"setjmp", "sigsetjmp", "savectx", "vfork", "getcontext"},
                            Name.ltrim('_'));
}

static bool usesMemory(const Passing &P) {
  return P.How == Passing::OnStack || P.How == Passing::ByAddress;
}

static void addAllocationSize(llvm::AttrBuilder &Facts, const Attr &Size, const Signature &Sig) {
  SmallVector<unsigned, 2> Factors;
  for (uint64_t Number : Size.Numbers) {
    if (Number - 1 >= Sig.Arguments.size() || !Sig.Arguments[Number - 1].Ty->isInteger())
      return;
    Factors.push_back(Sig.Arguments[Number - 1].Index);
  }
  Facts.addAllocSizeAttr(Factors[0], Factors.size() > 1 ? std::optional(Factors[1]) : std::nullopt);
}

void ModuleLowering::addDeclarationAttributes(llvm::Function &F, const FunctionDecl &Function,
                                              const Signature &Sig) const {
  F.setAttributes(Sig.Attributes);
  auto Has = [&](AttrKind Kind) { return findAttr(Function, Kind); };
  llvm::AttrBuilder Facts(M.getContext());
  for (auto [Written, Meaning] : PlainAttributes)
    if (Has(Written))
      Facts.addAttribute(Meaning);
  if (Has(AttrKind::Hot) && !Has(AttrKind::Cold))
    Facts.addAttribute(Attribute::Hot);
  if (Function.functionType()->IsNoReturn)
    Facts.addAttribute(Attribute::NoReturn);
  if (returnsTwice(F.getName()) && !isInternal(Function))
    Facts.addAttribute(Attribute::ReturnsTwice);
  if (Has(AttrKind::Const) || Has(AttrKind::Pure)) {
    auto Effects =
        Has(AttrKind::Const) ? llvm::MemoryEffects::none() : llvm::MemoryEffects::readOnly();
    if (usesMemory(Sig.Result) || llvm::any_of(Sig.Arguments, usesMemory) || F.isVarArg())
      Effects |= llvm::MemoryEffects::argMemOnly();
    Facts.addMemoryAttr(Effects);
    if (!Facts.contains(Attribute::NoReturn))
      Facts.addAttribute(Attribute::WillReturn);
  }
  if (const Attr *Message = Has(AttrKind::Error))
    Facts.addAttribute(Message->Spelling == "error" ? "dontcall-error" : "dontcall-warn",
                       Message->Text);
  if (const Attr *Size = Has(AttrKind::AllocSize))
    addAllocationSize(Facts, *Size, Sig);
  if (Facts.hasAttributes())
    F.addFnAttrs(Facts);

  if (Sig.Result.Ty->isPointer() && Has(AttrKind::Restrict))
    F.addRetAttr(Attribute::NoAlias);
  if (Sig.Result.Ty->isPointer() && Has(AttrKind::ReturnsNonNull))
    F.addRetAttr(Attribute::NonNull);
}

/// The processor that every Linux system of an architecture has.
static std::pair<StringRef, StringRef> baselineOf(Arch Machine) {
  switch (Machine) {
  case Arch::X86_64:
    return {"x86-64", "+sse2"};
  case Arch::AArch64:
    return {"generic", "+fp-armv8,+neon"};
  case Arch::RISCV64:
    return {"generic-rv64", "+64bit,+m,+a,+f,+d,+c,+zicsr,+zifencei"};
  }
  llvm_unreachable("unknown architecture");
}

llvm::AttrBuilder ModuleLowering::commonAttributes() const {
  llvm::AttrBuilder Facts(M.getContext());
  auto [CPU, Features] = baselineOf(Graph.Machine.arch());
  Facts.addAttribute("target-cpu", Options.CPU.empty() ? CPU : Options.CPU);
  Facts.addAttribute("target-features",
                     (Features + (Options.Features.empty() ? "" : ",") + Options.Features).str());
  if (!Options.TuneCPU.empty())
    Facts.addAttribute("tune-cpu", Options.TuneCPU);
  if (Graph.Machine.arch() == Arch::X86_64) {
    if (Options.TuneCPU.empty() && (Options.CPU.empty() || Options.CPU.starts_with("x86-64")))
      Facts.addAttribute("tune-cpu", "generic");
    // No vector crosses a call, so the back end may use the width that is fastest.
    Facts.addAttribute("min-legal-vector-width", "0");
  }
  Facts.addUWTableAttr(llvm::UWTableKind::Async);
  Facts.addAttribute("no-trapping-math", "true");
  if (Language.OptLevel == 0 || Options.KeepFramePointer)
    Facts.addAttribute("frame-pointer", "all");
  if (!Options.AssumeLibrary)
    Facts.addAttribute("no-builtins");
  return Facts;
}

/// Applies `target("arch=haswell,no-avx,bmi2")`.
static void addTarget(llvm::AttrBuilder &Facts, StringRef Text) {
  std::string Features = Facts.getAttribute("target-features").getValueAsString().str();
  for (StringRef Item : llvm::split(Text, ',')) {
    Item = Item.trim();
    if (Item.consume_front("arch="))
      Facts.addAttribute("target-cpu", Item);
    else if (Item.consume_front("tune="))
      Facts.addAttribute("tune-cpu", Item);
    else if (Item.consume_front("no-"))
      Features += (",-" + Item).str();
    else if (Item != "default")
      Features += (",+" + Item).str();
  }
  Facts.addAttribute("target-features", Features);
}

static bool isNonNull(const FunctionDecl &Function, unsigned Index) {
  return Function.Parameters[Index]->attr(AttrKind::NonNull) ||
         llvm::any_of(Function.Attrs, [&](const Attr *A) {
           return A->Kind == AttrKind::NonNull &&
                  (A->Numbers.empty() || llvm::is_contained(A->Numbers, Index + 1));
         });
}

static void addParameterAttributes(llvm::Function &F, const FunctionDecl &Function,
                                   const Signature &Sig) {
  for (auto [Index, Parameter] : llvm::enumerate(Function.Parameters)) {
    if (!Parameter->Ty->isPointer() || !Sig.Arguments[Index].Ty->isPointer())
      continue;
    if (Parameter->Ty.qualifiers() & Restrict)
      F.addParamAttr(Sig.Arguments[Index].Index, Attribute::NoAlias);
    if (isNonNull(Function, Index))
      F.addParamAttr(Sig.Arguments[Index].Index, Attribute::NonNull);
  }
}

void ModuleLowering::addDefinitionAttributes(llvm::Function &F, const FunctionDecl &Function) {
  auto Has = [&](AttrKind Kind) { return findAttr(Function, Kind); };
  llvm::AttrBuilder Facts(M.getContext());
  Facts.merge(CommonAttributes);
  if (Has(AttrKind::OptimizeNone))
    Facts.addAttribute(Attribute::OptimizeNone).addAttribute(Attribute::NoInline);
  else if (Language.OptimizeSize || Has(AttrKind::Cold))
    Facts.addAttribute(Attribute::OptimizeForSize);
  if (!Has(AttrKind::NoInline) && !Has(AttrKind::OptimizeNone)) {
    if (Has(AttrKind::AlwaysInline))
      Facts.addAttribute(Attribute::AlwaysInline);
    else if (Function.IsInline)
      Facts.addAttribute(Attribute::InlineHint);
  }
  if (const Attr *Target = Has(AttrKind::Target)) {
    if (Graph.Machine.arch() == Arch::X86_64)
      addTarget(Facts, Target->Text);
    else
      Diags.report(Target->Range.Begin, diag::err_irgen_unsupported)
          << "the attribute 'target' on this architecture";
  }
  F.addFnAttrs(Facts);
  if (const Attr *Aligned = Has(AttrKind::Aligned))
    F.setAlignment(Align(Aligned->Numbers.front()));
  addParameterAttributes(F, Function, ABI->signature(typeOfDefinition(Function)));
}

} // namespace sysu::irgen
