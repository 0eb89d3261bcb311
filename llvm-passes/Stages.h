// The stages that Pipeline.cpp strings together.

#pragma once

#include "Pipeline.h"

#include "llvm/Passes/OptimizationLevel.h"

namespace sysu {

/// Whether a pipeline of LLVM's at \p Level gets the passes that LLVM lacks.
inline bool wantsSpeed(llvm::OptimizationLevel Level) {
  return Level.getSpeedupLevel() >= 2 && !Level.isOptimizingForSize();
}

/// SSA form and local rewrites; cheap enough to follow any pass that copies code.
void addEarlyCleanup(llvm::FunctionPassManager &FPM);
/// Gives a function, just after inlining, the shape that the loop passes expect.
void addScalarSimplification(llvm::FunctionPassManager &FPM);
/// Removes what is redundant or dead, across the whole function.
void addScalarOptimisation(llvm::FunctionPassManager &FPM);
/// Prepares for the back end, in ways that would hinder any pass after it.
void addLateCleanup(llvm::FunctionPassManager &FPM);

void addEarlyIPO(llvm::ModulePassManager &MPM, const PipelineOptions &Options);
void addInliner(llvm::ModulePassManager &MPM, llvm::FunctionPassManager Simplify);
void addLateIPO(llvm::ModulePassManager &MPM, const PipelineOptions &Options);
void extendWithIPOPasses(llvm::PassBuilder &PB);

void addLoopSimplification(llvm::FunctionPassManager &FPM);
void addLoopRewrites(llvm::FunctionPassManager &FPM);
void addVectorisation(llvm::FunctionPassManager &FPM);
void extendWithLoopPasses(llvm::PassBuilder &PB);

void addNestOptimisation(llvm::FunctionPassManager &FPM);
void extendWithNestPasses(llvm::PassBuilder &PB);

} // namespace sysu
