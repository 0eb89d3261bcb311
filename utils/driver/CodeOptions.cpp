// Reading the options of the lowering, the optimiser and the back end.

#include "driver/CodeOptions.h"
#include "basic/Target.h"
#include "driver/CommandLine.h"
#include "driver/Failure.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace llvm::opt;

namespace sysu::driver {
namespace {

Error readLowering(const ArgList &Args, CodeOptions &Options) {
  IRGenOptions &Lowering = Options.Lowering;
  if (Options.Chip.IsChosen) {
    Lowering.CPU = Options.Chip.CPU;
    Lowering.TuneCPU = Options.Chip.TuneCPU;
    Lowering.Features = Options.Chip.Features;
  }
  if (const Arg *A = Args.getLastArg(OPT_g, OPT_g1, OPT_g0, OPT_gdwarf_4))
    Lowering.Debug = A->getOption().matches(OPT_g0)   ? DebugLevel::None
                     : A->getOption().matches(OPT_g1) ? DebugLevel::Lines
                                                      : DebugLevel::Full;
  if (Args.hasArg(OPT_gdwarf_4))
    Lowering.DwarfVersion = 4;
  Lowering.CommonSymbols = Args.hasFlag(OPT_common_on, OPT_common_off, false);
  Lowering.AssumeLibrary = Args.hasFlag(OPT_builtin_on, OPT_builtin_off, true) &&
                           !Args.hasArg(OPT_ffreestanding, OPT_fno_builtin_named);
  Lowering.KeepFramePointer =
      Args.hasFlag(OPT_omit_frame_pointer_off, OPT_omit_frame_pointer_on, false);

  StringRef Visibility = Args.getLastArgValue(OPT_fvisibility, "default");
  if (Visibility == "hidden" || Visibility == "internal")
    Lowering.Visibility = SymbolVisibility::Hidden;
  else if (Visibility == "protected")
    Lowering.Visibility = SymbolVisibility::Protected;
  else if (Visibility != "default")
    return invalidValue(Args, *Args.getLastArg(OPT_fvisibility), "default, hidden or protected");
  return Error::success();
}

void readFunctionAttributes(const ArgList &Args, CodeOptions &Options) {
  std::vector<Attribute::AttrKind> &Kinds = Options.FunctionAttributes;
  StringRef Level = Args.getLastArgValue(OPT_O);
  if (Level == "s" || Level == "z")
    Kinds.push_back(Attribute::OptimizeForSize);
  if (Args.hasFlag(OPT_inline_off, OPT_inline_on, false))
    Kinds.push_back(Attribute::NoInline);
  if (Args.hasFlag(OPT_delete_null_pointer_checks_off, OPT_delete_null_pointer_checks_on, false))
    Kinds.push_back(Attribute::NullPointerIsValid);
  const Arg *Protector = Args.getLastArg(OPT_stack_protector_on, OPT_stack_protector_off,
                                         OPT_fstack_protector_strong, OPT_fstack_protector_all);
  if (Protector && !Protector->getOption().matches(OPT_stack_protector_off))
    Kinds.push_back(Protector->getOption().matches(OPT_stack_protector_on) ? Attribute::StackProtect
                    : Protector->getOption().matches(OPT_fstack_protector_all)
                        ? Attribute::StackProtectReq
                        : Attribute::StackProtectStrong);
  Options.ProbeStack =
      Args.hasFlag(OPT_stack_clash_protection_on, OPT_stack_clash_protection_off, false);
}

Error readRemarks(const ArgList &Args, CodeOptions &Options) {
  RemarkOptions &Remarks = Options.Remarks;
  for (auto [Id, Pattern] : {std::pair(OPT_Rpass, &Remarks.Passed),
                             {OPT_Rpass_missed, &Remarks.Missed},
                             {OPT_Rpass_analysis, &Remarks.Analysis}}) {
    *Pattern = Args.getLastArgValue(Id);
    if (Args.hasArg(Id) && !Regex(*Pattern).isValid())
      return invalidValue(Args, *Args.getLastArg(Id), "a regular expression");
  }
  return Error::success();
}

Error readPasses(const ArgList &Args, CodeOptions &Options) {
  Options.WholeProgram = Args.hasFlag(OPT_whole_program_on, OPT_whole_program_off, false);
  if (const Arg *A = Args.getLastArg(OPT_passes))
    Options.Pipeline = A->getValue();
  for (const std::string &Path : Args.getAllArgValues(OPT_fpass_plugin)) {
    Expected<PassPlugin> Plugin = PassPlugin::Load(Path);
    if (!Plugin)
      return Plugin.takeError();
    Options.Plugins.push_back(*Plugin);
  }

  // After the plugins, which may bring options of their own.
  SmallVector<const char *> Words = {"sysu-cc -mllvm"};
  for (const Arg *A : Args.filtered(OPT_mllvm))
    Words.push_back(A->getValue());
  if (Words.size() > 1 && !cl::ParseCommandLineOptions(Words.size(), Words.data(), "", &errs()))
    return reportedFailure();
  return Error::success();
}

/// Options that ask for an ABI are accepted only if they name the one that the target has.
Error checkABI(const ArgList &Args, const Target &Machine) {
  StringRef ABI = Machine.arch() == Arch::RISCV64   ? "lp64d"
                  : Machine.arch() == Arch::AArch64 ? "lp64"
                                                    : "sysv";
  if (Args.getLastArgValue(OPT_mabi, ABI) != ABI)
    return invalidValue(Args, *Args.getLastArg(OPT_mabi), ABI);
  return Error::success();
}

Error readCodeModel(const ArgList &Args, const Target &Machine, CodeOptions &Options) {
  const Arg *A = Args.getLastArg(OPT_mcmodel);
  if (!A)
    return Error::success();
  StringRef Name = A->getValue();
  bool IsRISCV = Machine.arch() == Arch::RISCV64, HasMedium = Machine.arch() != Arch::AArch64;
  if (Name == "small" || (IsRISCV && Name == "medlow"))
    Options.Model = CodeModel::Small;
  else if ((HasMedium && Name == "medium") || (IsRISCV && Name == "medany"))
    Options.Model = CodeModel::Medium;
  else if (Name == "large")
    Options.Model = CodeModel::Large;
  else
    return invalidValue(Args, *A, HasMedium ? "small, medium or large" : "small or large");
  return Error::success();
}

} // namespace

Expected<CodeOptions> readCodeOptions(const ArgList &Args, const Target &Machine) {
  CodeOptions Options;
  if (Error E = readProcessor(Args, Machine).moveInto(Options.Chip))
    return E;
  if (Error E = joinErrors(checkABI(Args, Machine), readCodeModel(Args, Machine, Options)))
    return E;
  for (auto *Read : {readLowering, readRemarks, readPasses})
    if (Error E = Read(Args, Options))
      return E;
  readFunctionAttributes(Args, Options);
  Options.FunctionSections =
      Args.hasFlag(OPT_function_sections_on, OPT_function_sections_off, false);
  Options.DataSections = Args.hasFlag(OPT_data_sections_on, OPT_data_sections_off, false);
  return Options;
}

} // namespace sysu::driver
