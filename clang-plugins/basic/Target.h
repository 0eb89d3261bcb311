// The machines that we compile for. All are little-endian LP64 Linux.

#pragma once

#include "basic/LangOptions.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace llvm {
struct fltSemantics;
} // namespace llvm

namespace sysu {

enum class Arch : uint8_t { X86_64, AArch64, RISCV64 };

class Target {
public:
  static const Target &get(Arch Machine);
  /// The machine that this compiler was built for.
  static const Target &host();
  /// The target that a triple or an architecture's name means, or null.
  static const Target *find(llvm::StringRef Triple);

  Arch arch() const { return Machine; }
  /// As Clang spells it in IR.
  llvm::StringRef triple() const;

  bool isCharSigned(const LangOptions &Lang) const {
    return Lang.SignedChar.value_or(Machine == Arch::X86_64);
  }
  /// wchar_t is `int` if so, else `unsigned int`.
  bool isWCharSigned() const { return Machine != Arch::AArch64; }
  /// x87 extended or IEEE quad; 16 bytes in size and alignment either way.
  const llvm::fltSemantics &longDoubleFormat() const;

  /// Directives that define what Clang predefines with these options, less what we cannot honour.
  std::string predefinedMacros(const LangOptions &Lang) const;
  /// The folders in which Clang looked for this target's system headers when we were built.
  llvm::ArrayRef<llvm::StringLiteral> systemIncludePaths() const;

private:
  constexpr explicit Target(Arch Machine) : Machine(Machine) {}

  Arch Machine;
};

} // namespace sysu
