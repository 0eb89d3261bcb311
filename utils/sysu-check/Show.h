// Printing a difference.

#pragma once

#include "basic/Diagnostics.h"
#include "basic/SourceManager.h"
#include "compare/Difference.h"

namespace sysu::check {

/// Prints \p D on standard error, as the compiler prints an error.
inline void show(const compare::Difference &D, llvm::StringRef ExpectedName,
                 llvm::StringRef ActualName) {
  SourceManager Sources;
  DiagnosticEngine Diags(Sources);
  compare::report(D, ExpectedName, ActualName, Sources, Diags);
}

} // namespace sysu::check
