// From the places that later stages name to the lines of the main file.

#pragma once

#include "explorer/Page.h"

#include "llvm/ADT/DenseMap.h"

namespace llvm {
class DILocation;
} // namespace llvm

namespace sysu {
class SourceManager;
} // namespace sysu

namespace sysu::explorer {

/// Line markers make the two differ, as they do in the course's preprocessed files.
class SourceMap {
public:
  /// The main file has been preprocessed to its end.
  explicit SourceMap(const SourceManager &Sources);

  const Rows &source() const { return Source; }
  llvm::StringRef mainFile() const { return MainFile; }

  /// Empty for a place outside the main file.
  Span find(llvm::StringRef File, unsigned Line, unsigned Column = 0) const;
  Span find(const llvm::DILocation *Place) const;

private:
  llvm::StringRef MainFile;
  Rows Source;
  /// By the last part of the file's name, since debug records spell a path their own way.
  llvm::DenseMap<std::pair<llvm::StringRef, unsigned>, unsigned> Lines;
};

} // namespace sysu::explorer
