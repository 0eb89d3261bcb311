// Writes tokens as `clang -Xclang -dump-tokens` does.

#pragma once

#include "llvm/Support/raw_ostream.h"

namespace sysu {

class SourceManager;
class TokenSource;

/// Reads all of \p Tokens, and prints each, eof included.
void dumpTokens(TokenSource &Tokens, const SourceManager &Sources, llvm::raw_ostream &OS);

} // namespace sysu
