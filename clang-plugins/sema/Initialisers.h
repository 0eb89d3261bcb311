// Initialisers (C17 6.7.9).

#pragma once

#include "sema/Syntax.h"

namespace sysu {

class Sema;

/// Matches \p Init with an object of type \p T: resolves its designators, puts back its elided
/// braces and converts its values. An array without a bound gets one. Null after an error.
asg::Expr *buildInitialiser(Sema &S, asg::QualType &T, ParsedInit &Init, bool MayFillFlexibleArray);

} // namespace sysu
