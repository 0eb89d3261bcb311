// The part of sysu-licm that keeps memory in registers.

#pragma once

#include "loop/LoopMemory.h"

namespace sysu {

/// Promotes each fixed address that \p L stores to and nothing else in \p L may write.
bool promoteMemory(llvm::Loop &L, LoopContext &Ctx, LoopMemory &Memory);

} // namespace sysu
