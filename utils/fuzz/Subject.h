// What each fuzzer runs its input through. utils/fuzz/run builds and starts them.

#pragma once

#include "asg/Context.h"
#include "basic/Diagnostics.h"
#include "basic/SourceManager.h"
#include "basic/Target.h"
#include "dump/Dump.h"
#include "irgen/IRGen.h"
#include "pp/Preprocessor.h"

#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"

namespace sysu::fuzz {

struct Subject {
  Subject(const uint8_t *Data, size_t Size)
      : Text(llvm::MemoryBuffer::getMemBufferCopy({reinterpret_cast<const char *>(Data), Size},
                                                  "input")) {
    Diags.setConsumer(createDiagnosticPrinter(Sources, llvm::nulls()));
    Diags.applyWarningOption("all");
  }

  Preprocessor &preprocessor() {
    PP.emplace(Sources, Names, Diags, Language, Target::host(),
               PreprocessorOptions{.StandardIncludes = false});
    PP->enterMainFile(std::move(Text));
    return *PP;
  }

  /// A graph that was accepted must go through every later stage.
  void writeAndLower() {
    dumpJsonTree(Graph, llvm::nulls());
    dumpTree(Graph, llvm::nulls());
    dumpSymbols(Graph, llvm::nulls());
    llvm::LLVMContext Context;
    generateIR(Graph, {.Debug = DebugLevel::Full}, Context, Diags);
  }

  std::unique_ptr<llvm::MemoryBuffer> Text;
  LangOptions Language{.OptLevel = 2};
  SourceManager Sources;
  IdentifierTable Names{Language};
  DiagnosticEngine Diags{Sources};
  std::optional<Preprocessor> PP;
  asg::Context Graph{Sources, Names, Language, Target::host()};
};

} // namespace sysu::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size);
