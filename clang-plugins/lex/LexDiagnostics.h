// The messages of lex/Diagnostics.def, as constants.

#pragma once

#define SYSU_DIAGNOSTICS "lex/Diagnostics.def"
#include "basic/DeclareDiagnostics.h"
