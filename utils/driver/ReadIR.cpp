// Reading a module that anyone's front end may have written.

#include "driver/ReadIR.h"
#include "basic/Target.h"
#include "driver/Failure.h"

#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace sysu::driver {
namespace {

void setProcessor(Module &M, const Processor &Chip) {
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    F.addFnAttr("target-cpu", Chip.CPU);
    F.addFnAttr("target-features", Chip.Features);
    F.addFnAttr("tune-cpu", Chip.TuneCPU.empty() ? Chip.CPU : Chip.TuneCPU);
  }
}

} // namespace

Expected<std::unique_ptr<Module>> readIR(MemoryBufferRef Text, const Target &Machine,
                                         const Processor &Chip, LLVMContext &Context,
                                         raw_ostream &Messages) {
  StringRef Path = Text.getBufferIdentifier(), Bytes = Text.getBuffer();
  Bytes.consume_front("\xEF\xBB\xBF");
  Triple Wanted(Machine.triple());
  ParserCallbacks Layout([&](StringRef, StringRef) { return Wanted.computeDataLayout(); });
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseIR({Bytes, Path}, Problem, Context, Layout);
  if (!M) {
    Problem.print(nullptr, Messages, Messages.colors_enabled());
    return reportedFailure();
  }

  const Triple &Found = M->getTargetTriple();
  if (!Found.empty() && Found.getArch() != Wanted.getArch())
    return failure("'" + Path + "' is IR for " + Found.str() + ", but the target is " +
                   Wanted.str() + "; see --target");
  M->setTargetTriple(Wanted);
  std::string Fault;
  raw_string_ostream OS(Fault);
  if (verifyModule(*M, &OS))
    return failure("'" + Path + "' is not valid IR: " + StringRef(Fault).rtrim());
  if (Chip.IsChosen)
    setProcessor(*M, Chip);
  return M;
}

} // namespace sysu::driver
