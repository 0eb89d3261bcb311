// Habits of Clang's tree that both its writers and its readers must know.

#pragma once

#include "basic/Attributes.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"

#include <cstdint>

namespace sysu::dump {

inline constexpr size_t MostAtomicArguments = 6;

/// For each child, its place among the \p Count arguments as written. The children are the object,
/// the memory order, the first operand, the order on failure, and then the rest.
inline llvm::ArrayRef<uint8_t> atomicChildOrder(size_t Count) {
  static constexpr uint8_t Orders[][MostAtomicArguments] = {
      {}, {0}, {0, 1}, {0, 2, 1}, {0, 3, 1, 2}, {0, 3, 1, 4, 2}, {0, 4, 1, 5, 2, 3}};
  return {Orders[Count], Count};
}

/// Clang's other implicit attributes are what it knows of the C library, and mean nothing to us.
inline bool mayComeFromPragma(AttrKind Kind) {
  using enum AttrKind;
  return llvm::is_contained({Alias, AsmLabel, Visibility, Weak}, Kind);
}

} // namespace sysu::dump
