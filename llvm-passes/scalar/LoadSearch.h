// Finds where the value of a load is already to be had.

#pragma once

#include "scalar/Blocks.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/PHITransAddr.h"
#include "llvm/Analysis/SimplifyQuery.h"

namespace sysu {

/// Walks backwards from one load, on a fixed budget, until each path meets an access that tells the
/// value or one that may change it.
class LoadSearch {
public:
  LoadSearch(llvm::LoadInst &Load, llvm::BatchAAResults &AA, const BlockOrder &Order,
             const llvm::SimplifyQuery &Query);

  /// The value, if an instruction on the one path that leads here has it.
  llvm::Value *findOnStraightPath();

  /// The value, made with phis, if every path has it. If all but one do, that one gets a load.
  /// To be called after findOnStraightPath has failed.
  llvm::Value *findOnAllPaths();

  /// The critical edge whose splitting would let findOnAllPaths succeed, by its source.
  llvm::BasicBlock *edgeToSplit() const { return EdgeToSplit; }

private:
  /// An instruction that tells the value, which lies \p Offset bytes into what it accessed.
  struct Source {
    llvm::Instruction *Teller = nullptr;
    unsigned Offset = 0;
  };
  /// Nothing if a stretch of code leaves the memory alone; no Teller if it may change it.
  using Finding = std::optional<Source>;

  Finding inspect(llvm::Instruction &I, llvm::Value *Address);
  Finding inspectWrite(llvm::Instruction &I, llvm::Value *Address);
  Finding scan(llvm::BasicBlock &BB, llvm::BasicBlock::iterator Below, llvm::Value *Address);
  bool translate(llvm::PHITransAddr &Address, llvm::BasicBlock &From, llvm::BasicBlock &To) const;
  bool searchEdge(llvm::BasicBlock &From, llvm::BasicBlock &To, llvm::PHITransAddr Address);
  bool searchBlock(llvm::BasicBlock &BB, const llvm::PHITransAddr &Address);
  llvm::Value *valueFrom(const Source &From, llvm::Instruction *Before);
  llvm::LoadInst *reloadIn(llvm::BasicBlock &Pred);

  llvm::LoadInst &Load;
  llvm::BatchAAResults &AA;
  const BlockOrder &Order;
  const llvm::SimplifyQuery &Query;
  llvm::MemoryLocation Location;
  int Budget = 600;
  /// The block at the top of the straight path, if nothing on that path changes the memory.
  llvm::BasicBlock *Top = nullptr;
  llvm::BasicBlock *EdgeToSplit = nullptr;
  /// The address that was sought in each block, and what the block tells of it.
  llvm::SmallMapVector<llvm::BasicBlock *, std::pair<llvm::Value *, Finding>, 8> Searched;
};

} // namespace sysu
