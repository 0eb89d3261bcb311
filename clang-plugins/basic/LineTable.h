// Finds the line of an offset in constant time, reading only as much of the text as is asked about.
// The text is cut into blocks of 64 bytes, each with a bit for every byte that ends a line.

#pragma once

#include "basic/Characters.h"

#include "llvm/ADT/StringRef.h"

#include <vector>

namespace sysu {

class LineTable {
public:
  struct Line {
    uint32_t Number = 1, Start = 0;
  };

  /// The line that holds \p Offset. \p Text may have grown since the last call.
  Line lineOf(llvm::StringRef Text, uint32_t Offset) {
    if (Offset >= Scanned) [[unlikely]]
      scanThrough(Text, Offset);
    uint64_t Before = (uint64_t{1} << Offset % BlockSize) - 1;
    return lineAfter(Offset / BlockSize, Before);
  }

private:
  static constexpr size_t BlockSize = 64;

  struct Block {
    uint64_t LineEnds;
    Line First;
  };

  Line lineAfter(size_t Index, uint64_t Bytes) const {
    auto [LineEnds, First] = Blocks[Index];
    if (!(LineEnds &= Bytes))
      return First;
    return {First.Number + std::popcount(LineEnds),
            static_cast<uint32_t>(Index * BlockSize + std::bit_width(LineEnds))};
  }

  void scanThrough(llvm::StringRef Text, uint32_t Offset) {
    Blocks.resize(Scanned / BlockSize); // A last, partial block is read again.
    Blocks.reserve(Text.size() / BlockSize + 1);
    for (size_t Index = Blocks.size(); Index <= Offset / BlockSize; ++Index) {
      llvm::StringRef Rest = Text.substr(Index * BlockSize);
      // A line ends in LF, or in a CR that no LF follows.
      uint64_t Feeds = positionsOf<'\n'>(Rest.begin(), Rest.end());
      uint64_t Returns = positionsOf<'\r'>(Rest.begin(), Rest.end());
      uint64_t NextIsFeed = Rest.substr(BlockSize).starts_with("\n");
      Blocks.push_back({Feeds | (Returns & ~(Feeds >> 1 | NextIsFeed << 63)),
                        Index ? lineAfter(Index - 1, UINT64_MAX) : Line()});
    }
    Scanned = std::min(Blocks.size() * BlockSize, Text.size());
  }

  std::vector<Block> Blocks;
  size_t Scanned = 0;
};

} // namespace sysu
