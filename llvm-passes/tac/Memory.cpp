// The table of objects, and the wording of a bad access.

#include "tac/Memory.h"
#include "tac/SourceTypes.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/Support/FormatVariadic.h"

#include <sys/mman.h>

using namespace llvm;

namespace sysu::tac {

Pointer Memory::add(const Object &New) {
  // A number rests for a while, so that a stale pointer is caught rather than reaching its heir.
  constexpr size_t Resting = 1024;
  uint64_t Number = Objects.size();
  if (Retired.size() > Resting) {
    Number = Retired.front();
    Retired.pop_front();
    Objects[Number] = New;
  } else if (Number < numberOf(UINT64_MAX)) {
    Objects.push_back(New);
  } else {
    return 0;
  }
  return Number << OffsetBits | Origin;
}

void Memory::remove(Pointer Start) {
  Objects[numberOf(Start)] = {.Owner = Objects[numberOf(Start)].Owner};
  Retired.push_back(numberOf(Start));
}

std::string Memory::explain(Pointer Base, uint64_t Distance, uint64_t Size, bool ForWriting) const {
  const Object *In = objectOf(Base);
  const char *Verb = ForWriting ? "write" : "read";
  if (!In || numberOf(Base) == 0 || In->Is == Object::Code)
    return formatv("{0} through {1} pointer", Verb, numberOf(Base) == 0 ? "a null" : "an invalid");

  std::string Name = In->Owner                ? "'" + In->Owner->Name + "'"
                     : In->Is == Object::Heap ? "an allocated block"
                                              : "an object";
  if (In->Is == Object::Missing)
    return Name + " is not defined in this file, so the interpreter cannot " + Verb + " it";
  if (In->Is == Object::Gone)
    return formatv("{0} of {1} after the end of its life", Verb, Name);
  if (reach<false>(Base, Distance, Size))
    return "write to " + Name + ", which is constant";

  int64_t Offset = offsetOf(Base) + Distance;
  bool IsElement = In->Owner && !shapeOf(*In->Owner).empty() && Size && In->Size % Size == 0 &&
                   In->Owner->Debug && elementSize(In->Owner->Debug->getType()) == Size;
  if (IsElement)
    return formatv("{0} out of bounds: element {1} of {2}, which has {3}", Verb,
                   Offset / int64_t(Size), Name, In->Size / Size);
  return formatv("{0} out of bounds: {1} bytes at offset {2} of {3}, which has {4}", Verb, Size,
                 Offset, Name, In->Size);
}

Region::Region(size_t Size) : Size(Size) {
  void *Mapped = mmap(nullptr, Size, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  Start = Mapped == MAP_FAILED ? nullptr : static_cast<char *>(Mapped);
}

Region::~Region() {
  if (Start)
    munmap(Start, Size);
}

} // namespace sysu::tac
