// The pass classes, made from Passes.def. A pass's own file does not include this header, so that
// adding a pass recompiles no other.

#pragma once

#include "llvm/Analysis/CGSCCPassManager.h"
#include "llvm/IR/PassManager.h"

namespace sysu {

using FunctionPassBody = llvm::PreservedAnalyses(llvm::Function &, llvm::FunctionAnalysisManager &);

/// Runs \p Body, unless it found nothing more to do in \p F and \p F has not changed since.
llvm::PreservedAnalyses runUnlessSettled(FunctionPassBody &Body, llvm::Function &F,
                                         llvm::FunctionAnalysisManager &AM);

#define FUNCTION_PASS(NAME, ID, SUMMARY)                                                           \
  FunctionPassBody run##ID;                                                                        \
  struct ID##Pass : llvm::PassInfoMixin<ID##Pass> {                                                \
    llvm::PreservedAnalyses run(llvm::Function &F, llvm::FunctionAnalysisManager &AM) {            \
      return runUnlessSettled(run##ID, F, AM);                                                     \
    }                                                                                              \
  };
#define CGSCC_PASS(NAME, ID, SUMMARY)                                                              \
  llvm::PreservedAnalyses run##ID(llvm::LazyCallGraph::SCC &, llvm::CGSCCAnalysisManager &,        \
                                  llvm::LazyCallGraph &, llvm::CGSCCUpdateResult &);               \
  struct ID##Pass : llvm::PassInfoMixin<ID##Pass> {                                                \
    static constexpr auto run = run##ID;                                                           \
  };
#define MODULE_PASS(NAME, ID, SUMMARY)                                                             \
  llvm::PreservedAnalyses run##ID(llvm::Module &, llvm::ModuleAnalysisManager &);                  \
  struct ID##Pass : llvm::PassInfoMixin<ID##Pass> {                                                \
    static constexpr auto run = run##ID;                                                           \
  };
#include "Passes.def"

} // namespace sysu
