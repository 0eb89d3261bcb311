// LLVM's instruction builder, with what structured code needs of blocks and memory.
//
// There is always a block to write in: after a jump it is one that nothing reaches. So dead code is
// lowered like any other, labels in it work, and finish() deletes what stayed unreachable.

#pragma once

#include "irgen/Values.h"

#include "llvm/IR/IRBuilder.h"

namespace sysu::irgen {

class Builder : public llvm::IRBuilder<> {
public:
  Builder(llvm::Function &F, bool NameValues);
  void finish();

  StringRef name(StringRef Wanted) const { return NameValues ? Wanted : StringRef(); }

  /// A block that takes its place in the function when it is entered, as it must be.
  BasicBlock *newBlock(StringRef Name) { return BasicBlock::Create(Context, name(Name)); }
  /// Goes on in \p Next, falling through from the current block.
  void enter(BasicBlock *Next);
  /// The same for a block that no later code jumps to. If none has so far, it is not needed.
  void join(BasicBlock *Next);
  void jump(BasicBlock *Target);
  /// Takes one way only if \p Condition is a constant.
  void branch(Value *Condition, BasicBlock *IfTrue, BasicBlock *IfFalse,
              llvm::MDNode *Weights = nullptr);
  /// Says that the current block has just got its terminator.
  void leaveBlock();
  /// Ends a block that control never leaves.
  void stop();
  /// False right after a jump.
  bool isReachable() const { return BB != Limbo || !Limbo->empty(); }
  /// Leaves a switch on a constant with its one target.
  void foldSwitch(llvm::SwitchInst &Switch);

  /// A slot in the frame.
  Address allocate(llvm::Type *Ty, Align Alignment, StringRef Name = "tmp");
  Address offset(Address Base, uint64_t Bytes);
  llvm::LoadInst *load(llvm::Type *Ty, Address From, bool IsVolatile = false) {
    return CreateAlignedLoad(Ty, From.Pointer, From.Alignment, IsVolatile);
  }
  llvm::StoreInst *store(Value *V, Address To, bool IsVolatile = false) {
    return CreateAlignedStore(V, To.Pointer, To.Alignment, IsVolatile);
  }
  void copy(Address To, Address From, uint64_t Size, bool IsVolatile = false);
  void zero(Address To, uint64_t Size, bool IsVolatile = false);

  /// A complex number is a pair.
  Value *pair(Value *First, Value *Second);
  Value *part(Value *Pair, unsigned Index);

private:
  llvm::Function &F;
  bool NameValues;
  bool MayHaveDeadCode = false;
  BasicBlock *Limbo = nullptr;
  llvm::AllocaInst *LastSlot = nullptr;
};

/// Where several paths meet, each with a value.
class Merge {
public:
  Merge(Builder &B, StringRef Name) : B(B), Block(B.newBlock(Name)) {}

  /// Ends the current path. \p V is null on every path or on none.
  void arrive(Value *V);
  /// Ends the last path, and goes on with the value of the one that was taken.
  Value *finish(Value *V);

private:
  Builder &B;
  BasicBlock *Block;
  SmallVector<std::pair<Value *, BasicBlock *>, 2> Paths;
};

} // namespace sysu::irgen
