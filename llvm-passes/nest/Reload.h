// Undoes partial redundancy elimination of loads across iterations, which turns `a[i - 1]` into a
// phi of the previous iteration's `a[i]` and so ties each iteration to the one before.

#pragma once

#include "llvm/Support/Alignment.h"

namespace llvm {
class AAResults;
class LoadInst;
class Loop;
class PHINode;
class SCEV;
class ScalarEvolution;
} // namespace llvm

namespace sysu::nest {

/// A load that gives a phi's value if it runs at the top of each iteration.
struct Reload {
  const llvm::SCEV *Address = nullptr;
  /// The load of the first value.
  llvm::LoadInst *First = nullptr;
  llvm::Align Alignment;
};

/// \p Phi is in the header of \p L. The result is null if the phi is no such load.
Reload asReload(llvm::PHINode &Phi, const llvm::Loop &L, llvm::ScalarEvolution &SE,
                llvm::AAResults &AA);

} // namespace sysu::nest
