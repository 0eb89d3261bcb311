// Reading the options of the language, the preprocessor and the messages.

#include "driver/FrontOptions.h"
#include "basic/Target.h"
#include "driver/CommandLine.h"
#include "driver/Failure.h"
#include "driver/Process.h"

#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace llvm::opt;

namespace sysu::driver {
namespace {

Error readTarget(const ArgList &Args, FrontOptions &Options) {
  const Arg *A = Args.getLastArg(OPT_target);
  Options.Machine = A ? Target::find(A->getValue()) : &Target::host();
  if (!Options.Machine)
    return invalidValue(Args, *A, "x86_64-linux-gnu, aarch64-linux-gnu or riscv64-linux-gnu");
  return Error::success();
}

Error readStandard(const ArgList &Args, LangOptions &Lang) {
  const Arg *A = Args.getLastArg(OPT_std);
  if (!A)
    return Error::success();
  StringRef Year = A->getValue();
  Lang.GNU = Year.consume_front("gnu");
  if (!Lang.GNU && !Year.consume_front("c"))
    Year.consume_front("iso9899:");
  std::optional<Standard> Std = StringSwitch<std::optional<Standard>>(Year)
                                    .Cases({"89", "90", "1990", "199409"}, Standard::C89)
                                    .Cases({"99", "9x", "1999"}, Standard::C99)
                                    .Cases({"11", "1x", "2011"}, Standard::C11)
                                    .Cases({"17", "18", "2017", "2018"}, Standard::C17)
                                    .Default(std::nullopt);
  if (!Std)
    return invalidValue(Args, *A, "c89, c99, c11, c17 or one of their gnu forms");
  Lang.Std = *Std;
  return Error::success();
}

Error readLevel(const ArgList &Args, LangOptions &Lang) {
  const Arg *A = Args.getLastArg(OPT_O);
  if (!A) {
    // The page is there to show the passes too.
    Lang.OptLevel = Args.getLastArgValue(OPT_emit) == "html" ? 2 : 0;
    return Error::success();
  }
  StringRef Level = A->getValue();
  Lang.OptimizeSize = Level == "s" || Level == "z";
  if (Lang.OptimizeSize)
    Lang.OptLevel = 2;
  else if (Level.empty() || Level == "g")
    Lang.OptLevel = 1;
  else if (Level == "fast")
    Lang.OptLevel = 3, Lang.FastMath = true;
  else if (Level.getAsInteger(10, Lang.OptLevel))
    return invalidValue(Args, *A, "0, 1, 2, 3, s, z, g or fast");
  Lang.OptLevel = std::min(Lang.OptLevel, 3U);
  return Error::success();
}

Error readFloatingPoint(const ArgList &Args, LangOptions &Lang) {
  Lang.FastMath = Args.hasFlag(OPT_fast_math_on, OPT_fast_math_off, Lang.FastMath);
  if (Lang.FastMath)
    Lang.Contract = FPContract::Fast;
  const Arg *A = Args.getLastArg(OPT_ffp_contract);
  if (!A)
    return Error::success();
  std::optional<FPContract> Mode = StringSwitch<std::optional<FPContract>>(A->getValue())
                                       .Case("off", FPContract::Off)
                                       .Case("on", FPContract::On)
                                       .Case("fast", FPContract::Fast)
                                       .Default(std::nullopt);
  if (!Mode)
    return invalidValue(Args, *A, "off, on or fast");
  Lang.Contract = *Mode;
  return Error::success();
}

void readSwitches(const ArgList &Args, LangOptions &Lang) {
  Lang.WrapV = Args.hasFlag(OPT_wrapv_on, OPT_wrapv_off, false);
  Lang.StrictAliasing = Args.hasFlag(OPT_strict_aliasing_on, OPT_strict_aliasing_off, true);
  if (const Arg *A = Args.getLastArg(OPT_fsigned_char, OPT_funsigned_char))
    Lang.SignedChar = A->getOption().matches(OPT_fsigned_char);

  // Sources compiled straight into a shared library need no -fPIC.
  Lang.PIE = !Args.hasArg(OPT_shared);
  if (const Arg *A = Args.getLastArg(OPT_pic_on, OPT_pic_off, OPT_pie_on, OPT_pie_off)) {
    Lang.PIE = A->getOption().matches(OPT_pie_on);
    Lang.PIC = Lang.PIE || A->getOption().matches(OPT_pic_on);
  }
}

LangOptions asSysY(const ArgList &Args, LangOptions Lang) {
  Lang.SysY = true;
  if (!Args.hasArg(OPT_ffp_contract) && !Lang.FastMath)
    Lang.Contract = FPContract::Off;
  // -O1 is the contest's switch for full speed.
  if (Args.getLastArgValue(OPT_O) == "1")
    Lang.OptLevel = 3;
  return Lang;
}

PreprocessorOptions readPreprocessor(const ArgList &Args) {
  PreprocessorOptions Options;
  Options.QuotePaths = Args.getAllArgValues(OPT_iquote);
  Options.AngledPaths = Args.getAllArgValues(OPT_I);
  Options.SystemPaths = Args.getAllArgValues(OPT_isystem);
  Options.AfterPaths = Args.getAllArgValues(OPT_idirafter);
  Options.Includes = Args.getAllArgValues(OPT_include_file);
  Options.StandardIncludes = !Args.hasArg(OPT_nostdinc);
  if (Options.StandardIncludes)
    Options.AfterPaths.push_back(installedPath("include"));
  if (Args.hasArg(OPT_pthread))
    Options.Macros.push_back({"_REENTRANT"});
  for (const Arg *A : Args.filtered(OPT_D, OPT_U))
    Options.Macros.push_back({A->getValue(), A->getOption().matches(OPT_U)});
  return Options;
}

/// The header paths that the build learnt from Clang lack a cross toolchain installed since.
void addCrossHeaders(const Target &Machine, PreprocessorOptions &Options) {
  if (&Machine == &Target::host() || !Options.StandardIncludes)
    return;
  std::string Folder = "/" + debianTriple(Machine) + "/include";
  if (none_of(Machine.systemIncludePaths(), [&](StringRef Path) { return Path.ends_with(Folder); }))
    Options.SystemPaths.push_back("/usr" + Folder);
}

Error readMessages(const ArgList &Args, FrontOptions &Options) {
  Options.IgnoreWarnings = Args.hasArg(OPT_w);
  // A bare -W is the old name of -Wextra.
  for (const Arg *A : Args.filtered(OPT_W))
    Options.Warnings.emplace_back(*A->getValue() ? A->getValue() : "extra");

  if (const Arg *A = Args.getLastArg(OPT_ferror_limit))
    if (StringRef(A->getValue()).getAsInteger(10, Options.ErrorLimit.emplace()))
      return invalidValue(Args, *A, "a number");

  StringRef Colour = Args.getLastArgValue(OPT_colour, "auto");
  if (Colour != "auto" && Colour != "always" && Colour != "never")
    return invalidValue(Args, *Args.getLastArg(OPT_colour), "auto, always or never");
  Options.Colour = Colour == "auto" ? errs().has_colors() : Colour == "always";
  errs().enable_colors(Options.Colour);
  return Error::success();
}

} // namespace

std::string debianTriple(const Target &Machine) {
  return (Machine.triple().split('-').first + "-linux-gnu").str();
}

Expected<FrontOptions> readFrontOptions(const ArgList &Args) {
  FrontOptions Options;
  for (auto *Read : {readMessages, readTarget})
    if (Error E = Read(Args, Options))
      return E;
  for (auto *Read : {readStandard, readLevel, readFloatingPoint})
    if (Error E = Read(Args, Options.C))
      return E;
  if (const Arg *A = Args.getLastArg(OPT_subset); A && StringRef(A->getValue()) != "sysy")
    return invalidValue(Args, *A, "sysy");
  Options.ChecksSubset = Args.hasArg(OPT_subset);
  readSwitches(Args, Options.C);
  Options.SysY = asSysY(Args, Options.C);
  Options.Preprocessor = readPreprocessor(Args);
  addCrossHeaders(*Options.Machine, Options.Preprocessor);
  return Options;
}

} // namespace sysu::driver
