// LLVM's back end, in process: from a module to assembly or an object file.

#pragma once

#include "driver/CodeOptions.h"
#include "driver/Form.h"

#include <memory>

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace sysu {
struct LangOptions;
} // namespace sysu

namespace sysu::driver {

/// \p F is the form that will be written.
std::unique_ptr<llvm::TargetMachine> createMachine(const Target &Machine, const LangOptions &Lang,
                                                   const CodeOptions &Options, Form F);

/// \p F is assembly or an object. Errors go to the handler of \p M's context.
void emitMachineCode(llvm::Module &M, llvm::TargetMachine &Machine, Form F, llvm::raw_ostream &OS);

} // namespace sysu::driver
