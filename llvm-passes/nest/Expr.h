// The values of a nest. An expression has no effect and no position: it is computed wherever a
// statement needs it, and may be computed in any iteration of the loops around that statement.
// Equal expressions are one object.

#pragma once

#include "Constraints.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SparseBitVector.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/Support/Alignment.h"

#include <functional>
#include <set>

namespace sysu::nest {

using VarSet = llvm::SparseBitVector<>;

struct Expr {
  enum Kind {
    Invariant, ///< Leaf: a value from outside the nest.
    Temporary, ///< The variable numbered Detail.
    Index,     ///< Polynomial, wrapped to the type.
    Test,      ///< Polynomial >= 0.
    All,       ///< Whether all operands hold. One may be poison if an earlier one is false.
    Not,
    Operation, ///< An instruction: Opcode, with a predicate or an intrinsic in Detail.
    Place,     ///< The object at Polynomial bytes past the one operand, in the array Detail.
    Read,      ///< The content of a place that the nest never writes, if a guard holds.
    Buffer,    ///< The address of the optimiser's own array Detail.
  } Form;
  llvm::Type *Ty;
  llvm::SmallVector<const Expr *, 3> Operands = {};
  unsigned Opcode = 0, Detail = 0;
  Poly Polynomial = 0;
  llvm::Value *Leaf = nullptr;
  llvm::FastMathFlags Flags = {};

  /// A place's subscripts: first in bytes within a row, then outwards. Places of one array
  /// overlap only where all their subscripts do. Empty if nothing is known.
  std::vector<Poly> Subscripts = {};
  llvm::Align Alignment = {};

  /// Neither of these tells two expressions apart.
  llvm::DebugLoc Location = {};
  VarSet Uses = {};

  bool is(unsigned Instruction) const { return Form == Operation && Opcode == Instruction; }
  bool isTrue() const { return Form == All && Operands.empty(); }
  bool isFalse() const { return Form == Not && Operands[0]->isTrue(); }
  /// Whether this divides by what may be zero, or overflow.
  bool mayTrap() const;
  bool uses(Var V) const { return Uses.test(V); }
  bool uses(const VarSet &Set) const { return Uses.intersects(Set); }
  bool operator<(const Expr &Other) const;
};

using ExprList = llvm::SmallVector<const Expr *, 4>;

/// The conditions that together make up \p Guard.
ExprList conjuncts(const Expr *Guard);
/// The affine constraints among them.
Constraints constraintsOf(const Expr *Guard);

/// Makes expressions, and folds the few patterns that the transformations count on.
class ExprBuilder {
public:
  explicit ExprBuilder(llvm::LLVMContext &Context) : Context(Context) {}

  const Expr *get(Expr New);
  const Expr *invariant(llvm::Value *V);
  const Expr *temporary(Var V, llvm::Type *Ty);
  const Expr *index(const Poly &Value, llvm::Type *Ty);
  const Expr *test(const Poly &Constraint);
  const Expr *testAll(const Constraints &System);
  const Expr *all(llvm::ArrayRef<const Expr *> Conditions);
  const Expr *any(llvm::ArrayRef<const Expr *> Conditions);
  const Expr *negation(const Expr *Condition);
  const Expr *truth() { return all({}); }
  const Expr *select(const Expr *Condition, const Expr *IfTrue, const Expr *IfFalse);
  const Expr *operation(unsigned Opcode, llvm::Type *Ty, llvm::ArrayRef<const Expr *> Operands,
                        unsigned Detail = 0);
  const Expr *compare(llvm::CmpInst::Predicate Predicate, const Expr *Left, const Expr *Right);
  const Expr *read(const Expr *Place, const Expr *Guard);
  const Expr *withOperands(const Expr *Model, llvm::ArrayRef<const Expr *> Operands);

  /// False if a polynomial has overflowed in any expression.
  bool isValid() const { return Valid; }
  /// Where the expressions made from now on come from.
  llvm::DebugLoc Location;

private:
  const Expr *intern(Expr New);
  const Expr *foldSelect(const Expr *Condition, const Expr *IfTrue, const Expr *IfFalse);
  const Expr *foldSkippedZero(const Expr *Zero, const Expr *IfZero, const Expr *Otherwise);
  llvm::Type *boolType() const { return llvm::Type::getInt1Ty(Context); }

  llvm::LLVMContext &Context;
  std::set<Expr> Pool;
  bool Valid = true;
};

/// Rebuilds expressions from the leaves up.
class Rewriter {
public:
  using Rule = std::function<const Expr *(const Expr *)>;

  /// \p Visit sees each expression after its operands have been rewritten.
  explicit Rewriter(ExprBuilder &Builder, Rule Visit = nullptr)
      : Builder(Builder), Visit(std::move(Visit)) {}
  /// Puts \p Value for the counter \p Counter.
  Rewriter(ExprBuilder &Builder, Var Counter, const Poly &Value);

  /// Makes expressions that are safe where \p Condition holds safe everywhere.
  static Rewriter onlyIf(ExprBuilder &Builder, const Expr *Condition);

  void replace(const Expr *Old, const Expr *New) { Done[Old] = New; }
  const Expr *operator()(const Expr *E);

private:
  ExprBuilder &Builder;
  Rule Visit;
  llvm::DenseMap<const Expr *, const Expr *> Done;
};

} // namespace sysu::nest
