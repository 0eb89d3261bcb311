// The order in which Clang's tree keeps the arguments of an atomic operation.

#pragma once

#include "llvm/ADT/ArrayRef.h"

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

} // namespace sysu::dump
