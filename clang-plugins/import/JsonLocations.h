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
  void followPresumed(const JsonNode &Place, bool IsNewFile, unsigned LastLine);

  SourceManager &Sources;
  llvm::BumpPtrAllocator Arena;
  llvm::UniqueStringSaver Names{Arena};
  LocationDetails Last;
  StringRef MainFile;
  /// Equal places get equal locations. The keys are file, includer and offset; and two locations.
  llvm::DenseMap<std::tuple<const char *, const char *, unsigned>, SourceLocation> InFiles;
  llvm::DenseMap<std::pair<uint32_t, uint32_t>, SourceLocation> InMacros[2];
};

} // namespace sysu::import
