// A guess, made from a recursive function's arguments, of how deep its tree of calls will be.

#pragma once

#include "analysis/Calls.h"

#include "llvm/IR/IRBuilder.h"

namespace sysu {

class RecursionHeight {
public:
  /// There is a guess if each of \p SelfCalls moves some argument by a constant towards a limit.
  static std::optional<RecursionHeight> find(llvm::Function &F, const CallList &SelfCalls);

  /// The guess, an i64, in the builder's function, which has the same arguments.
  llvm::Value *emit(llvm::IRBuilderBase &B) const;

private:
  struct Gauge {
    unsigned Index;
    /// A constant, another argument, or a global variable that holds the limit.
    llvm::Value *Limit;
  };

  llvm::SmallVector<Gauge, 2> Gauges;
};

} // namespace sysu
