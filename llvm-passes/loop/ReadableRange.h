// How far a loop may read ahead without leaving the object that it reads.

#pragma once

#include "loop/LoopDriver.h"

#include "llvm/IR/IRBuilder.h"

namespace sysu {

/// An object is contiguous, so all that lies between two addresses known to be in it can be read.
/// Such addresses are its ends, if its size is known, and those that the function has accessed.
class ReadableRange {
public:
  /// For \p Load, which walks up or down through memory in \p L. Adds no instruction.
  static std::optional<ReadableRange> find(llvm::LoadInst &Load, bool Upward, const llvm::Loop &L,
                                           LoopContext &Ctx);

  /// Makes the known addresses available before \p L.
  void prepare(const llvm::Loop &L, LoopContext &Ctx);

  /// The number of elements that can be read beyond the one at \p Address, which has been read.
  llvm::Value *emitElementsAfter(llvm::Value *Address, llvm::IRBuilder<> &Builder) const;

private:
  llvm::Value *Object = nullptr;
  uint64_t ElementSize = 0;
  bool Upward = true;
  /// The offset in the object of the farthest element known to exist.
  std::optional<uint64_t> FarthestOffset;
  llvm::SmallVector<llvm::Instruction *, 4> OtherAccesses;
  /// The address that each of those last touched, or null if it has not run.
  llvm::SmallVector<llvm::WeakTrackingVH, 4> Touched;
};

} // namespace sysu
