// Builtin functions by name, for `__has_builtin` and for the tree.

#pragma once

#include "llvm/ADT/StringRef.h"

namespace sysu {

enum class BuiltinID : uint16_t {
  None,
#define BUILTIN(ID, NAME, TYPE) ID,
#include "basic/Builtins.def"
};

struct BuiltinInfo {
  /// The macros of Builtins.def.
  enum Family : uint8_t { Compiler, Library, Sync, Atomic };

  Family Kind;
  const char *Name;
  const char *Signature;

  /// For the Library family: the function that it calls.
  llvm::StringRef libraryName() const { return Name + sizeof("__builtin_") - 1; }
};

const BuiltinInfo &infoOf(BuiltinID ID);
/// Knows the sized names of the `__sync_` functions too.
BuiltinID findBuiltin(llvm::StringRef Name);
/// Counts the builtins that are keywords too.
bool isBuiltinName(llvm::StringRef Name);

} // namespace sysu
