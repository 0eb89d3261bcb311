// Chooses the transformations for a nest.

#pragma once

#include "CostModel.h"

namespace sysu::nest {

struct Plan {
  Block Code;
  double Cycles;
};

/// Tries transformations on copies of the tree, from the outermost loop inwards, and keeps what the
/// cost model likes best.
class Planner {
public:
  Planner(Nest &N, CostModel &Cost) : N(N), Cost(Cost) {}

  /// What \p L costs if it is left to LLVM, which vectorises the easy innermost loops.
  double baselineCycles(For L);
  /// The best version of \p L that uses only the steps \p Allowed, besides promotion and the
  /// vectorising of innermost loops.
  Plan plan(const For &L, const Constraints &Outer, unsigned Allowed);

private:
  void vectoriseLikeLLVM(For &L, const Constraints &Outer);
  Plan priced(Block Code);
  void consider(Plan &Best, Plan Candidate);
  Block tidied(Block Code, const Constraints &Outer);
  Plan planEach(const Block &Code, const Constraints &Outer, unsigned Allowed);
  Plan planBody(For L, const Constraints &Outer, unsigned Allowed);
  bool assumeLong(For &Marked, const For &L, const Constraints &Outer, unsigned Trips);

  Plan planInnermost(const For &L, const Constraints &Outer, unsigned Allowed);
  bool tryInnerLanes(Plan &Best, Block Code, const Constraints &Outer);
  void trySplitting(Plan &Best, const For &L, const Constraints &Outer, unsigned Allowed);
  void tryLanes(Plan &Best, const For &L, const Constraints &Outer);
  void tryJam(Plan &Best, const For &L, const Constraints &Outer, unsigned Allowed);
  void tryTriangle(Plan &Best, const For &L, const Constraints &Outer);
  void tryReordering(Plan &Best, const For &L, const Constraints &Outer, unsigned Allowed);
  Block perfectNests(For L, const Constraints &Outer);
  std::optional<Plan> planProduct(const For &L, const Constraints &Outer);
  Plan planWithoutReordering(const For &L, const Constraints &Outer, unsigned Allowed);
  Plan planBand(const For &L, const Constraints &Outer, unsigned Allowed);

  Nest &N;
  CostModel &Cost;
};

} // namespace sysu::nest
