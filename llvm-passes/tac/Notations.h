// The ways to write three-address code:
//
//   sysu-cc --emit=tac f.c
//   opt -load-pass-plugin=libSysuOpt.so -passes='print<sysu-tac>' -disable-output f.ll

#pragma once

#include "llvm/ADT/StringRef.h"

#include <optional>

namespace llvm {
class PassBuilder;
class raw_ostream;
} // namespace llvm

namespace sysu::tac {

struct Program;

enum class Notation {
  Tac,     ///< t1 = a + b
  Quads,   ///< (+, a, b, t1)
  Triples, ///< (+, a, b), its result known by its number
  Stack,   ///< push a; push b; add
  Dag,     ///< Graphviz: the shared subexpressions of each block
  Cfg      ///< Graphviz: the blocks and the jumps between them
};

/// "tac", "quads" and so on.
std::optional<Notation> notationCalled(llvm::StringRef Name);

/// With \p SourceLines, the first four notations show each line of source beside its code.
void print(const Program &Whole, Notation How, bool SourceLines, llvm::raw_ostream &OS);

/// Teaches \p PB `print<sysu-NOTATION>` and `print<sysu-NOTATION;source-lines>`.
void registerPrinters(llvm::PassBuilder &PB);

} // namespace sysu::tac
