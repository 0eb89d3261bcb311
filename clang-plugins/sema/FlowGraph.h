// A function's control flow, reduced to what the warnings need: which blocks follow which, and
// where the locals that were declared without a value are read and written.

#pragma once

#include "asg/Context.h"

#include "llvm/ADT/SmallVector.h"

#include <vector>

namespace sysu {

struct FlowGraph {
  /// An index into Blocks.
  using BlockID = unsigned;
  static constexpr BlockID Entry = 0;

  struct Access {
    /// Any mention that is not a read, such as `&x`, counts as a write.
    enum Action : uint8_t { Declare, Read, Write } What;
    unsigned Variable; ///< An index into Variables.
    SourceLocation Loc;
    unsigned Order; ///< Rises through the text.
  };

  struct Block {
    llvm::SmallVector<Access, 0> Accesses;
    llvm::SmallVector<BlockID, 2> Successors, Predecessors;
    /// If set, the successors are the ways taken when it is true and when it is false.
    const asg::Expr *Condition = nullptr;
    bool Returns = false, IsReachable = false;
  };

  FlowGraph(const asg::Context &Ctx, const asg::FunctionDecl &Function);

  /// No edge leaves a block that cannot be reached, or follows a constant condition the other way.
  std::vector<Block> Blocks;
  std::vector<const asg::VarDecl *> Variables;
  BlockID End; ///< The one that runs into the closing brace.
};

} // namespace sysu
