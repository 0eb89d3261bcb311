// The invariants of the graph that later stages count on and a dump could break. Each check looks
// at one node, whose children have passed; it returns what is wrong, or null.

#pragma once

#include "asg/Context.h"

namespace sysu::import {

const char *findFault(const asg::Context &Graph, const asg::Stmt &S);
const char *findFault(const asg::Context &Graph, const asg::VarDecl &Variable);
/// For a function that has a body.
const char *findFault(const asg::Context &Graph, const asg::FunctionDecl &Function);

/// Whether \p E is a value that a machine holds as it holds one of type \p T.
bool isValueOf(const asg::Context &Graph, const asg::Expr &E, asg::QualType T);
/// The type that must be complete for \p E to be evaluated, or null.
asg::QualType typeWhoseSizeIsNeeded(const asg::Expr &E);
/// The last statement of a statement expression, past any labels, if it is an expression.
const asg::Expr *resultOf(const asg::CompoundStmt &Body);

/// The types of what the entries of a list initialise, in order.
class InitialisedTypes {
public:
  InitialisedTypes(const asg::Context &Graph, const asg::InitListExpr &List)
      : Graph(Graph), List(List) {}
  /// Null after the last.
  asg::QualType next();

private:
  const asg::Context &Graph;
  const asg::InitListExpr &List;
  uint64_t Index = 0;
};

} // namespace sysu::import
