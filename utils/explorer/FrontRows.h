// The panes of the front end's forms. Tokens and nodes that headers bring are left out.

#pragma once

#include "explorer/SourceMap.h"

namespace sysu {
class Preprocessor;
namespace asg {
class Context;
} // namespace asg
} // namespace sysu

namespace sysu::explorer {

/// These two read all of \p PP.
Rows preprocessedRows(Preprocessor &PP, const SourceMap &Map);
Rows tokenRows(Preprocessor &PP);

Rows treeRows(const asg::Context &Graph, const SourceMap &Map);
Rows symbolRows(const asg::Context &Graph, const SourceMap &Map);

} // namespace sysu::explorer
