// What each notation makes of a procedure.

#pragma once

#include "tac/Code.h"

#include <list>
#include <string>

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace sysu::tac {

struct Line {
  std::string Text;
  /// The instruction that it comes from.
  const Instruction *Source;
};

using Listing = std::list<Line>;

Listing listQuads(const Procedure &P);
Listing listTriples(const Procedure &P);
Listing listStackCode(const Procedure &P);

void drawDags(const Program &Whole, llvm::raw_ostream &OS);
void drawControlFlow(const Program &Whole, llvm::raw_ostream &OS);

/// The temporaries that are assigned in one place, each with the number of times that it is read.
llvm::DenseMap<const Variable *, unsigned> singleAssignments(const Procedure &P);

/// \p Text as it must stand between the quotes of a Graphviz label.
std::string escapeForGraphviz(llvm::StringRef Text);

} // namespace sysu::tac
