// Symbolic execution of one step of a computation that halves a count and adds modulo some M.

#pragma once

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/Instructions.h"

#include <optional>
#include <variant>

namespace sysu {

/// The integer Halves * h + Offset, where h is half the step's count, rounded down, and h >= 1.
/// A count below 2 is a constant: it has no Halves.
struct Count {
  int64_t Halves = 0, Offset = 0;

  /// How far a count stays from overflow; the caller checks this of the count that it starts with.
  static constexpr int64_t Margin = 16;

  bool isSmallerThan(Count Other) const;
};

/// An integer in [0, Span * (M - 1)] that is congruent to A * a + AH * a * h + R * r modulo M,
/// where a and r are the step's inputs.
struct Residue {
  int64_t A = 0, AH = 0, R = 0;
  int64_t Span = 0;

  Residue operator+(Residue Other) const;
  Residue operator*(int64_t Factor) const;
  bool isReduced() const { return Span <= 1; }
  bool isCongruentTo(Residue Other) const;
  /// The product with \p N, reduced, if this is a reduced multiple of a.
  std::optional<Residue> times(Count N) const;
};

/// What all the paths of a step have in common.
struct Modulus {
  llvm::Value *M = nullptr;
  /// The largest M - 1 with which no residue overflows.
  uint64_t MaxResidue = UINT32_MAX;
};

/// Evaluates values on demand, along the one path that the count decides.
class ResidueEvaluator {
public:
  explicit ResidueEvaluator(Modulus &Mod) : Mod(Mod) {}

  void assume(llvm::Value *V, Count N) { Known[V] = N; }
  void assume(llvm::Value *V, Residue X) { Known[V] = X; }

  /// Takes the branch at the end of \p BB. Returns its target, or null if it is not decided.
  llvm::BasicBlock *leave(llvm::BasicBlock &BB);
  /// Gives the phis of \p To their values. Fails if the path has been there before.
  bool enter(llvm::BasicBlock &To, llvm::BasicBlock &From);

  std::optional<Count> count(llvm::Value *V);
  std::optional<Residue> residue(llvm::Value *V);

private:
  using Term = std::variant<std::monostate, Count, Residue>;

  Term evaluate(llvm::Value *V);
  Term compute(llvm::Instruction &I);
  Term computeCount(llvm::Instruction &I, Count N, Count Operand);
  Term computeResidue(llvm::Instruction &I);
  Term compare(llvm::ICmpInst &Compare);
  Term reduce(llvm::Value *X, llvm::Value *M, int64_t MaxSpan);

  Modulus &Mod;
  llvm::DenseMap<llvm::Value *, Term> Known;
  llvm::SmallPtrSet<llvm::BasicBlock *, 8> Entered;
};

} // namespace sysu
