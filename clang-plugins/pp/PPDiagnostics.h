// The messages of pp/Diagnostics.def, as constants.

#pragma once

#define SYSU_DIAGNOSTICS "pp/Diagnostics.def"
#include "basic/DeclareDiagnostics.h"
