// The one legality test. A transformation changes the order of some pairs of statement instances.
// It is legal if no such pair touches the same memory, one of them to write it. Each transformation
// describes its pairs by constraints on the two instances' counters, and the solver looks for one.

#pragma once

#include "Nest.h"

namespace sysu::nest {

/// An access within a tree.
struct Site {
  const Access *Statement;
  /// The loops around it, from the tree's root inwards.
  llvm::SmallVector<const For *, 4> Loops;
  /// Its place in the text; and that of the run of accesses, unbroken by loops, that it is in.
  unsigned Position, Run;
  /// Which statement of the root's body it is in.
  unsigned Child;
};

std::vector<Site> sitesOf(const For &Root);

/// Two accesses that may conflict. The source's counters keep their names; the sink's are renamed.
class Conflict {
public:
  Conflict(Nest &N, const Constraints &Outer, const Site &Source, const Site &Sink);

  const Site &Source, &Sink;

  /// The number of loops around both.
  unsigned sharedDepth() const;
  /// \p P in the sink's counters.
  Poly atSink(const Poly &P) const;
  /// The sink's counter less the source's, in the shared loop at \p Level.
  Poly distance(unsigned Level) const;
  /// Both are in the same iteration of the loops at the levels [From, To).
  Constraints sameIteration(unsigned From, unsigned To) const;
  /// The sink is in a later iteration of the loop at \p Level, and in the same of those outside.
  Constraints carriedBy(unsigned Level) const;

  /// Whether they may touch the same byte, in instances that satisfy \p Order.
  bool occurs(const Constraints &Order) const;
  /// What the symbols must satisfy if they do, whatever the loops' bounds.
  Constraints precondition(const Constraints &Order) const;

private:
  Nest &N;
  Constraints Domains, Overlap;
};

/// Whether \p Holds for some ordered pair of accesses to one array in \p Root, one of them a store.
/// \p Outer are the bounds of the loops around \p Root.
bool anyConflict(Nest &N, const Constraints &Outer, const For &Root,
                 llvm::function_ref<bool(const Conflict &)> Holds);

/// Whether two places may overlap within one iteration, with no help from the solver.
bool mayOverlap(const Nest &N, const Expr *First, const Expr *Second);

} // namespace sysu::nest
