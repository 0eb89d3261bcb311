// Runs a loop of integer arithmetic on all its inputs at once, bit by bit.

#pragma once

#include "loop/arith/Diagrams.h"

#include "llvm/Analysis/LoopInfo.h"

namespace sysu {

using WordMap = llvm::DenseMap<const llvm::Value *, Diagrams::Word>;

/// Whether `executeBitwise` has a meaning for \p I.
bool isBitwiseExecutable(const llvm::Instruction &I);

/// Gives the value of each phi in the one exit block of \p L, an innermost loop. \p Inputs has what
/// the loop uses from outside, and may override the first value of a header phi. Fails unless the
/// loop ends within about one iteration for each bit, for all inputs that satisfy \p Domain, and
/// shifts and divides only by known powers of two.
std::optional<WordMap> executeBitwise(llvm::Loop &L, llvm::LoopInfo &LI, WordMap Inputs,
                                      Diagrams::Bit Domain, Diagrams &D);

} // namespace sysu
