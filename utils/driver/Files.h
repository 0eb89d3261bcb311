// Reading inputs, and writing outputs so that a failed run leaves nothing behind and destroys
// nothing.

#pragma once

#include "driver/Form.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"

#include <memory>

namespace sysu::driver {

/// The bytes of \p Path, followed by a zero; "-" is standard input.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> readFile(llvm::StringRef Path);

/// Fails if writing \p Output in form \p F would destroy one of \p Inputs or a source file.
llvm::Error checkOverwrite(llvm::StringRef Output, Form F, llvm::ArrayRef<Input> Inputs);

/// Calls \p Write with a stream to \p Path; "-" is standard output. A file appears, or replaces
/// the one before it, only once it is whole.
llvm::Error writeFile(llvm::StringRef Path,
                      llvm::function_ref<llvm::Error(llvm::raw_fd_ostream &)> Write);

/// Likewise for a file that another program writes: \p Produce is told the name to give it.
llvm::Error produceFile(llvm::StringRef Path,
                        llvm::function_ref<llvm::Error(llvm::StringRef)> Produce);

/// A file that goes away with this object, or with the process if a signal ends it.
class TemporaryFile {
public:
  static llvm::Expected<std::unique_ptr<TemporaryFile>> create(llvm::StringRef Suffix);
  TemporaryFile(const TemporaryFile &) = delete;
  ~TemporaryFile();

  const std::string &path() const { return Path; }

private:
  explicit TemporaryFile(llvm::StringRef Path);
  std::string Path;
};

} // namespace sysu::driver
