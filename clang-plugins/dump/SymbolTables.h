// The textbook's symbol tables, worked out from the graph: names, blocks and arrays. An index into
// a table counts from 1, and 0 is none.

#pragma once

#include "asg/Decl.h"

#include <optional>
#include <vector>

namespace sysu::asg {
class Context;
} // namespace sysu::asg

namespace sysu::dump {

struct NameEntry {
  const asg::Decl *Declaration;
  /// Null for a label.
  asg::QualType Ty;
  unsigned Block;
  /// The name before it in the same block.
  unsigned Link;
  /// Its type's row in the table of arrays, and the block of its body or of its type's members.
  unsigned Array = 0, Body = 0;
  /// In the frame or in the structure, in bytes.
  std::optional<uint64_t> Offset;
};

struct BlockEntry {
  /// "file", "function", "block", "struct" or "union".
  llvm::StringRef Kind;
  /// The function or the tag; null for the file and for inner blocks.
  const asg::Decl *Owner;
  SourceLocation Loc;
  unsigned Parent, Level;
  unsigned LastName = 0, LastParameter = 0;
  /// Of the frame or the structure.
  std::optional<uint64_t> Size;
};

struct ArrayEntry {
  asg::QualType Ty;
  /// The row of the element type, if that is an array too.
  unsigned ElementArray;
};

struct SymbolTables {
  std::vector<NameEntry> Names;
  std::vector<BlockEntry> Blocks;
  std::vector<ArrayEntry> Arrays;
};

/// Has the names of the main file, and those of other files that its expressions use.
SymbolTables buildSymbolTables(const asg::Context &Graph);

/// Whether \p D is written outside every included file.
bool isInMainFile(const asg::Context &Graph, const asg::Decl &D);

} // namespace sysu::dump
