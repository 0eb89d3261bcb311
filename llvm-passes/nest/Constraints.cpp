// Fourier-Motzkin elimination. A row that overflows, or is one too many, is left out: that only
// loosens the system.

#include "Constraints.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <numeric>
#include <optional>

using namespace llvm;

namespace sysu::nest {
namespace {

constexpr size_t MaxRows = 256;

/// The inequality Coefficients . Columns + Constant >= 0.
struct Row {
  SmallVector<int64_t, 16> Coefficients;
  int64_t Constant = 0;
};

class Matrix {
public:
  explicit Matrix(const Constraints &System);
  void eliminate(function_ref<bool(Var)> Drop);
  Constraints constraints() const;

private:
  void add(Row New);
  void addCombination(const Row &Lower, const Row &Upper, unsigned Column);
  void removeParallelRows();
  std::optional<unsigned> cheapestColumn(ArrayRef<unsigned> Candidates) const;
  void eliminateColumn(unsigned Column);

  SmallVector<Monomial, 16> Columns;
  std::vector<Row> Rows;
  bool Contradictory = false;
};

Matrix::Matrix(const Constraints &System) {
  for (const Poly &Constraint : System)
    for (const Poly::Term &T : Constraint.terms())
      if (degree(T.Factors) && !is_contained(Columns, T.Factors))
        Columns.push_back(T.Factors);
  for (const Poly &Constraint : System) {
    if (!Constraint.isValid())
      continue;
    Row New{SmallVector<int64_t, 16>(Columns.size()), Constraint.constant()};
    for (const Poly::Term &T : Constraint.terms())
      if (degree(T.Factors))
        New.Coefficients[find(Columns, T.Factors) - Columns.begin()] = T.Coefficient;
    add(std::move(New));
  }
  removeParallelRows();
}

/// Dividing by the common factor and rounding down is what tells integers from rationals.
void Matrix::add(Row New) {
  int64_t Factor = 0;
  for (int64_t Coefficient : New.Coefficients)
    if (Coefficient && Factor != 1)
      Factor = std::gcd(Factor, Coefficient);
  if (!Factor) {
    Contradictory |= New.Constant < 0;
    return;
  }
  if (Factor > 1) {
    for (int64_t &Coefficient : New.Coefficients)
      Coefficient /= Factor;
    New.Constant = divideFloorSigned(New.Constant, Factor);
  }
  if (Rows.size() < MaxRows)
    Rows.push_back(std::move(New));
}

void Matrix::addCombination(const Row &Lower, const Row &Upper, unsigned Column) {
  bool Overflow = false;
  auto Combine = [&](int64_t FromLower, int64_t FromUpper) {
    int64_t Left = 0, Right = 0, Sum = 0;
    Overflow |= MulOverflow(FromLower, -Upper.Coefficients[Column], Left) ||
                MulOverflow(FromUpper, Lower.Coefficients[Column], Right) ||
                AddOverflow(Left, Right, Sum) || !isInt<62>(Sum);
    return Sum;
  };
  Row New{{}, Combine(Lower.Constant, Upper.Constant)};
  for (auto [FromLower, FromUpper] : zip(Lower.Coefficients, Upper.Coefficients))
    New.Coefficients.push_back(Combine(FromLower, FromUpper));
  if (!Overflow)
    add(std::move(New));
}

void Matrix::removeParallelRows() {
  sort(Rows, [](const Row &A, const Row &B) {
    return A.Coefficients == B.Coefficients ? A.Constant < B.Constant
                                            : A.Coefficients < B.Coefficients;
  });
  auto Parallel = [](const Row &A, const Row &B) { return A.Coefficients == B.Coefficients; };
  Rows.erase(unique(Rows, Parallel), Rows.end());
}

/// Prefers columns that lose no precision, then those that add the fewest rows.
std::optional<unsigned> Matrix::cheapestColumn(ArrayRef<unsigned> Candidates) const {
  std::optional<unsigned> Best;
  std::pair<bool, int> BestPrice;
  for (unsigned Column : Candidates) {
    int Lower = 0, Upper = 0;
    bool ScaledLower = false, ScaledUpper = false;
    for (const Row &R : Rows) {
      Lower += R.Coefficients[Column] > 0;
      Upper += R.Coefficients[Column] < 0;
      ScaledLower |= R.Coefficients[Column] > 1;
      ScaledUpper |= R.Coefficients[Column] < -1;
    }
    std::pair Price(ScaledLower && ScaledUpper, Lower * Upper - Lower - Upper);
    if (Lower + Upper && (!Best || Price < BestPrice))
      Best = Column, BestPrice = Price;
  }
  return Best;
}

void Matrix::eliminateColumn(unsigned Column) {
  std::vector<Row> Lower, Upper;
  for (Row &R : std::exchange(Rows, {})) {
    int64_t Coefficient = R.Coefficients[Column];
    (Coefficient > 0 ? Lower : Coefficient < 0 ? Upper : Rows).push_back(std::move(R));
  }
  for (const Row &Below : Lower)
    for (const Row &Above : Upper)
      addCombination(Below, Above, Column);
  removeParallelRows();
}

void Matrix::eliminate(function_ref<bool(Var)> Drop) {
  SmallVector<unsigned, 16> Doomed;
  for (auto [Column, Factors] : enumerate(Columns))
    if (any_of(Factors, [&](Var V) { return V && Drop(V); }))
      Doomed.push_back(Column);
  while (!Contradictory) {
    std::optional<unsigned> Column = cheapestColumn(Doomed);
    if (!Column)
      break;
    eliminateColumn(*Column);
  }
}

Constraints Matrix::constraints() const {
  if (Contradictory)
    return {Poly(-1)};
  Constraints System;
  for (const Row &R : Rows) {
    Poly Sum = R.Constant;
    for (auto [Factors, Coefficient] : zip(Columns, R.Coefficients))
      Sum = std::move(Sum) + Poly({Factors, Coefficient});
    System.push_back(Sum);
  }
  return System;
}

} // namespace

Constraints eliminate(const Constraints &System, function_ref<bool(Var)> Drop) {
  Matrix Dense(System);
  Dense.eliminate(Drop);
  return Dense.constraints();
}

Constraints eliminate(const Constraints &System, Var Drop) {
  return eliminate(System, [Drop](Var V) { return V == Drop; });
}

bool eliminatesExactly(const Constraints &System, Var V) {
  return System.size() * System.size() <= MaxRows * 2 && all_of(System, [V](const Poly &P) {
           return P.degree() <= 1 && std::abs(P.coefficient(V)) <= 1;
         });
}

bool maybeSatisfiable(const Constraints &System) {
  return eliminate(System, [](Var) { return true; }).empty();
}

} // namespace sysu::nest
