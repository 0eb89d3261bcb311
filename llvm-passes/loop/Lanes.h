// Computes a scalar expression for several iterations at once, one in each lane of a vector.

#pragma once

#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/IRBuilder.h"

namespace sysu {

bool fitsInLane(llvm::Type *Ty);

/// Whether \p I works lane by lane, and cannot trap whatever the lanes hold.
bool isLaneWise(const llvm::Instruction &I);

/// Whether \p I divides by a variable. Its lanes do that as doubles, which is exact for 32 bits.
bool needsDivider(const llvm::Instruction &I);

/// The operands of the lane-wise \p I that carry data.
llvm::iterator_range<const llvm::Use *> laneOperands(const llvm::Instruction &I);

/// The vector form of the lane-wise \p I, without its flags.
llvm::Value *widenInstruction(const llvm::Instruction &I, unsigned Lanes,
                              llvm::function_ref<llvm::Value *(llvm::Value *)> WidenOperand,
                              llvm::IRBuilder<> &Builder);

/// First, First + Stride, First + 2 Stride, and so on.
llvm::Value *emitSequence(llvm::Value *First, const llvm::APInt &Stride, unsigned Lanes,
                          llvm::IRBuilder<> &Builder);

/// The value of a counter, \p Iterations after it was \p Start.
llvm::Value *advance(llvm::Value *Start, llvm::ConstantInt &Stride, llvm::Value *Iterations,
                     llvm::IRBuilder<> &Builder);

/// The lowest address that the load or store \p Access touches in \p Lanes iterations, which begin
/// \p Iterations after it was at \p First.
llvm::Value *lowestLane(llvm::Instruction &Access, llvm::Value *First, llvm::Value *Iterations,
                        bool Upward, unsigned Lanes, llvm::IRBuilder<> &Builder);

/// What \p Load reads in those iterations, in their order. \p Mask may be null.
llvm::Value *loadLanes(llvm::LoadInst &Load, llvm::Value *Lowest, bool Upward, unsigned Lanes,
                       llvm::Value *Mask, llvm::IRBuilder<> &Builder);
void storeLanes(llvm::StoreInst &Store, llvm::Value *Elements, llvm::Value *Lowest, bool Upward,
                llvm::IRBuilder<> &Builder);

/// The width of the vectors that code in \p F should use; zero if it should use none.
unsigned vectorBits(const llvm::Function &F, const llvm::TargetTransformInfo &TTI);

} // namespace sysu
