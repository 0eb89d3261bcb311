// What the passes between functions ask about a function's calls and callers.

#pragma once

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/Twine.h"

#include <optional>

namespace llvm {
class Argument;
class CallBase;
class Constant;
class Function;
class Module;
} // namespace llvm

namespace sysu {

/// Marks a function that is entered at most once in a run of the program.
inline constexpr const char *RunsOnceAttribute = "sysu-runs-once";

using CallList = llvm::SmallVector<llvm::CallBase *, 4>;

/// Whether the body of \p F is the one that runs, and may be read and changed.
bool hasTrustedBody(const llvm::Function &F);

/// The calls of \p F, if it is local and is used in no other way.
std::optional<CallList> allCallsOf(llvm::Function &F);

/// The calls of \p Callee in \p Caller, in order.
CallList callsTo(const llvm::Function &Callee, llvm::Function &Caller);
inline CallList selfCallsOf(llvm::Function &F) { return callsTo(F, F); }

/// The functions that call themselves, and may grow for the sake of speed.
llvm::SmallVector<llvm::Function *> selfRecursiveFunctions(llvm::Module &M);

/// Whether nothing but a return follows \p Call.
bool isTailCall(const llvm::CallBase &Call);

/// Whether each of \p SelfCalls hands \p A on as it is.
bool isPassedUnchanged(const llvm::Argument &A, const CallList &SelfCalls);

/// Whether some function that \p F calls, other than itself, may lead back to \p F.
bool mayBeReenteredIndirectly(const llvm::Function &F);

/// Whether \p F makes or receives a `musttail` call, which ties its signature to another's.
bool isTiedByMustTail(const llvm::Function &F);

/// Whether a second copy of the body of \p F would behave as the first.
bool canCopyBody(const llvm::Function &F);

/// A copy of \p F that only this module knows.
llvm::Function *makeLocalCopy(llvm::Function &F, const llvm::Twine &Suffix);

/// Hides \p F from other modules.
void makeLocal(llvm::Function &F);

/// Replaces \p A, which is \p Value in every call.
void bindArgument(llvm::Argument &A, llvm::Constant &Value);

/// Points \p Call at a function that computes the same by other accesses to memory.
void redirectCall(llvm::CallBase &Call, llvm::Function &Callee);

} // namespace sysu
