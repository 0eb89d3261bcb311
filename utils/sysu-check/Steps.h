// A pipeline as a numbered list of steps, each one pass on one module, function or loop. Passes run
// in a child process, so one that crashes or hangs takes nothing with it.

#pragma once

#include "Scratch.h"

#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Target/TargetMachine.h"

namespace sysu::check {

class SteppedPipeline {
public:
  SteppedPipeline(llvm::Module &M, const Scratch &Files, unsigned Seconds);

  llvm::Error parse(llvm::StringRef Pipeline, llvm::ArrayRef<std::string> Plugins);

  struct Survey {
    /// The steps that began, such as "gvn on function 'main'".
    std::vector<std::string> Steps;
    /// How the last of them failed; empty if all ended and left valid IR.
    std::string Fault;
    /// Whether it ended at all, so that there is a module after it.
    bool LastEnded = true;
  };

  /// Runs the whole pipeline, verifying the IR after each step.
  llvm::Expected<Survey> survey();

  /// Writes the module as it is after the first \p Count steps to the scratch file \p Name.
  llvm::Expected<std::string> snapshot(size_t Count, llvm::StringRef Name);

private:
  /// Runs \p Body in a child process, and returns its wait status.
  llvm::Expected<int> inChild(llvm::function_ref<void()> Body);
  void runPasses();

  llvm::Module &M;
  const Scratch &Files;
  unsigned Seconds;
  std::unique_ptr<llvm::TargetMachine> Target;
  llvm::PassInstrumentationCallbacks Callbacks;
  llvm::PassBuilder Builder;
  llvm::ModulePassManager Passes;
};

} // namespace sysu::check
