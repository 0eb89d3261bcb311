// Arithmetic on polynomials.

#include "Polynomial.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <algorithm>
#include <optional>

using namespace llvm;

namespace sysu::nest {

/// Keeps coefficients where they can be negated, and two of them added, without a check.
static bool isModest(int64_t Coefficient) { return isInt<62>(Coefficient); }

unsigned degree(const Monomial &Factors) { return Factors.size() - count(Factors, 0U); }

static std::optional<Monomial> multiply(const Monomial &Left, const Monomial &Right) {
  if (degree(Left) + degree(Right) > Left.size())
    return std::nullopt;
  Monomial Product = Left;
  std::copy_n(Right.begin(), degree(Right), Product.begin() + degree(Left));
  sort(Product, std::greater<>());
  return Product;
}

static std::optional<Monomial> divideMonomial(Monomial Dividend, const Monomial &Divisor) {
  for (Var Factor : ArrayRef(Divisor).take_front(degree(Divisor))) {
    auto *Found = find(Dividend, Factor);
    if (Found == Dividend.end())
      return std::nullopt;
    *Found = 0;
  }
  sort(Dividend, std::greater<>());
  return Dividend;
}

Poly::Poly(const Term &Only) { add(Only); }

void Poly::add(const Term &New) {
  Valid &= isModest(New.Coefficient);
  if (!Valid || !New.Coefficient)
    return;
  if (Terms.empty() || Terms.back().Factors < New.Factors) {
    Terms.push_back(New);
    return;
  }
  auto *Slot = partition_point(Terms, [&](const Term &T) { return T.Factors < New.Factors; });
  if (Slot->Factors != New.Factors) {
    Terms.insert(Slot, New);
    return;
  }
  Slot->Coefficient += New.Coefficient;
  Valid = isModest(Slot->Coefficient);
  if (!Valid || !Slot->Coefficient)
    Terms.erase(Slot);
}

int64_t Poly::constant() const { return coefficient(0); }

int64_t Poly::coefficient(Var V) const {
  for (const Term &T : Terms)
    if (T.Factors == Monomial{V})
      return T.Coefficient;
  return 0;
}

const Poly::Term &Poly::leadingTerm() const {
  return *max_element(Terms, [](const Term &A, const Term &B) {
    return nest::degree(A.Factors) < nest::degree(B.Factors);
  });
}

unsigned Poly::degree() const { return Terms.empty() ? 0 : nest::degree(leadingTerm().Factors); }

bool Poly::uses(Var V) const {
  return usesAny([V](Var Used) { return Used == V; });
}

bool Poly::usesAny(function_ref<bool(Var)> Matches) const {
  return any_of(Terms, [&](const Term &T) {
    return any_of(T.Factors, [&](Var V) { return V && Matches(V); });
  });
}

Poly Poly::stride(Var V) const {
  Poly Stride;
  for (const Term &T : Terms)
    if (std::optional<Monomial> Rest = divideMonomial(T.Factors, {V}))
      Stride.add({*Rest, T.Coefficient});
  return Stride;
}

Poly Poly::rename(function_ref<Var(Var)> NewName) const {
  Poly Sum;
  Sum.Valid = Valid;
  for (Term T : Terms) {
    for (Var &V : T.Factors)
      V = V ? NewName(V) : V;
    if (T.Factors[1])
      sort(T.Factors, std::greater<>());
    Sum.add(T);
  }
  return Sum;
}

Poly Poly::substitute(Var V, const Poly &Replacement) const {
  Poly Sum;
  Sum.Valid = Valid;
  for (const Term &T : Terms) {
    if (std::optional<Monomial> Rest = divideMonomial(T.Factors, {V}))
      Sum = std::move(Sum) + Poly({*Rest, T.Coefficient}).substitute(V, Replacement) * Replacement;
    else
      Sum.add(T);
  }
  return Sum;
}

std::pair<Poly, Poly> Poly::divide(const Poly &Divisor) const {
  const Term &Lead = Divisor.leadingTerm();
  Poly Quotient, Remainder = *this;
  for (unsigned Degree = degree() + 1; Degree--;) {
    Poly Part;
    for (const Term &T : Remainder.Terms) {
      std::optional<Monomial> Rest = divideMonomial(T.Factors, Lead.Factors);
      if (!Rest || nest::degree(T.Factors) != Degree)
        continue;
      int64_t Rounding = (std::abs(Lead.Coefficient) - 1) / 2 * (T.Coefficient < 0 ? -1 : 1);
      Part.add({*Rest, (T.Coefficient + Rounding) / Lead.Coefficient});
    }
    Quotient = Quotient + Part;
    Remainder = Remainder - Part * Divisor;
  }
  return {Quotient, Remainder};
}

Poly operator+(Poly Left, const Poly &Right) {
  Left.Valid &= Right.Valid;
  for (const Poly::Term &T : Right.Terms)
    Left.add(T);
  return Left;
}

Poly operator-(Poly Left, const Poly &Right) {
  Left.Valid &= Right.Valid;
  for (const Poly::Term &T : Right.Terms)
    Left.add({T.Factors, -T.Coefficient});
  return Left;
}

Poly operator*(const Poly &Left, const Poly &Right) {
  Poly Product;
  Product.Valid = Left.Valid && Right.Valid;
  for (const Poly::Term &A : Left.Terms)
    for (const Poly::Term &B : Right.Terms) {
      std::optional<Monomial> Factors = multiply(A.Factors, B.Factors);
      int64_t Coefficient = 0;
      if (!Factors || MulOverflow(A.Coefficient, B.Coefficient, Coefficient))
        Product.Valid = false;
      else
        Product.add({*Factors, Coefficient});
    }
  return Product;
}

} // namespace sysu::nest
