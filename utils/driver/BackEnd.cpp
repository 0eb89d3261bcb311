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

/// One name of a list such as "rv64i2p1_m2p0_zmmul1p0" or "+zba, +zca". LLVM spells out these parts
/// of the single-letter extensions, under names too new for most GNU assemblers.
bool isImplied(StringRef Extension) {
  static constexpr StringLiteral Implied[] = {"zmmul", "zaamo", "zalrsc", "zca", "zcd"};
  return is_contained(Implied, Extension.ltrim("+-").take_until(isDigit));
}

std::string withoutImplied(StringRef List, StringRef Separator) {
  SmallVector<StringRef> Extensions;
  List.split(Extensions, Separator);
  erase_if(Extensions, isImplied);
  return join(Extensions, Separator);
}

void printRISCVAssembly(StringRef Assembly, raw_ostream &OS) {
  static constexpr StringLiteral OfFile = "\t.attribute\t5, \"", OfFunction = "\t.option\tarch, ";
  for (StringRef Line : split(Assembly.rtrim('\n'), '\n')) {
    if (Line.consume_front(OfFile))
      OS << OfFile << withoutImplied(Line.rtrim('"'), "_") << "\"\n";
    else if (!Line.consume_front(OfFunction))
      OS << Line << '\n';
    else if (std::string Changes = withoutImplied(Line, ", "); !Changes.empty())
      OS << OfFunction << Changes << '\n';
  }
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
  // GNU as takes a folder apart from its file's name only in DWARF 5.
  if (Settings.MCOptions.DwarfVersion == 4 || Options.Lowering.DwarfVersion == 4)
    Settings.MCOptions.MCUseDwarfDirectory = MCTargetOptions::DisableDwarfDirectory;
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
    printRISCVAssembly(Code, OS);
  else
    OS << Code;
}

} // namespace sysu::driver
