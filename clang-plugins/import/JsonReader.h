// From a JSON tree, Clang's or ours, to the abstract semantic graph. The source is not needed.

#pragma once

#include "llvm/Support/MemoryBufferRef.h"

namespace sysu {

class DiagnosticEngine;
class SourceManager;
namespace asg {
class Context;
} // namespace asg

/// Fills \p Graph, whose locations go into \p Sources. Returns false after one error: a damaged
/// dump is reported at its place in the JSON, and what a dump does not carry at its place in the
/// program. \p Dump is followed by a null byte. This recurses, so call it on a large stack.
bool readJsonTree(llvm::MemoryBufferRef Dump, SourceManager &Sources, asg::Context &Graph,
                  DiagnosticEngine &Diags);

} // namespace sysu
