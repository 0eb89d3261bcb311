// The symbol of a function that has the attribute `overloadable`, as <tgmath.h>'s do.

#pragma once

#include "asg/Decl.h"

#include <string>

namespace sysu::asg {

/// Its name and parameter types in the Itanium C++ ABI's encoding: `_Z4sqrtd`.
std::string mangledName(const FunctionDecl &Function);

} // namespace sysu::asg
