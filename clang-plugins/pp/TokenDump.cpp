// Writes the token dump.

#include "pp/TokenDump.h"
