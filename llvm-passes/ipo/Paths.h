// Following one path through a function, as the cost model and the evaluators do.

#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"

namespace sysu {

/// Where \p Terminator goes, if \p Evaluate finds its condition to be a constant.
inline llvm::BasicBlock *
decidedSuccessor(llvm::Instruction &Terminator,
                 llvm::function_ref<llvm::Value *(llvm::Value *)> Evaluate) {
  using namespace llvm;
  if (auto *Branch = dyn_cast<BranchInst>(&Terminator)) {
    if (Branch->isUnconditional())
      return Branch->getSuccessor(0);
    if (auto *C = dyn_cast_or_null<ConstantInt>(Evaluate(Branch->getCondition())))
      return Branch->getSuccessor(C->isZero());
  }
  if (auto *Switch = dyn_cast<SwitchInst>(&Terminator))
    if (auto *C = dyn_cast_or_null<ConstantInt>(Evaluate(Switch->getCondition())))
      return Switch->findCaseValue(C)->getCaseSuccessor();
  return nullptr;
}

} // namespace sysu
