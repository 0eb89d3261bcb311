// Sorts the memory accesses of a nest into arrays, and finds the arrays' shapes and extents.

#pragma once

#include "Nest.h"

#include "llvm/ADT/SetVector.h"

namespace llvm {
class AAResults;
} // namespace llvm

namespace sysu::nest {

class ArrayTable {
public:
  explicit ArrayTable(Nest &N) : N(N) {}

  /// Notes that \p Access goes through \p Pointer, which is \p Base or, for a row of a `T **`, was
  /// loaded from it. Returns the array's number.
  unsigned add(llvm::Value *Base, bool IsRows, llvm::Value *Pointer,
               const llvm::Instruction &Access);

  /// Notes that \p Place is accessed under \p Guard in the iterations \p Domain.
  void addFootprint(const Expr *Place, const Expr *Guard, const Constraints &Domain, bool IsAffine);

  /// Decides which arrays the run-time check must show apart, and measures those. Returns false
  /// if one cannot be measured.
  bool separate(llvm::AAResults &AA);

  /// Tells \p Rewrite the subscripts of the places in written arrays.
  void findSubscripts(Rewriter &Rewrite);

private:
  struct Footprint {
    const Expr *Place, *Guard;
    Constraints Domain;
    bool IsAffine;
  };
  struct Usage {
    /// Each pointer with the type that it is accessed as.
    llvm::SmallSetVector<std::pair<llvm::Value *, llvm::MDNode *>, 2> Pointers;
    std::vector<Footprint> Footprints;
  };

  bool measure(unsigned Index);
  bool measureEntries(const Footprint &Row, Extent &Entries);
  std::optional<Poly> attainedLowerBound(const Constraints &Domain, const Poly &Value);
  std::vector<std::vector<Poly>> subscriptsOf(llvm::ArrayRef<Footprint> Footprints);

  Nest &N;
  std::vector<Usage> Usages;
};

} // namespace sysu::nest
