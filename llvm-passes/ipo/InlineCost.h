// The inliner's cost model: how much a call may grow its caller, and how much it would.

#pragma once

#include <optional>

namespace llvm {
class CallBase;
class TargetTransformInfo;
} // namespace llvm

namespace sysu {

/// The growth, in instructions, that inlining \p Call is worth.
int inlineBudget(const llvm::CallBase &Call, unsigned LoopDepth);

/// The instructions that the caller gains when \p Call is inlined and simplified, or nothing as
/// soon as they exceed \p Budget.
std::optional<int> inlineGrowth(llvm::CallBase &Call, const llvm::TargetTransformInfo &TTI,
                                int Budget);

} // namespace sysu
