// The dialect being compiled, and the options that change what a program means or sees.

#pragma once

#include <cstdint>
#include <optional>

namespace sysu {

enum class Standard : uint8_t { C89, C99, C11, C17 };

/// When a multiplication and an addition may be fused.
enum class FPContract : uint8_t { Off, On, Fast };

struct LangOptions {
  Standard Std = Standard::C17;
  bool GNU = true; ///< -std=gnu17 rather than -std=c17.
  bool SysY = false;
  /// An undeclared function of the C library has its real type. Off for the dumps, which equal
  /// Clang's under -fno-builtin.
  bool KnowsLibrary = false;

  bool WrapV = false;
  bool StrictAliasing = true;
  bool FastMath = false;
  FPContract Contract = FPContract::On;
  /// -fsigned-char or -funsigned-char. Ask Target::isCharSigned for the outcome.
  std::optional<bool> SignedChar;

  unsigned OptLevel = 0;
  bool OptimizeSize = false;
  bool PIC = true;
  bool PIE = true; ///< With PIC: the code goes into a program, not a shared library.

  bool atLeast(Standard Version) const { return Std >= Version; }
  bool hasTrigraphs() const { return !GNU; }
};

} // namespace sysu
