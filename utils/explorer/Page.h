// The page of `sysu-cc --emit=html`: a program in all its forms, each row tied to its source.

#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace sysu::explorer {

/// The part of the main file that a row stands for. Lines and columns count from 1, in bytes, and
/// the end is past the last byte. Line 0 is nowhere; column 0 is the whole line.
struct Span {
  unsigned Line = 0, Column = 0, EndLine = 0, EndColumn = 0;

  static Span at(unsigned Line, unsigned Column, unsigned Length = 1) {
    return {Line, Column, Line, Column + Length};
  }
};

struct Row {
  std::string Text;
  Span From = {};
};
using Rows = std::vector<Row>;

/// One function's control flow.
struct FlowGraph {
  std::string Function;
  /// Graphviz's drawing; without one, why not.
  std::string Svg, Problem;
  /// For each block, the span of each instruction.
  std::vector<std::vector<Span>> Blocks;
};

struct Page {
  std::string Title, Level;
  Rows Source, Preprocessed, Tokens, Tree, Symbols, ThreeAddress, IR, Passes, Optimised, Assembly;
  std::vector<FlowGraph> Graphs;
};

/// Writes one file that needs nothing else.
void writePage(const Page &P, llvm::raw_ostream &OS);

} // namespace sysu::explorer
