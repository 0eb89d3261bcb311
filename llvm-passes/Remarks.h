// How a pass says what it did, or why not:  opt -pass-remarks=sysu -pass-remarks-missed=sysu

#pragma once

#include "llvm/Analysis/OptimizationRemarkEmitter.h"

namespace sysu {

/// The remarks of one pass on one function. A message is put together only if it is asked for.
class Remarks {
public:
  Remarks(const char *Pass, llvm::Function &F, llvm::FunctionAnalysisManager &AM)
      : Pass(Pass), Emitter(AM.getResult<llvm::OptimizationRemarkEmitterAnalysis>(F)) {}

  void done(llvm::StringRef Name, const llvm::Instruction *At, const llvm::Twine &Message) {
    Emitter.emit([&] { return llvm::OptimizationRemark(Pass, Name, At) << Message.str(); });
  }

  void missed(llvm::StringRef Name, const llvm::Instruction *At, const llvm::Twine &Message) {
    Emitter.emit([&] { return llvm::OptimizationRemarkMissed(Pass, Name, At) << Message.str(); });
  }

private:
  const char *Pass;
  llvm::OptimizationRemarkEmitter &Emitter;
};

} // namespace sysu
