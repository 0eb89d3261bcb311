// From a unit to its semantic graph, and the forms that show the graph.

#pragma once

#include "driver/Unit.h"

namespace sysu::driver {

/// Parses the unit's tokens, or reads its JSON tree. The graph lives as long as the unit, and is
/// whole only if no error was reported.
asg::Context &buildGraph(Unit &U);

/// \p F is a form of the stage Tree.
void writeGraph(const asg::Context &Graph, Form F, llvm::raw_ostream &OS);

} // namespace sysu::driver
