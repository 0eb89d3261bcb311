// From tokens to the abstract semantic graph.

#pragma once

namespace sysu {

class DiagnosticEngine;
class TokenSource;
namespace asg {
class Context;
} // namespace asg

/// Reads a whole translation unit into \p Ctx. After an error it returns false, and the graph is
/// not fit to be used. The parser recurses, so call it on a large stack.
bool parseTranslationUnit(TokenSource &Tokens, asg::Context &Ctx, DiagnosticEngine &Diags);

} // namespace sysu
