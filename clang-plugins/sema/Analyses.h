// The warnings that need an analysis of their own. Each returns at once if it is switched off.

#pragma once

#include "asg/Expr.h"

#define SYSU_DIAGNOSTICS "sema/AnalysisDiagnostics.def"
#include "basic/DeclareDiagnostics.h"

namespace sysu {

class Sema;

/// Holds the arguments of a variadic call, already converted, against its printf or scanf format.
void checkFormatString(Sema &S, const asg::CallExpr &Call, const asg::FunctionProtoType &Type);

/// Looks in a finished function for a missing `return` and for reads of unset variables.
void checkFlow(Sema &S, const asg::FunctionDecl &Function);

} // namespace sysu
