// The forms in which a graph can be written. The graph must be free of errors. Recursion follows
// its depth: allow 1 KiB of stack a level.

#pragma once

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace sysu {

namespace asg {
class Context;
} // namespace asg

/// Clang's `-ast-dump`.
void dumpTree(const asg::Context &Graph, llvm::raw_ostream &OS);
/// Clang's `-ast-dump=json`.
void dumpJsonTree(const asg::Context &Graph, llvm::raw_ostream &OS);
/// Graphviz: the tree, and an edge from each use of a name to its declaration.
void dumpGraph(const asg::Context &Graph, llvm::raw_ostream &OS);
/// The name, block, display and array tables.
void dumpSymbols(const asg::Context &Graph, llvm::raw_ostream &OS);
void dumpJsonSymbols(const asg::Context &Graph, llvm::raw_ostream &OS);

} // namespace sysu
