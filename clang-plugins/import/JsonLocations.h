// The locations of a JSON tree. Each leaves out what it shares with the one before, so all of them
// must come here, in the order of the file.

#pragma once

#include "basic/SourceManager.h"
#include "import/JsonNode.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/StringSaver.h"

namespace sysu::import {

class JsonLocations {
public:
  explicit JsonLocations(SourceManager &Sources) : Sources(Sources) {}

  /// The object that has "offset", "line" and "col".
  SourceLocation fileLocation(const JsonNode &Place);
  SourceLocation macroLocation(SourceLocation Spelling, SourceLocation Expansion, bool IsArgument);
  /// Empty until a location in it has been read.
  StringRef mainFile() const { return MainFile; }

private:
  LocationDetails followPresumed(const JsonNode &Place, bool IsNewFile, unsigned LastLine);

  SourceManager &Sources;
  llvm::BumpPtrAllocator Arena;
  llvm::UniqueStringSaver Names{Arena};
  LocationDetails Last;
  StringRef MainFile;
  /// For each file, the first line that a directive is known to have moved.
  llvm::DenseMap<const char *, unsigned> FirstMoved;
  /// Equal places get equal locations: by file, includer, offset and length, or by their two parts.
  llvm::DenseMap<std::tuple<const char *, const char *, unsigned, unsigned>, SourceLocation>
      InFiles;
  llvm::DenseMap<std::pair<uint32_t, uint32_t>, SourceLocation> InMacros[2];
};

} // namespace sysu::import
