// Errors that have no place in the source: a bad option, a missing file, a failed tool.

#pragma once

#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

namespace sysu::driver {

llvm::Error failure(const llvm::Twine &Message);

/// "cannot ACTION 'PATH': REASON".
llvm::Error fileFailure(llvm::StringRef Action, llvm::StringRef Path, std::error_code Reason);

/// The failure of a stage that has already printed its own messages.
llvm::Error reportedFailure();

/// Sets the name that starts each message.
void setProgramName(llvm::StringRef Name);
llvm::StringRef programName();

/// Prints "PROGRAM: error: MESSAGE" for each message in \p E. Returns whether \p E is a failure.
bool report(llvm::Error E, llvm::raw_ostream &OS);

/// Prints "PROGRAM: warning: MESSAGE" on standard error.
void warn(const llvm::Twine &Message);

} // namespace sysu::driver
