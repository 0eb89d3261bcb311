// libSysuWrongPasses.so: passes that are wrong on purpose, for the tools that must catch them.

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"

#include <cstdlib>

using namespace llvm;

namespace {

/// Takes subtraction to be commutative.
void swapOperands(Instruction &Subtraction) {
  Subtraction.getOperandUse(0).swap(Subtraction.getOperandUse(1));
}

void useOwnResult(Instruction &Subtraction) { Subtraction.setOperand(0, &Subtraction); }

void crash(Instruction &) { std::abort(); }

template <void (*Spoil)(Instruction &)> struct WrongPass : PassInfoMixin<WrongPass<Spoil>> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &) {
    for (Instruction &I : instructions(F))
      if (I.getOpcode() == Instruction::Sub)
        Spoil(I);
    return PreservedAnalyses::none();
  }
};

template <void (*Spoil)(Instruction &)> void registerPass(PassBuilder &PB, StringRef PassName) {
  if (PassInstrumentationCallbacks *Callbacks = PB.getPassInstrumentationCallbacks())
    Callbacks->addClassToPassName(WrongPass<Spoil>::name(), PassName);
  PB.registerPipelineParsingCallback(
      [=](StringRef Name, FunctionPassManager &FPM, ArrayRef<PassBuilder::PipelineElement>) {
        if (Name == PassName)
          FPM.addPass(WrongPass<Spoil>());
        return Name == PassName;
      });
}

} // namespace

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "wrong-passes", "1", [](PassBuilder &PB) {
            registerPass<swapOperands>(PB, "wrong-result");
            registerPass<useOwnResult>(PB, "wrong-ir");
            registerPass<crash>(PB, "wrong-crash");
          }};
}
