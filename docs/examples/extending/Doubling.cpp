// A pass of your own, which turns `x + x` into `x << 1`:
//
//   sysu-cc -fpass-plugin=./libDoubling.so --passes=sysu-promote,sysu-gvn,doubling --emit=tac f.c

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"

using namespace llvm;

namespace {

struct Doubling : PassInfoMixin<Doubling> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &) {
    bool Changed = false;
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (I.getOpcode() == Instruction::Add && I.getOperand(0) == I.getOperand(1) &&
          !I.getType()->isIntOrIntVectorTy(1)) {
        I.replaceAllUsesWith(IRBuilder<>(&I).CreateShl(I.getOperand(0), 1));
        I.eraseFromParent();
        Changed = true;
      }
    return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
  }
};

void registerDoubling(PassBuilder &PB) {
  PB.registerPipelineParsingCallback([](StringRef Name, FunctionPassManager &Passes, auto) {
    if (Name == "doubling")
      Passes.addPass(Doubling());
    return Name == "doubling";
  });
}

} // namespace

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "doubling", "1", registerDoubling};
}
