// Clang's source locations as ours, and back. Ours are detached: each holds what a dump prints.

#pragma once

#include "basic/SourceManager.h"

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/DenseMap.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace sysu {

class LocationMap {
public:
  /// Gives \p Sources its main file, which has a name and no text.
  LocationMap(const clang::ASTContext &Clang, SourceManager &Sources);

  SourceLocation convert(clang::SourceLocation Loc);
  SourceRange convert(clang::SourceRange Range) {
    return {convert(Range.getBegin()), convert(Range.getEnd())};
  }
  clang::SourceLocation original(SourceLocation Loc);

private:
  SourceLocation convertFileLocation(clang::SourceLocation Loc);

  const clang::ASTContext &Clang;
  SourceManager &Sources;
  llvm::DenseMap<clang::SourceLocation, SourceLocation> Converted;
  /// Filled only when a message needs it.
  llvm::DenseMap<uint32_t, clang::SourceLocation> Originals;
};

} // namespace sysu
