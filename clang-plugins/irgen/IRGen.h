// The one lowering: from the ASG, and nothing else, to LLVM IR.

#pragma once

#include <cstdint>
#include <memory>
#include <string>

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace sysu {

class DiagnosticEngine;
namespace asg {
class Context;
} // namespace asg

enum class DebugLevel : uint8_t { None, Lines, Full };
enum class SymbolVisibility : uint8_t { Default, Hidden, Protected };

/// The graph's LangOptions give the rest: the optimisation level, PIC and PIE, -fwrapv,
/// -fno-strict-aliasing, -ffast-math and -ffp-contract.
struct IRGenOptions {
  DebugLevel Debug = DebugLevel::None;
  unsigned DwarfVersion = 5;
  /// Empty means the baseline: x86-64, ARMv8-A or RV64GC. \p Features is LLVM's "+a,-b".
  std::string CPU, TuneCPU, Features;
  /// Names locals and blocks, for IR that people read. It costs time.
  bool NameValues = false;
  /// Of the definitions that have no attribute of their own.
  SymbolVisibility Visibility = SymbolVisibility::Default;
  /// -fcommon: tentative definitions may be repeated in other files.
  bool CommonSymbols = false;
  /// Off under -fno-builtin and -ffreestanding: a name such as `memcpy` then promises nothing.
  bool AssumeLibrary = true;
  /// -fno-omit-frame-pointer. Unoptimised code has one anyway.
  bool KeepFramePointer = false;
};

/// The verified module, with its triple and data layout, for which no back end need be registered;
/// or null after reporting an error. The graph must be free of errors. The depth of recursion
/// follows that of the graph: allow 1 KiB of stack a level.
std::unique_ptr<llvm::Module> generateIR(asg::Context &Graph, const IRGenOptions &Options,
                                         llvm::LLVMContext &LLVM, DiagnosticEngine &Diags);

} // namespace sysu
