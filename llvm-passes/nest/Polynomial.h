// Polynomials with integer coefficients: the form of every bound, subscript and condition that the
// nest optimiser reasons about. They stand for mathematical integers, which do not wrap.

#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <array>
#include <compare>
#include <cstdint>

namespace sysu::nest {

/// Names a variable of a nest. Zero names none.
using Var = uint32_t;

/// A product of variables, in descending order and padded with zeros.
using Monomial = std::array<Var, 3>;

unsigned degree(const Monomial &Factors);

class Poly {
public:
  struct Term {
    Monomial Factors;
    int64_t Coefficient;
    auto operator<=>(const Term &) const = default;
  };

  Poly(int64_t Constant = 0) : Poly(Term{{}, Constant}) {}
  explicit Poly(const Term &Only);
  static Poly of(Var V) { return Poly(Term{{V}, 1}); }

  /// False once a coefficient or a degree has overflowed. All that is computed from such a
  /// polynomial is invalid too.
  bool isValid() const { return Valid; }
  llvm::ArrayRef<Term> terms() const { return Terms; }
  int64_t constant() const;
  bool isConstant() const { return Valid && degree() == 0; }
  unsigned degree() const;
  bool uses(Var V) const;
  bool usesAny(llvm::function_ref<bool(Var)> Matches) const;

  /// By how much the value grows when \p V, in which it is linear, grows by one.
  Poly stride(Var V) const;
  /// The coefficient of the term that is \p V alone.
  int64_t coefficient(Var V) const;
  Poly rename(llvm::function_ref<Var(Var)> NewName) const;
  Poly substitute(Var V, const Poly &Replacement) const;

  /// Splits this into Quotient * Divisor + Remainder, with a small remainder.
  std::pair<Poly, Poly> divide(const Poly &Divisor) const;
  /// The term of the highest degree. The polynomial is not zero.
  const Term &leadingTerm() const;

  friend Poly operator+(Poly Left, const Poly &Right);
  friend Poly operator*(const Poly &Left, const Poly &Right);
  friend Poly operator-(Poly Left, const Poly &Right);
  Poly operator-() const { return Poly() - *this; }
  bool operator==(const Poly &) const = default;
  bool operator<(const Poly &Other) const { return Terms < Other.Terms; }

private:
  void add(const Term &New);

  /// Sorted, and without zero coefficients.
  llvm::SmallVector<Term, 3> Terms;
  bool Valid = true;
};

Poly operator+(Poly Left, const Poly &Right);
Poly operator-(Poly Left, const Poly &Right);
Poly operator*(const Poly &Left, const Poly &Right);

} // namespace sysu::nest
