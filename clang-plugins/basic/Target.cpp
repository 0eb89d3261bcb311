// The targets, from the facts that AskClang.cmake gathers when we are built.

#include "basic/Target.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace sysu;

namespace {

struct OptionMacros {
  StringLiteral Option, Directives;
};

struct TargetFacts {
  StringLiteral Triple;
  ArrayRef<StringLiteral> IncludePaths;
  ArrayRef<OptionMacros> Options;
  StringLiteral Macros;
};

#include "TargetFacts.inc"

} // namespace

static const TargetFacts &factsOf(Arch Machine) {
  static constexpr const TargetFacts *All[] = {&Facts_x86_64, &Facts_aarch64, &Facts_riscv64};
  return *All[static_cast<unsigned>(Machine)];
}

const Target &Target::get(Arch Machine) {
  static constexpr Target All[] = {Target(Arch::X86_64), Target(Arch::AArch64),
                                   Target(Arch::RISCV64)};
  return All[static_cast<unsigned>(Machine)];
}

const Target &Target::host() {
#if defined(__aarch64__)
  return get(Arch::AArch64);
#elif defined(__riscv)
  return get(Arch::RISCV64);
#else
  return get(Arch::X86_64);
#endif
}

const Target *Target::find(StringRef Triple) {
  auto [Name, System] = Triple.split('-');
  if ((!System.empty() && !System.contains("linux")) || System.ends_with("32"))
    return nullptr;
  return StringSwitch<const Target *>(Name)
      .Cases({"x86_64", "amd64"}, &get(Arch::X86_64))
      .Cases({"aarch64", "arm64"}, &get(Arch::AArch64))
      .Case("riscv64", &get(Arch::RISCV64))
      .Default(nullptr);
}

StringRef Target::triple() const { return factsOf(Machine).Triple; }

ArrayRef<StringLiteral> Target::systemIncludePaths() const { return factsOf(Machine).IncludePaths; }

const fltSemantics &Target::longDoubleFormat() const {
  return Machine == Arch::X86_64 ? APFloat::x87DoubleExtended() : APFloat::IEEEquad();
}

std::string Target::predefinedMacros(const LangOptions &Lang) const {
  const TargetFacts &Facts = factsOf(Machine);
  std::string Text = Facts.Macros.str();
  auto Apply = [&](StringRef Option) {
    for (const OptionMacros &Known : Facts.Options)
      if (Known.Option == Option)
        Text += Known.Directives;
  };

  static constexpr const char *Years[] = {"89", "99", "11", "17"};
  Apply(std::string(Lang.GNU ? "-std=gnu" : "-std=c") + Years[static_cast<unsigned>(Lang.Std)]);
  Apply(isCharSigned(Lang) ? "-fsigned-char" : "-funsigned-char");
  if (Lang.OptLevel || Lang.OptimizeSize)
    Apply(Lang.OptimizeSize ? "-Os" : "-O2");
  if (!Lang.PIC || !Lang.PIE)
    Apply(Lang.PIC ? "-fPIC" : "-fno-pic");
  if (Lang.FastMath)
    Apply("-ffast-math");
  if (Lang.SysY)
    Text += "#undef unix\n#undef linux\n";
  return Text + "#define __sysu__ 1\n";
}
