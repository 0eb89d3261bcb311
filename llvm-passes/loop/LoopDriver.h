// Runs a function pass over loops in canonical form: each has a preheader, one latch and exit
// blocks of its own, and its values leave it only through phis in those blocks.

#pragma once

#include "llvm/ADT/FunctionExtras.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PassManager.h"

namespace llvm {
class OptimizationRemarkEmitter;
} // namespace llvm

namespace sysu {

/// The analyses of the function under a loop pass.
struct LoopContext {
  LoopContext(llvm::Function &F, llvm::FunctionAnalysisManager &AM, const char *PassName);

  /// Remarks on what the pass did to \p L, and on what it could not do.
  void report(const llvm::Loop &L, llvm::StringRef Name, const llvm::Twine &Message) const;
  void reportMissed(const llvm::Loop &L, llvm::StringRef Name, const llvm::Twine &Message) const;

  /// Whether \p S can be computed, without a trap, just before \p L.
  bool canExpand(const llvm::SCEV *S, const llvm::Loop &L) const;
  llvm::Value *expand(const llvm::SCEV *S, const llvm::Loop &L) const;

  /// A quick look, before scalar evolution's long one: false if \p V comes from what \p L reads.
  bool mayHaveFormula(llvm::Value *V, const llvm::Loop &L) const;
  /// \p V as {Start,+,Step} in \p L, or null.
  const llvm::SCEVAddRecExpr *getAffine(llvm::Value *V, const llvm::Loop &L) const;

  /// That step, if it is a constant.
  llvm::ConstantInt *getConstantStride(llvm::Value *V, const llvm::Loop &L) const;
  /// The address of the plain load or store \p Access, if each iteration touches the element next
  /// to the last; or null.
  const llvm::SCEVAddRecExpr *getSweep(llvm::Instruction &Access, const llvm::Loop &L) const;

  const char *PassName;
  const llvm::DataLayout &DL;
  llvm::DominatorTree &DT;
  llvm::LoopInfo &LI;
  llvm::ScalarEvolution &SE;
  llvm::AAResults &AA;
  llvm::AssumptionCache &AC;
  llvm::TargetLibraryInfo &TLI;
  llvm::TargetTransformInfo &TTI;
  llvm::OptimizationRemarkEmitter &ORE;
};

/// Calls \p Edit on each loop, inner ones first. It returns whether it changed anything, and keeps
/// the dominator tree and the loop tree true.
llvm::PreservedAnalyses editLoops(llvm::Function &F, llvm::FunctionAnalysisManager &AM,
                                  const char *PassName,
                                  llvm::function_ref<bool(llvm::Loop &, LoopContext &)> Edit);

/// A change to one loop's control flow. It asks no analysis and updates none, erases nothing
/// outside its loop, and may leave constant branches and unreachable blocks behind.
using LoopRewrite = llvm::unique_function<void()>;

/// Works in rounds. \p Plan sees each loop while the analyses are true; it may add instructions,
/// but no block. Then the rewrites run, the function is tidied, and the analyses are computed
/// afresh for the loops around the rewritten ones. So a round is linear however many loops change.
/// The first \p FullRounds rounds offer every loop, the results of earlier rewrites included.
llvm::PreservedAnalyses
reshapeLoops(llvm::Function &F, llvm::FunctionAnalysisManager &AM, const char *PassName,
             llvm::function_ref<LoopRewrite(llvm::Loop &, LoopContext &)> Plan,
             unsigned FullRounds = 1);

} // namespace sysu
