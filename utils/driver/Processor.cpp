// Each target reads -march in its own way: x86-64 as a processor, the others as an instruction set.

#include "driver/Processor.h"
#include "basic/Target.h"
#include "driver/CommandLine.h"
#include "driver/Failure.h"

#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TargetParser/AArch64TargetParser.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/RISCVISAInfo.h"
#include "llvm/TargetParser/RISCVTargetParser.h"
#include "llvm/TargetParser/X86TargetParser.h"

#include <mutex>

using namespace llvm;
using namespace llvm::opt;

namespace sysu::driver {
namespace {

class ProcessorReader {
public:
  ProcessorReader(const ArgList &Args, const Target &Machine) : Args(Args), Machine(Machine) {}

  Expected<Processor> read() {
    if (Error E = readInstructionSet())
      return E;
    Result.IsChosen = Args.hasArg(OPT_march, OPT_mcpu, OPT_mtune, OPT_m);
    if (Result.IsChosen)
      if (Error E = refine())
        return E;
    Result.Features = join(Features, ",");
    return Result;
  }

private:
  Error readInstructionSet() {
    StringRef Set = Args.getLastArgValue(OPT_march), CPU = Args.getLastArgValue(OPT_mcpu);
    if (Set == "native" || CPU == "native")
      return readHost();
    switch (Machine.arch()) {
    case Arch::X86_64:
      return readX86(Set.empty() ? CPU : Set);
    case Arch::AArch64:
      return readAArch64(Set, CPU);
    case Arch::RISCV64:
      return readRISCV(Set, CPU);
    }
    llvm_unreachable("unknown target");
  }

  Error readHost() {
    if (&Machine != &Target::host())
      return failure("'native' names no processor of " + Machine.triple());
    Result.CPU = sys::getHostCPUName();
    for (const auto &Feature : sys::getHostCPUFeatures())
      Features.push_back((Feature.second ? "+" : "-") + Feature.first().str());
    llvm::sort(Features);
    return Error::success();
  }

  Error readX86(StringRef CPU) {
    Result.CPU = CPU.empty() ? "x86-64" : CPU;
    if (CPU.empty())
      Result.TuneCPU = "generic";
    else if (X86::parseArchX86(CPU, /*Only64Bit=*/true) == X86::CK_None)
      return unknown("processor", CPU);
    return Error::success();
  }

  Error readAArch64(StringRef Set, StringRef CPU) {
    auto [SetName, SetModifiers] = Set.split('+');
    auto [CPUName, CPUModifiers] = CPU.split('+');
    Result.CPU = CPU.empty() ? "generic" : CPUName;
    AArch64::ExtensionSet Extensions;
    if (!Set.empty() || CPU.empty()) {
      const AArch64::ArchInfo *Info = AArch64::parseArch(Set.empty() ? "armv8-a" : SetName);
      if (!Info)
        return unknown("architecture", SetName);
      Extensions.addArchDefaults(*Info);
    }
    for (StringRef Modifiers : {SetModifiers, CPUModifiers})
      for (StringRef Modifier : split(Modifiers, '+'))
        if (!Modifier.empty() && !Extensions.parseModifier(Modifier))
          return unknown("extension", Modifier);
    Extensions.toLLVMFeatureList(Features);
    return Error::success();
  }

  Error readRISCV(StringRef Set, StringRef CPU) {
    Result.CPU = CPU.empty() ? "generic-rv64" : CPU;
    if (Set.empty())
      Set = CPU.empty() ? "rv64imafdc" : RISCV::getMArchFromMcpu(CPU);
    if (Set.empty())
      return unknown("processor", CPU);
    auto Info = RISCVISAInfo::parseArchString(Set, /*EnableExperimentalExtension=*/false);
    if (!Info)
      return failure("invalid '-march=" + Set + "': " + toString(Info.takeError()));
    if ((*Info)->computeDefaultABI() != "lp64d")
      return failure("'-march=" + Set +
                     "' is not supported: Linux needs RV64 with the D extension");
    Features = (*Info)->toFeatures();
    return Error::success();
  }

  /// Applies -mtune and -mFEATURE, and checks every name against the back end's tables.
  Error refine() {
    std::unique_ptr<MCSubtargetInfo> Known(
        backEndFor(Machine).createMCSubtargetInfo(Triple(Machine.triple()), "", ""));
    if (const Arg *A = Args.getLastArg(OPT_mtune))
      Result.TuneCPU = A->containsValue("native") ? sys::getHostCPUName() : A->getValue();
    for (StringRef CPU : {Result.CPU, Result.TuneCPU})
      if (!CPU.empty() && !Known->isCPUStringValid(CPU))
        return unknown("processor", CPU);

    for (const Arg *A : Args.filtered(OPT_m)) {
      StringRef Name = A->getValue();
      bool IsOff = Name.consume_front("no-");
      if (none_of(Known->getAllProcessorFeatures(),
                  [&](const SubtargetFeatureKV &Feature) { return Feature.Key == Name; }))
        return unknown("option", A->getAsString(Args));
      Features.push_back((IsOff ? "-" : "+") + Name.str());
    }
    return Error::success();
  }

  Error unknown(StringRef What, StringRef Name) const {
    return failure("unknown " + What + " '" + Name + "' for " + Machine.triple());
  }

  const ArgList &Args;
  const Target &Machine;
  Processor Result;
  std::vector<std::string> Features;
};

void registerBackEnd(Arch Machine) {
#define REGISTER(NAME)                                                                             \
  LLVMInitialize##NAME##TargetInfo(), LLVMInitialize##NAME##Target(),                              \
      LLVMInitialize##NAME##TargetMC(), LLVMInitialize##NAME##AsmPrinter(),                        \
      LLVMInitialize##NAME##AsmParser()
  switch (Machine) {
  case Arch::X86_64:
    return REGISTER(X86);
  case Arch::AArch64:
    return REGISTER(AArch64);
  case Arch::RISCV64:
    return REGISTER(RISCV);
  }
#undef REGISTER
}

} // namespace

Expected<Processor> readProcessor(const ArgList &Args, const Target &Machine) {
  return ProcessorReader(Args, Machine).read();
}

const llvm::Target &backEndFor(const Target &Machine) {
  // One run compiles for one target.
  static std::once_flag Registered;
  std::call_once(Registered, registerBackEnd, Machine.arch());
  std::string Problem;
  return *TargetRegistry::lookupTarget(Triple(Machine.triple()), Problem);
}

} // namespace sysu::driver
