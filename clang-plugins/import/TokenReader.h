// Reads a token dump, ours or Clang's, so that the parser can start from it.

#pragma once

#include "lex/TokenSource.h"

#include "llvm/Support/MemoryBuffer.h"

#include <memory>

namespace sysu {

class SourceManager;

/// The tokens carry the places that the dump names, whose files need not exist. A damaged dump
/// gets a fatal error at its own line and column.
std::unique_ptr<TokenSource> readTokenDump(std::unique_ptr<llvm::MemoryBuffer> Dump,
                                           SourceManager &Sources, IdentifierTable &Names,
                                           DiagnosticEngine &Diags);

} // namespace sysu
