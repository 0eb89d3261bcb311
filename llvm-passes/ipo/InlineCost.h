// The inliner's cost model: how much a call may grow its caller, and how much it would.

#pragma once

#include <optional>

namespace llvm {
class CallBase;
class Loop;
class TargetTransformInfo;
} // namespace llvm

namespace sysu {

/// The depth of \p L if it is small enough for one call to matter to its speed, and else 0.
unsigned tightLoopDepth(const llvm::Loop *L);

/// The growth, in instructions, that inlining \p Call is worth.
int inlineBudget(const llvm::CallBase &Call, unsigned TightLoopDepth, int CallerSize);

/// The instructions that the caller gains when \p Call is inlined and simplified, or nothing as
/// soon as they exceed \p Budget.
std::optional<int> inlineGrowth(llvm::CallBase &Call, const llvm::TargetTransformInfo &TTI,
                                int Budget);

} // namespace sysu
