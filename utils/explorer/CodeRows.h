// The panes of the forms from three-address code on. Their code carries debug locations, which
// tie the rows to the source and are not shown.

#pragma once

#include "explorer/SourceMap.h"

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace sysu::tac {
struct Program;
} // namespace sysu::tac

namespace sysu::explorer {

Rows threeAddressRows(const tac::Program &Code, const SourceMap &Map);
/// Runs Graphviz's `dot`.
std::vector<FlowGraph> drawGraphs(const tac::Program &Code, const SourceMap &Map);

Rows irRows(const llvm::Module &M, const SourceMap &Map);
Rows irRows(const llvm::Function &F, const SourceMap &Map);
/// The globals of \p M, without its functions.
Rows globalRows(const llvm::Module &M);

Rows assemblyRows(llvm::StringRef Assembly, const SourceMap &Map);

} // namespace sysu::explorer
