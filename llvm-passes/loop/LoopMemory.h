// What a loop reads and writes, over all its iterations.

#pragma once

#include "loop/LoopDriver.h"

namespace sysu {

/// A fixed budget of alias queries keeps huge loops cheap; past it every answer is "may".
class LoopMemory {
public:
  using Filter = llvm::function_ref<bool(const llvm::Instruction *)>;

  LoopMemory(const llvm::Loop &L, llvm::AAResults &AA);

  /// What the load or store \p I touches in any iteration.
  llvm::MemoryLocation footprint(const llvm::Instruction &I) const;

  /// Whether the loop may change what \p Reader, a load or a call, reads.
  bool mayClobber(const llvm::Instruction &Reader, Filter Ignore = nullptr);
  bool mayWrite(const llvm::MemoryLocation &Location, Filter Ignore = nullptr);
  bool mayRead(const llvm::MemoryLocation &Location, Filter Ignore = nullptr);

  llvm::ArrayRef<llvm::Instruction *> writers() const { return Writers; }

  /// To be called before \p I is erased.
  void forget(llvm::Instruction *I);

private:
  bool anyOf(llvm::ArrayRef<llvm::Instruction *> Accesses, Filter Ignore, Filter Conflicts);

  const llvm::Loop &L;
  llvm::AAResults &AA;
  llvm::SmallVector<llvm::Instruction *> Readers, Writers;
  bool OpensAliasScope = false;
  unsigned Budget = 20000;
};

} // namespace sysu
