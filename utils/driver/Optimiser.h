// Running the passes that the level, or --passes, asks for.

#pragma once

#include "driver/CodeOptions.h"

namespace llvm {
class Module;
class PassInstrumentationCallbacks;
class TargetMachine;
} // namespace llvm

namespace sysu {
struct LangOptions;
} // namespace sysu

namespace sysu::driver {

/// Gives each function of \p M the attributes that options such as -Os and -fno-inline stand for.
void addFunctionAttributes(llvm::Module &M, const CodeOptions &Options);

/// Whether optimise() would do anything to \p M.
bool needsPasses(const llvm::Module &M, const LangOptions &Lang, const CodeOptions &Options);

/// Without \p Machine, the passes know of no vector registers and of no costs. \p Observe may add
/// callbacks that run around each pass.
llvm::Error optimise(llvm::Module &M, llvm::TargetMachine *Machine, const LangOptions &Lang,
                     const CodeOptions &Options,
                     llvm::function_ref<void(llvm::PassInstrumentationCallbacks &)> Observe = {});

} // namespace sysu::driver
