// The interpreter's memory: objects, and pointers that know which object they came from.

#pragma once

#include "llvm/Support/Compiler.h"

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

namespace sysu::tac {

struct Variable;

/// An object's number in the high bits, and an offset in the low. The offset starts from the middle
/// of its range, so a pointer that strays either way still belongs to its object. Object 0 is null.
using Pointer = uint64_t;

class Memory {
public:
  struct Object {
    enum Kind : uint8_t { Gone, Ordinary, Heap, Code, Missing };

    char *Bytes = nullptr;
    uint64_t Size = 0, WritableSize = 0;
    /// Null if it has no name.
    const Variable *Owner = nullptr;
    Kind Is = Gone;
  };

  /// Returns 0 if there are too many.
  Pointer add(const Object &New);
  void remove(Pointer Start);
  /// The object that \p At points into or near; null if there is none.
  const Object *objectOf(Pointer At) const {
    return numberOf(At) < Objects.size() ? &Objects[numberOf(At)] : nullptr;
  }
  static int64_t offsetOf(Pointer At) { return (At & OffsetMask) - Origin; }

  /// The \p Size bytes that start \p Distance from \p Base; null unless all are in its object.
  template <bool ForWriting> char *reach(Pointer Base, uint64_t Distance, uint64_t Size) const {
    const Object *In = objectOf(Base);
    if (LLVM_UNLIKELY(!In))
      return nullptr;
    uint64_t Offset = offsetOf(Base) + Distance, Limit = ForWriting ? In->WritableSize : In->Size;
    return LLVM_LIKELY(Offset <= Limit && Size <= Limit - Offset) ? In->Bytes + Offset : nullptr;
  }

  /// Why reach() failed.
  std::string explain(Pointer Base, uint64_t Distance, uint64_t Size, bool ForWriting) const;

private:
  static constexpr unsigned OffsetBits = 40;
  static constexpr uint64_t OffsetMask = (1ULL << OffsetBits) - 1, Origin = OffsetMask / 2 + 1;
  static uint64_t numberOf(Pointer At) { return At >> OffsetBits; }

  std::vector<Object> Objects{1};
  /// The numbers of objects that are gone, oldest first.
  std::deque<uint32_t> Retired;
};

/// Address space that costs nothing until it is touched, and reads as zeros.
class Region {
public:
  explicit Region(size_t Size);
  Region(const Region &) = delete;
  ~Region();

  /// Null if the system refused.
  char *begin() const { return Start; }
  size_t size() const { return Size; }

private:
  char *Start;
  size_t Size;
};

} // namespace sysu::tac
