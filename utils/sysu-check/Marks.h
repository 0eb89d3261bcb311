// The course's marks, out of 100, for one case.

#pragma once

#include "compare/TokenList.h"
#include "compare/TreeOutline.h"

namespace sysu::check {

/// Task 1. Nothing if the counts differ; else 60 for kinds and spellings, 30 for locations too,
/// and 10 for flags too.
double markTokens(const compare::TokenList &Expected, const compare::TokenList &Actual);

/// Task 2. 60 for the nodes outside initialiser lists that are right in kind, name and value, and
/// 40 for all nodes right in type too. A node is right only if its children are.
double markTree(const compare::OutlineNode &Expected, const compare::OutlineNode &Actual);

/// Task 4.
double markSpeed(double ClangSeconds, double Seconds);

} // namespace sysu::check
