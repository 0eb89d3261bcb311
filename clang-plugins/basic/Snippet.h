// Draws the source line under a message, with its caret, underlines and suggested text.

#pragma once

#include "basic/Diagnostics.h"

#include "llvm/ADT/ArrayRef.h"

namespace sysu {

/// All locations are outside macros. What is not on the caret's line is left out.
void printSnippet(llvm::raw_ostream &OS, const SourceManager &Sources, SourceLocation Caret,
                  llvm::ArrayRef<SourceRange> Ranges, llvm::ArrayRef<FixIt> FixIts);

/// \p Text with control characters and bytes that are not UTF-8 spelled out, as <U+001B> or <B0>.
std::string printable(llvm::StringRef Text);

} // namespace sysu
