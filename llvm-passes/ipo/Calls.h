// What the passes between functions ask about a function's calls and callers.

#pragma once

#include "llvm/ADT/SmallVector.h"

#include <optional>

namespace llvm {
class CallBase;
class Function;
} // namespace llvm

namespace sysu {

using CallList = llvm::SmallVector<llvm::CallBase *, 4>;

/// Whether the body of \p F is the one that runs, and may be read and changed.
bool hasTrustedBody(const llvm::Function &F);

/// The calls of \p F, if it is local and is used in no other way.
std::optional<CallList> allCallsOf(llvm::Function &F);

/// The calls that \p F makes to itself.
CallList selfCallsOf(llvm::Function &F);

/// Whether \p F makes or receives a `musttail` call, which ties its signature to another's.
bool isTiedByMustTail(const llvm::Function &F);

/// Whether a second copy of the body of \p F would behave as the first.
bool canCopyBody(const llvm::Function &F);

} // namespace sysu
