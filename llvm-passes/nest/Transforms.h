// The transformations of a nest's tree. Each checks its own legality and knows nothing of cost.
// `Outer` is always the bounds of the loops around the code.

#pragma once

#include "Recurrence.h"

namespace sysu::nest {

// Simplify.cpp

/// Folds the tests and bounds that the enclosing loops decide, removes loops that never run, and
/// passes values from one access to the next without going through memory.
void simplify(Nest &N, const Constraints &Outer, Block &Code);
/// Removes the loads and carried values that neither \p Code nor \p Live needs.
void removeDead(Block &Code, VarSet Live);

// Registers.cpp

/// Keeps in a carried value each place that \p L accesses in every iteration. Returns the loop
/// between the loads and stores that remain.
Block promote(Nest &N, const Constraints &Outer, For L);
/// Does that for every loop inside \p L.
void promoteInside(Nest &N, const Constraints &Outer, For &L);
/// Has the innermost loop \p L carry what one iteration stores and the next loads. Returns the loop
/// after the loads of the first values.
std::optional<Block> carryStores(Nest &N, const Constraints &Outer, const For &L);
/// The reverse of promotion, and scalar expansion: an inner loop's accumulator lives in the place
/// to which its result is bound.
void expandAccumulators(Nest &N, const Constraints &Outer, For &L);
/// Lets loads in the innermost loop \p L happen whatever the data, where the array is known to be
/// there. Returns whether there were any.
bool speculateLoads(Nest &N, const Constraints &Outer, For &L);

// Reorder.cpp

/// \p Root and the loops that are each the whole body of the one before.
llvm::SmallVector<const For *, 4> bandOf(const For &Root);
/// Whether some dependence carried by the band's loop at \p Level runs against the one at \p Inner.
bool runsBackwards(Nest &N, const Constraints &Outer, const For &Root, unsigned Level,
                   unsigned Inner);
/// Whether a loop over \p Counter can be made of \p Bounds.
bool areBounds(const Nest &N, const Constraints &Bounds, Var Counter);
/// Returns loops, one in another, that visit \p Domain in the order \p Counters, around \p Body.
std::optional<For> scan(Nest &N, Constraints Domain, llvm::ArrayRef<Var> Counters, const For &Body);
/// Makes the band's loop at \p Level its outermost.
std::optional<For> interchange(Nest &N, const Constraints &Outer, const For &Root, unsigned Level);
/// Divides the body among as many loops as it can; an outer loop's only next to its inner loops.
Block distribute(Nest &N, const Constraints &Outer, const For &L);
/// Joins neighbouring loops in \p Parent's body that have the same bounds and share an array.
bool fuseChildren(Nest &N, const Constraints &Outer, For &Parent);
/// Replaces each loop of \p Code with two: where \p Boundary holds, and where it does not.
Block splitRange(Nest &N, const Constraints &Outer, const Block &Code, const Poly &Boundary);
/// The places in \p L's range where a test changes, or a store passes a place that stays still.
Constraints boundariesOf(Nest &N, const Constraints &Outer, const For &L);

// Lockstep.cpp

/// Runs \p Lanes iterations of \p L, with any loops inside, in the lanes of vectors.
bool vectorise(Nest &N, const Constraints &Outer, For &L, unsigned Lanes);
/// Unroll-and-jam: runs \p Copies iterations of \p L together, sharing the loops inside.
/// In those, each copy is \p Lag iterations behind the one before, as in a wavefront.
bool jam(Nest &N, const Constraints &Outer, For &L, unsigned Copies, unsigned Lag = 0);
/// Whether the dependences in \p L let \p Lanes iterations share each statement.
bool allowsLanes(Nest &N, const Constraints &Outer, const For &L, unsigned Lanes,
                 std::vector<Alternatives> &Assumes);

// Tile.cpp

/// The size of the part of a product's result that stays in registers, and of a tile's third side.
struct TileShape {
  unsigned Rows, Lanes, Depth;
};
/// Tiles three loops, one of which accumulates, for the cache and for the registers.
std::optional<For> tileProduct(Nest &N, const Constraints &Outer, const For &Root, TileShape Shape);
/// Divides \p L, whose inner reduction grows with it, into strips. Each strip is two loops: the
/// part of the reduction that its iterations have in common, and then the rest.
std::optional<For> tileTriangle(Nest &N, const Constraints &Outer, const For &L, unsigned Width);

} // namespace sysu::nest
