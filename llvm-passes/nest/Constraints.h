// Systems of integer inequalities, and their projection by Fourier-Motzkin elimination.
//
// llvm::ConstraintSystem says only whether a system has a rational solution. Loop bounds and
// run-time checks are the projection itself, and subscripts need rounding to integers.

#pragma once

#include "Polynomial.h"

#include <vector>

namespace sysu::nest {

/// Holds where every polynomial is at least zero.
using Constraints = std::vector<Poly>;

/// Holds where some polynomial is at least zero.
using Alternatives = std::vector<Poly>;

inline Constraints operator+(Constraints Left, const Constraints &Right) {
  Left.insert(Left.end(), Right.begin(), Right.end());
  return Left;
}

/// The constraint that holds exactly where \p Constraint does not.
inline Poly negate(const Poly &Constraint) { return -Constraint - 1; }

/// Returns constraints that follow from \p System and use no variable that \p Drop accepts. A
/// product of variables counts as one more variable. The result may admit more than the true
/// projection, never less.
Constraints eliminate(const Constraints &System, llvm::function_ref<bool(Var)> Drop);
Constraints eliminate(const Constraints &System, Var Drop);

/// Whether eliminating \p V admits no more than the true projection.
bool eliminatesExactly(const Constraints &System, Var V);

/// False only if \p System has no integer solution.
bool maybeSatisfiable(const Constraints &System);

} // namespace sysu::nest
