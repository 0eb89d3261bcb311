// The activation record as the symbol tables and the interpreter show it. The back end lays out
// the machine's frame for itself.

#pragma once

#include "asg/Context.h"

#include "llvm/Support/MathExtras.h"

namespace sysu::asg {

/// Takes a function's parameters in order, then its automatic variables in the order of their
/// declarations, whatever their blocks. No two share a place.
class FrameLayout {
public:
  explicit FrameLayout(const Context &Ctx) : Ctx(Ctx) {}

  /// Returns the variable's offset. A variable array lives elsewhere, and its slot is a pointer.
  uint64_t place(const VarDecl &Variable) {
    bool IsIndirect = Variable.Ty->isVariableArray();
    uint64_t Offset = llvm::alignTo(End, IsIndirect ? Word : Ctx.alignOf(Variable));
    End = Offset + (IsIndirect ? Word : Ctx.sizeOf(Variable.Ty));
    return Offset;
  }
  uint64_t size() const { return llvm::alignTo(End, Word); }

private:
  static constexpr uint64_t Word = 8;

  const Context &Ctx;
  uint64_t End = 0;
};

} // namespace sysu::asg
