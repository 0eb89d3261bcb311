// Writes tokens as `clang -Xclang -dump-tokens` does.

#pragma once

#include "llvm/Support/raw_ostream.h"

namespace sysu {

class DiagnosticEngine;
class SourceManager;
class TokenSource;

/// Reads all of \p Tokens, and prints each, eof included. Full-width punctuation, which no
/// parser will see here, gets a warning on \p Diags.
void dumpTokens(TokenSource &Tokens, const SourceManager &Sources, llvm::raw_ostream &OS,
                DiagnosticEngine *Diags = nullptr);

} // namespace sysu
