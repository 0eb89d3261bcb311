// IR for the expressions and accesses of the model, as scalars or as vectors.

#pragma once

#include "Nest.h"

#include "llvm/IR/IRBuilder.h"

namespace sysu::nest {

/// Marks the loops that have been emitted, and the originals beside them.
inline constexpr char DoneAttribute[] = "sysu.nest.done";

using ValueList = llvm::SmallVector<llvm::Value *, 8>;

/// Appends to the builder's block, which has no terminator yet.
class ExprEmitter {
public:
  /// What holds at the builder's position. Code that others do not follow works on a copy.
  struct Scope {
    llvm::DenseMap<const Expr *, llvm::Value *> Values, Splats;
    /// Symbols and counters, as 64-bit integers. A vector loop's counter is that of lane zero.
    llvm::DenseMap<Var, llvm::Value *> Integers;
    /// The vector loop around this code. Lane zero is always active; Mask is null if all are.
    Var LaneCounter = 0;
    unsigned Lanes = 1;
    VarSet Varying;
    llvm::Value *Mask = nullptr;
  };

  ExprEmitter(const Nest &N, llvm::IRBuilder<> &Builder) : Builder(Builder), N(N) {}

  bool isVarying(const Expr *E) const { return E->uses(Here.Varying); }
  /// A vector if \p E varies, and otherwise a scalar.
  llvm::Value *value(const Expr *E);
  llvm::Value *vector(const Expr *E);
  llvm::Value *integer(const Poly &P, llvm::Type *Ty);
  llvm::Value *floorDivide(llvm::Value *Dividend, int64_t Divisor);
  /// The operation of \p Model, on operands that are all scalars or all vectors.
  llvm::Value *operation(const Expr *Model, llvm::ArrayRef<llvm::Value *> Operands);
  void access(const Access &A);

  llvm::BasicBlock *newBlock(const llvm::Twine &Name);
  /// Returns what \p Then gives if \p Condition holds, and otherwise \p Else.
  ValueList ifThen(llvm::Value *Condition, const ValueList &Else,
                   llvm::function_ref<ValueList()> Then);
  /// The same, if \p Guard holds in any lane.
  ValueList ifAny(const Expr *Guard, const ValueList &Else, llvm::function_ref<ValueList()> Then);

  /// Runs \p Body at least once, and again while the counter is at most \p Last. A loop's state is
  /// its counter and then what it carries. LLVM is to leave a final loop as it is.
  ValueList count(const ValueList &State, llvm::Value *Last, unsigned Step, bool IsFinal,
                  llvm::function_ref<ValueList(const ValueList &)> Body);

  llvm::IRBuilder<> &Builder;
  Scope Here;

private:
  llvm::Value *compute(const Expr *E);
  llvm::Value *splat(llvm::Value *V);
  llvm::Value *lanewise(const Poly &P, llvm::Type *Ty);
  llvm::Value *conjunction(llvm::ArrayRef<const Expr *> Conditions, bool AsVector);
  llvm::Value *maskOf(const Expr *Guard);
  ValueList ifUniformPart(const Expr *Guard, const ValueList &Else,
                          llvm::function_ref<ValueList()> Then);
  llvm::Value *address(const Expr *Place, int Direction);
  llvm::Value *load(const Expr *Place, const Expr *Guard);
  llvm::Value *loadVector(const Expr *Place, llvm::Value *Mask);
  void storeVector(const Expr *Place, llvm::Value *Stored, llvm::Value *Mask);

  const Nest &N;
};

} // namespace sysu::nest
