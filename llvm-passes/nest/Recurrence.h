// The kinds of carried value that do not stop a loop's iterations from running side by side.

#pragma once

#include "Nest.h"

namespace sysu::nest {

/// Next = Current op Contribution, where op may be regrouped.
struct Reduction {
  /// An expression whose operation is op.
  const Expr *Model;
  const Expr *Identity;
};

/// Recognises a reduction whose running value nothing else in \p L reads.
std::optional<Reduction> asReduction(Nest &N, const For &L, const Carried &C);

/// Next = Resets ? Start : op(Current + Increment, Start), where op is a minimum or a maximum; or,
/// without op, Next = Resets ? Start : Current + Increment. Two such steps make one of the same
/// form, so a vector of them takes a logarithmic number of operations. Running sums are scans, and
/// so are the rows of an edit distance, and a value that is merely one iteration old.
struct Scan {
  /// An expression whose operation is op, or null.
  const Expr *Model;
  const Expr *Resets, *Increment, *Start;
  /// A start that op is unlikely to choose.
  const Expr *Neutral = nullptr;
};

/// The scan equals \p C only while no sum overflows, so its results must be checked.
std::optional<Scan> asScan(Nest &N, const Carried &C);

/// How many of \p L's statements come before the first that reads a carried value.
size_t statementsBeforeCarried(const For &L);

/// Whether all that \p L carries is a reduction or a scan. If so, puts each scan after those that
/// it reads.
bool orderRecurrences(Nest &N, For &L);

} // namespace sysu::nest
