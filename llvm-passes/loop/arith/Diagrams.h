// Integers as vectors of reduced, ordered binary decision diagrams. Two bits are the same function
// of the inputs exactly when they are the same node.

#pragma once

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"

#include <optional>
#include <tuple>

namespace sysu {

class Diagrams {
public:
  using Bit = unsigned;
  /// The least significant bit is first.
  using Word = llvm::SmallVector<Bit, 32>;
  static constexpr Bit Zero = 0, One = 1;

  /// After \p Budget steps, every result is meaningless and `exhausted` is true.
  explicit Diagrams(unsigned Budget) : Budget(Budget) {}
  bool exhausted() const { return Budget == 0; }

  Bit variable(unsigned Index) { return node(Index, Zero, One); }
  /// The lowest variable on which \p B, which is not constant, depends.
  unsigned firstVariable(Bit B) const { return Nodes[B].Variable; }
  bool evaluate(Bit B, llvm::function_ref<bool(unsigned)> ValueOf) const;

  Bit choose(Bit If, Bit Then, Bit Else);
  Bit invert(Bit B) { return choose(B, Zero, One); }
  Bit both(Bit A, Bit B) { return choose(A, B, Zero); }
  Bit either(Bit A, Bit B) { return choose(A, One, B); }
  Bit differ(Bit A, Bit B) { return choose(A, invert(B), B); }

  static Word constant(const llvm::APInt &Value);
  static std::optional<llvm::APInt> asConstant(const Word &W);
  /// Moves bits up (or down, if \p Amount is negative), filling with \p Fill.
  static Word shift(const Word &W, int Amount, Bit Fill = Zero);

  Word choose(Bit If, const Word &Then, const Word &Else);
  Word add(const Word &A, const Word &B, Bit Carry = Zero);
  Word subtract(const Word &A, const Word &B);
  Word multiply(const Word &A, const Word &B);
  Bit equal(const Word &A, const Word &B);
  Bit less(const Word &A, const Word &B, bool Signed);

private:
  struct Node {
    unsigned Variable;
    Bit IfClear, IfSet;
  };
  using Triple = std::tuple<unsigned, unsigned, unsigned>;

  Bit node(unsigned Variable, Bit IfClear, Bit IfSet);

  llvm::SmallVector<Node> Nodes = {{~0U, Zero, Zero}, {~0U, One, One}};
  llvm::DenseMap<Triple, Bit> Unique, Choices;
  unsigned Budget;
};

} // namespace sysu
