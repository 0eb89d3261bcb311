// The stages that Pipeline.cpp strings together.

#pragma once

#include "Pipeline.h"

#include "llvm/Passes/OptimizationLevel.h"

namespace sysu {

/// Whether a pipeline of LLVM's at \p Level gets the passes that LLVM lacks.
inline bool wantsSpeed(llvm::OptimizationLevel Level) {
  return Level.getSpeedupLevel() >= 2 && !Level.isOptimizingForSize();
}

void addEarlyCleanup(llvm::FunctionPassManager &FPM);
void addScalarOptimisation(llvm::FunctionPassManager &FPM);
void addLateCleanup(llvm::FunctionPassManager &FPM);
void extendWithScalarPasses(llvm::PassBuilder &PB);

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
