// Proving and assuming constraints on a nest's variables.

#include "Space.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>
#include <map>
#include <numeric>

using namespace llvm;

namespace sysu::nest {

Var Space::add(const Variable &New) {
  Variables.push_back(New);
  return Variables.size();
}

bool Space::usesCounter(const Poly &P) const {
  return P.usesAny([&](Var V) { return (*this)[V].Role == Variable::Counter; });
}

double Space::magnitude(const Poly &P) const {
  double Sum = P.isValid() ? 0 : HUGE_VAL;
  for (const Poly::Term &T : P.terms()) {
    double Product = std::abs(double(T.Coefficient));
    for (Var V : T.Factors)
      Product *= V ? (*this)[V].Magnitude : 1;
    Sum += Product;
  }
  return Sum;
}

bool Space::isSmallAffine(const Poly &P) const { return P.degree() <= 1 && magnitude(P) < 0x1p56; }

void Space::limit(Var V, int64_t Magnitude) {
  (*this)[V].Magnitude = double(Magnitude);
  know(Poly::of(V) + Magnitude);
  know(Magnitude - 1 - Poly::of(V));
}

void Space::expect(const Poly &Constraint) {
  if (!is_contained(Expected, Constraint) && isPlausible(Constraint))
    Expected.push_back(Constraint);
}

bool Space::isPlausible(const Poly &Constraint) {
  return magnitude(Constraint) < 0x1p120 && maybeSatisfiable(Expected + Constraints{Constraint});
}

bool Space::maybeSatisfiable(const Constraints &System) {
  return !spend() || nest::maybeSatisfiable(System + Assumed + Known);
}

bool Space::implies(const Constraints &Domain, const Poly &Constraint) {
  if (Constraint.isConstant() && Constraint.constant() >= 0)
    return true;
  return is_contained(Domain, Constraint) ||
         !maybeSatisfiable(Domain + Constraints{negate(Constraint)});
}

/// Projects the domain on the value of \p Linear, a sum of multiples of counters.
std::vector<Poly> Space::linearLowerBounds(const Constraints &Domain, const Poly &Linear) const {
  int64_t Factor = 0;
  for (const Poly::Term &T : Linear.terms())
    Factor = std::gcd(Factor, T.Coefficient);
  Var Value = lastVariable() + 1;
  Constraints System = Domain + Constraints{Poly::of(Value) - Linear.divide(Factor).first};
  auto IsCounter = [&](Var V) { return V != Value && (*this)[V].Role == Variable::Counter; };
  std::vector<Poly> Bounds;
  for (const Poly &Row : eliminate(System, IsCounter))
    if (Row.coefficient(Value) == 1)
      Bounds.push_back((Poly::of(Value) - Row) * Factor);
  return Bounds;
}

std::vector<Poly> Space::lowerBounds(const Constraints &Domain, const Poly &P) const {
  // P is a sum of strides times linear forms in the counters. Strides are never negative.
  std::map<Poly, Poly> LinearForms;
  Poly Rest = P;
  for (const Poly::Term &T : P.terms())
    for (Var V : T.Factors)
      if (V && (*this)[V].Role == Variable::Counter) {
        Poly &Form = LinearForms[Poly({T.Factors, 1}).stride(V)];
        Form = Form + Poly::of(V) * T.Coefficient;
        Rest = Rest - Poly(T);
      }
  constexpr size_t MaxBounds = 6;
  std::vector<Poly> Bounds{Rest};
  for (const auto &[Stride, Form] : LinearForms) {
    std::vector<Poly> Sums;
    for (const Poly &Least : linearLowerBounds(Domain, Form))
      for (const Poly &Bound : Bounds)
        if (Sums.size() < MaxBounds)
          Sums.push_back(Bound + Stride * Least);
    Bounds = std::move(Sums);
  }
  erase_if(Bounds, [&](const Poly &Bound) { return magnitude(Bound) >= 0x1p120; });
  return Bounds;
}

std::optional<Alternatives> Space::conditionFor(const Constraints &Domain, const Poly &Constraint) {
  if (implies(Domain, Constraint))
    return std::nullopt;
  Alternatives Bounds = lowerBounds(Domain, Constraint);
  erase_if(Bounds, [&](const Poly &Bound) { return !isPlausible(Bound); });
  return Bounds;
}

bool Space::require(const Constraints &Domain, const Poly &Constraint) {
  std::optional<Alternatives> Condition = conditionFor(Domain, Constraint);
  if (Condition && !Condition->empty())
    assume(*Condition);
  return !Condition || !Condition->empty();
}

void Space::assume(const Alternatives &Condition) {
  if (Condition.size() > 1) {
    if (!is_contained(AssumedChoices, Condition))
      AssumedChoices.push_back(Condition);
    return;
  }
  const Poly &New = Condition.front();
  for (Poly &Old : Assumed)
    if (Poly Slack = Old - New; Slack.isConstant()) {
      Old = Slack.constant() > 0 ? New : Old;
      return;
    }
  Assumed.push_back(New);
}

std::vector<Alternatives> Space::assumptions() const {
  Constraints Kept = Assumed;
  auto Follows = [&](const Poly &P) {
    return !nest::maybeSatisfiable(Kept + Known + Constraints{negate(P)});
  };
  for (size_t Index = Kept.size(); Index--;) {
    Poly Candidate = Kept[Index];
    Kept.erase(Kept.begin() + Index);
    if (!Follows(Candidate))
      Kept.push_back(Candidate);
  }
  std::vector<Alternatives> Conditions;
  for (const Poly &P : Kept)
    Conditions.push_back({P});
  for (const Alternatives &Choice : AssumedChoices)
    if (none_of(Choice, Follows))
      Conditions.push_back(Choice);
  return Conditions;
}

} // namespace sysu::nest
