// The variables of a nest and what is known of them. What cannot be proved may be assumed: every
// assumption is about symbols alone, and is checked at run time before the new nest is entered.

#pragma once

#include "Constraints.h"

#include <optional>

namespace llvm {
class LoadInst;
class SCEV;
} // namespace llvm

namespace sysu::nest {

struct Variable {
  enum Kind {
    Symbol,    ///< An integer that is fixed while the nest runs.
    Counter,   ///< A loop's counter.
    Temporary, ///< What a load gave, or what a loop carries.
  } Role = Symbol;
  /// A bound on the absolute value of a symbol or a counter.
  double Magnitude = 0;
  /// A symbol is the signed value of Source; or what Load gives before the nest; or the floor of
  /// Dividend / Divisor.
  const llvm::SCEV *Source = nullptr;
  const llvm::LoadInst *Load = nullptr;
  Poly Dividend = 0;
  int64_t Divisor = 1;
  /// Whether Magnitude is itself an assumption.
  bool AssumedSmall = false;
};

class Space {
public:
  Var add(const Variable &New);
  const Variable &operator[](Var V) const { return Variables[V - 1]; }
  Variable &operator[](Var V) { return Variables[V - 1]; }
  Var lastVariable() const { return Variables.size(); }
  bool usesCounter(const Poly &P) const;
  /// A bound on the absolute value of \p P and of each partial sum in it.
  double magnitude(const Poly &P) const;
  /// Whether \p P is affine, and 64-bit arithmetic computes it exactly.
  bool isSmallAffine(const Poly &P) const;

  /// Records a constraint that always holds.
  void know(const Poly &Constraint) { Known.push_back(Constraint); }
  /// Records that -Magnitude <= V < Magnitude.
  void limit(Var V, int64_t Magnitude);
  /// Records a constraint that holds in the runs that are worth making faster.
  void expect(const Poly &Constraint);
  /// Whether a constraint on symbols can hold in such a run.
  bool isPlausible(const Poly &Constraint);

  /// Once the budget for solving is spent, every system may be satisfiable.
  bool isExhausted() const { return !Budget; }
  /// Takes one question from the budget, if any is left.
  bool spend() { return Budget && Budget--; }
  bool maybeSatisfiable(const Constraints &System);
  bool implies(const Constraints &Domain, const Poly &Constraint);

  /// Polynomials in symbols, each of which is at most \p P throughout \p Domain.
  std::vector<Poly> lowerBounds(const Constraints &Domain, const Poly &P) const;

  /// What to assume so that \p Constraint holds throughout \p Domain: nothing if that is proved,
  /// and an empty list of alternatives if no plausible assumption would do.
  std::optional<Alternatives> conditionFor(const Constraints &Domain, const Poly &Constraint);
  /// Proves or assumes \p Constraint throughout \p Domain. Returns false if it can do neither.
  bool require(const Constraints &Domain, const Poly &Constraint);
  void assume(const Alternatives &Condition);

  /// The assumptions, without those that follow from the others.
  std::vector<Alternatives> assumptions() const;

private:
  std::vector<Poly> linearLowerBounds(const Constraints &Domain, const Poly &Linear) const;

  std::vector<Variable> Variables;
  Constraints Known, Assumed, Expected;
  std::vector<Alternatives> AssumedChoices;
  unsigned Budget = 10000;
};

} // namespace sysu::nest
