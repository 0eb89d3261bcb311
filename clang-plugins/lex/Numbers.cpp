// Numeric constants.

#include "lex/Literals.h"
