// Copies of a loop in canonical form, for use inside a LoopRewrite: no analysis is updated. The
// original keeps its blocks and a preheader, so it can be copied again.

#pragma once

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

namespace sysu {

class LoopCopy {
public:
  /// if (Condition) the copy; else the original. \p Condition must not be poison.
  static LoopCopy version(llvm::Loop &L, llvm::Value *Condition);

  /// Runs the first iteration in a copy, and the rest in the original.
  static LoopCopy peel(llvm::Loop &L);

  /// The copy of \p Original, or itself if it is from outside the loop.
  template <typename T> T *operator[](T *Original) const {
    llvm::Value *Copy = Map->lookup(Original);
    return Copy ? llvm::cast<T>(Copy) : Original;
  }

  llvm::ArrayRef<llvm::BasicBlock *> blocks() const { return Blocks; }
  /// The block that enters the copy, and nothing else.
  llvm::BasicBlock *entry() const { return Entry; }

private:
  /// The copy leaves to the original's exit blocks, and has no way in yet.
  LoopCopy(llvm::Loop &L, llvm::StringRef Suffix);

  std::unique_ptr<llvm::ValueToValueMapTy> Map;
  llvm::SmallVector<llvm::BasicBlock *> Blocks;
  llvm::BasicBlock *Entry = nullptr;
};

/// Puts an empty block between the preheader and the header, and returns the old preheader.
llvm::BasicBlock *splitPreheader(llvm::Loop &L);

/// Goes straight to the one exit block of \p L if \p Condition holds, giving each of its phis the
/// value that \p ResultFor returns for it and for the block that tests the condition.
void bypass(llvm::Loop &L, llvm::Value *Condition,
            llvm::function_ref<llvm::Value *(llvm::PHINode &, llvm::BasicBlock *)> ResultFor);

/// Makes a conditional branch of \p L, or of a copy, always go the way that stays in the loop
/// (\p Stay) or the other way. \p Original is the branch in \p L itself.
void decideExit(llvm::BranchInst &Branch, const llvm::BranchInst &Original, const llvm::Loop &L,
                bool Stay);

/// Makes \p Copy of \p L, whose one exit is its latch, go round while \p Condition holds and then
/// go on to \p After.
void redirectBackedge(llvm::Loop &L, const LoopCopy &Copy, llvm::Value *Condition,
                      llvm::BasicBlock *After);

/// Ends \p BB, whose terminator is an unconditional branch, with a conditional one instead.
void branchOn(llvm::BasicBlock &BB, llvm::Value *Condition, llvm::BasicBlock *IfTrue,
              llvm::BasicBlock *IfFalse);

} // namespace sysu
