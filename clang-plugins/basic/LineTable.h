// Finds the line of an offset in constant time, reading only as much of the text as is asked about.

#pragma once

#include "basic/Characters.h"

#include "llvm/ADT/StringRef.h"

#include <vector>

namespace sysu {

class LineTable {
public:
  /// The line, from 1, that holds \p Offset. \p Text may have grown since the last call.
  unsigned lineOf(llvm::StringRef Text, uint32_t Offset) {
    while (Scanned < Offset)
      scanLine(Text);
    size_t Block = Offset / BlockSize;
    unsigned Line = Block < LineAtBlock.size() ? LineAtBlock[Block] : Starts.size();
    while (Line != Starts.size() && Starts[Line] <= Offset)
      ++Line;
    return Line;
  }

  /// For a line that lineOf has returned.
  uint32_t startOf(unsigned Line) const { return Starts[Line - 1]; }

private:
  static constexpr size_t BlockSize = 64;

  /// A line ends in LF, CR or CRLF.
  void scanLine(llvm::StringRef Text) {
    const char *End = findAny<'\n', '\r'>(Text.begin() + Scanned, Text.end());
    bool HasNewline = End != Text.end();
    if (HasNewline)
      End += End[0] == '\r' && End[1] == '\n' ? 2 : 1;
    Scanned = End - Text.begin();
    while (LineAtBlock.size() * BlockSize < Scanned)
      LineAtBlock.push_back(Starts.size());
    if (HasNewline)
      Starts.push_back(Scanned);
  }

  std::vector<uint32_t> Starts{0};
  std::vector<uint32_t> LineAtBlock;
  uint32_t Scanned = 0;
};

} // namespace sysu
