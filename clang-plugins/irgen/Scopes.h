// What the lowering of a function remembers of the scopes and switches that it is in.

#pragma once

#include "irgen/Values.h"

#include "llvm/IR/Instructions.h"

namespace sysu::irgen {

/// What must happen on every way out of a scope. Those in force form a chain, innermost first.
struct Cleanup {
  const Cleanup *Outer;
  /// Frees a variable array.
  Value *SavedStack;
  /// Or has a `cleanup` attribute.
  const VarDecl *Variable;
};

/// A place to jump to, and the cleanups in force there.
struct Destination {
  BasicBlock *Block = nullptr;
  const Cleanup *Cleanups = nullptr;
};

struct Label : Destination {
  bool HasAddress = false;
};

/// A jump out of cleanups, finished once its label is known.
struct PendingGoto {
  Destination From;
  /// Null for a computed one.
  const LabelDecl *Target;
  SourceLocation Loc;
  llvm::DebugLoc DebugLoc;
};

/// An open `llvm.lifetime.start`, and how deep its scope is.
struct Lifetime {
  llvm::CallInst *Start;
  unsigned Depth;
};

struct CaseRange {
  llvm::APInt Low, Span;
  BasicBlock *Block;
};

/// A switch whose body is being lowered.
struct Switch {
  llvm::SwitchInst *Dispatch;
  unsigned Depth;
  BasicBlock *Default = nullptr, *LastCase = nullptr;
  SmallVector<CaseRange, 0> WideRanges = {};
};

} // namespace sysu::irgen
