// What each pass changed, as a diff of the IR, and what it said.

#pragma once

#include "explorer/SourceMap.h"

#include "llvm/ADT/Any.h"
#include "llvm/ADT/StringMap.h"

namespace llvm {
class DiagnosticInfoOptimizationBase;
class Function;
class Module;
class PassInstrumentationCallbacks;
} // namespace llvm

namespace sysu::explorer {

/// A row's first character says what it is: `@` a pass, `>` a remark, `+`, `-` or a space a line of
/// the diff, `~` lines left out.
class PassLog {
public:
  /// Takes over the remarks of \p M's context for as long as that lives.
  PassLog(llvm::Module &M, const SourceMap &Map);

  void observe(llvm::PassInstrumentationCallbacks &Callbacks);
  void hear(const llvm::DiagnosticInfoOptimizationBase &Remark);

  Rows Log;

private:
  void afterPass(llvm::StringRef Pass, const llvm::Any &Unit, bool HasChanged);
  void record(llvm::StringRef Pass, llvm::StringRef Subject, Rows Now);
  void record(llvm::StringRef Pass, llvm::Function &F);

  llvm::Module &M;
  const SourceMap &Map;
  /// How each function last read; the globals are under the empty name.
  llvm::StringMap<Rows> Latest;
  Rows Remarks;
};

} // namespace sysu::explorer
