// How a module pass accounts for its work: remarks for the user, and for the pass manager the
// functions that changed, so that all others keep their analyses and are not simplified again.

#pragma once

#include "llvm/IR/PassManager.h"

namespace sysu {

class Changes {
public:
  Changes(const char *PassName, llvm::Module &M, llvm::ModuleAnalysisManager &AM);

  template <typename Analysis> auto &get(llvm::Function &F) { return FAM.getResult<Analysis>(F); }

  /// Says what was done at \p At, and touches its function.
  void report(llvm::Instruction &At, const llvm::Twine &Message);
  void report(llvm::Function &At, const llvm::Twine &Message);
  void reportMissed(const llvm::Function &At, const llvm::Twine &Message) const;

  /// Drops the analyses of \p F, which has changed or is about to.
  void touch(llvm::Function &F);
  void touchUsers(llvm::Value &V);
  /// Drops all record of \p F, which is about to be deleted.
  void forget(llvm::Function &F);

  llvm::PreservedAnalyses preserved() const;

private:
  const char *PassName;
  llvm::FunctionAnalysisManager &FAM;
  bool Any = false;
};

} // namespace sysu
