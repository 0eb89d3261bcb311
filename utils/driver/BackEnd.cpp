// Setting up and running LLVM's code generator.

#include "driver/BackEnd.h"
#include "basic/Target.h"

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace sysu::driver {
namespace {

/// RISC-V assembly names its instruction set: "rv64i2p1_m2p0_..._zmmul1p0_zaamo1p0". LLVM spells
/// out the parts that the single letters imply, under names too new for most GNU assemblers.
void printForGnuAssembler(StringRef Assembly, raw_ostream &OS) {
  static constexpr StringLiteral Directive = "\t.attribute\t5, \"";
  static constexpr StringLiteral Implied[] = {"zmmul", "zaamo", "zalrsc", "zca", "zcd"};
  auto [Before, Rest] = Assembly.split(Directive);
  OS << Before;
  if (Rest.empty())
    return;
  auto [Extensions, After] = Rest.split('"');
  OS << Directive;
  ListSeparator Between("_");
  for (StringRef Extension : split(Extensions, '_'))
    if (!is_contained(Implied, Extension.take_until(isDigit)))
      OS << Between << Extension;
  OS << '"' << After;
}

} // namespace

std::unique_ptr<TargetMachine> createMachine(const Target &Machine, const LangOptions &Lang,
                                             const CodeOptions &Options, Form F) {
  TargetOptions Settings;
  Settings.UseInitArray = true;
  Settings.FunctionSections = Options.FunctionSections;
  Settings.DataSections = Options.DataSections;
  Settings.DebuggerTuning = DebuggerKind::GDB;
  // Assembly is for GNU as, so it uses none of the directives that only LLVM's assembler has.
  Settings.DisableIntegratedAS = F == Form::Assembly;
  Settings.BinutilsVersion = {2, 35};
  Settings.MCOptions.AsmVerbose = true;
  if (Machine.arch() == Arch::RISCV64) {
    Settings.MCOptions.ABIName = "lp64d";
    // Before 2.41, GNU as for RISC-V cannot encode the address ranges of DWARF 5.
    if (F == Form::Assembly)
      Settings.MCOptions.DwarfVersion = 4;
  }
  return std::unique_ptr<TargetMachine>(backEndFor(Machine).createTargetMachine(
      Triple(Machine.triple()), Options.Chip.CPU, Options.Chip.Features, Settings,
      Lang.PIC ? Reloc::PIC_ : Reloc::Static, Options.Model, *CodeGenOpt::getLevel(Lang.OptLevel)));
}

void emitMachineCode(Module &M, TargetMachine &Machine, Form F, raw_ostream &OS) {
  // The object writer seeks, which a pipe cannot.
  SmallString<0> Code;
  raw_svector_ostream Buffer(Code);
  {
    legacy::PassManager Passes;
    Passes.add(new TargetLibraryInfoWrapperPass(M.getTargetTriple()));
    Machine.addPassesToEmitFile(Passes, Buffer, nullptr,
                                F == Form::Assembly ? CodeGenFileType::AssemblyFile
                                                    : CodeGenFileType::ObjectFile);
    Passes.run(M);
  }
  if (F == Form::Assembly && M.getTargetTriple().isRISCV())
    printForGnuAssembler(Code, OS);
  else
    OS << Code;
}

} // namespace sysu::driver
