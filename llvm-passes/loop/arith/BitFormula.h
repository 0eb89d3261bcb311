// Finds a short formula for a word that is known bit by bit.

#pragma once

#include "loop/arith/Diagrams.h"

#include "llvm/IR/IRBuilder.h"

#include <functional>

namespace sysu {

/// The two inputs of a formula, of one width. Their variables alternate, lowest bit first.
struct BitInputs {
  /// All but the \p FreeBits lowest bits are zero.
  BitInputs(Diagrams &D, unsigned Width, unsigned FreeBits);

  Diagrams::Word X, Y;
};

/// Emits the formula for the given X and Y.
using BitFormula = std::function<llvm::Value *(llvm::Value *, llvm::Value *, llvm::IRBuilder<> &)>;

/// A formula proved equal to \p Target wherever \p Domain holds, or none. It is a bitwise
/// operation, perhaps reversed, shifted and masked; or a count of one bits, or of leading or
/// trailing zeros.
BitFormula findBitFormula(const Diagrams::Word &Target, const BitInputs &Inputs,
                          Diagrams::Bit Domain, Diagrams &D);

} // namespace sysu
