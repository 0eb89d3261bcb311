// A SysY program may recurse far deeper than the 8 MiB stack that Linux gives it.

#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace sysu::driver {

/// Marks \p M as wanting a large stack. The mark is a module flag, so IR that is saved keeps it.
void requestLargeStack(llvm::Module &M);

/// If \p M is marked and may outgrow the usual stack, makes its `main` move to a larger one.
void provideLargeStack(llvm::Module &M);

} // namespace sysu::driver
