// GCC's notation for inline assembly, put into LLVM's.

#pragma once

#include "basic/Target.h"
#include "irgen/Values.h"

#include <optional>
#include <string>

namespace sysu::irgen {

/// What one operand's constraint allows, with its alternatives merged.
struct AsmConstraint {
  /// LLVM's codes for each kind of place; empty if that kind is not allowed.
  std::string Registers, Memory, Immediates;
  bool IsWritten = false, IsAlsoRead = false, IsEarlyClobber = false;
  /// The output whose place this input shares.
  std::optional<unsigned> TiedTo;

  /// Nothing if \p Operand's constraint is not one of this architecture's.
  static std::optional<AsmConstraint> parse(const AsmOperand &Operand, const GCCAsmStmt &S,
                                            Arch Machine);
};

/// `%k0` as `${0:k}`, and so on; nothing if an escape is wrong.
std::optional<std::string> translateAsmText(const GCCAsmStmt &S, Arch Machine);

bool isValidClobber(StringRef Name, Arch Machine);

/// `{name}` for a register named in a clobber or an asm label.
std::string registerCode(StringRef Name, Arch Machine);

} // namespace sysu::irgen
