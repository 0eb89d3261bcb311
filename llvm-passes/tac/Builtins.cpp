// The calls that the interpreter itself answers: what a host function may ask of its call, and the
// built-ins that touch memory or the stack.

#include "tac/Machine.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace sysu::tac {

size_t HostCall::size() const { return Site.Arguments.size(); }

int64_t HostCall::integer(size_t Index) const {
  if (Index >= size() || Site.Arguments[Index].Size == 0)
    return 0;
  const TypedCell &Argument = Site.Arguments[Index];
  unsigned Bytes = std::min(Argument.Size, 8U);
  uint64_t Bits = 0;
  std::memcpy(&Bits, M.bytes(Argument.At), Bytes);
  return SignExtend64(Bits, Bytes * 8);
}

long double HostCall::real(size_t Index) const {
  if (Index >= size())
    return 0;
  const TypedCell &Argument = Site.Arguments[Index];
  if (Argument.Ty->isFloatTy())
    return M.get<float>(Argument.At);
  if (Argument.Ty->isDoubleTy())
    return M.get<double>(Argument.At);
  long double Value = 0;
  std::memcpy(&Value, M.bytes(Argument.At), std::min<size_t>(Argument.Size, sizeof Value));
  return Value;
}

namespace {

template <bool ForWriting> char *reachOrFault(Machine &M, Pointer At, uint64_t Size) {
  // Any pointer will do for no bytes.
  char *Bytes = Size ? M.Objects.reach<ForWriting>(At, 0, Size) : M.frame().Base;
  if (!Bytes)
    M.fault(M.Calling, M.Objects.explain(At, 0, Size, ForWriting));
  return Bytes;
}

uint64_t copyMemory(const HostCall &Call) {
  const char *From = Call.read(Call.integer(1), Call.integer(2));
  if (char *To = From ? Call.write(Call.integer(0), Call.integer(2)) : nullptr)
    std::memmove(To, From, Call.integer(2));
  return Call.integer(0);
}

uint64_t fillMemory(const HostCall &Call) {
  if (char *To = Call.write(Call.integer(0), Call.integer(2)))
    std::memset(To, Call.integer(1), Call.integer(2));
  return Call.integer(0);
}

uint64_t allocate(const HostCall &Call) {
  return Call.M.allocateOnStack(Call.integer(0), Call.M.Calling->Source->assigned());
}

uint64_t restoreStack(const HostCall &Call) {
  Call.M.releaseStack(Call.integer(0));
  return 0;
}

/// x86-64's va_list. With both offsets at their ends, every argument comes from Overflow.
struct ArgumentList {
  uint32_t IntegerOffset = 48, RealOffset = 176;
  Pointer Overflow, Registers = 0;
};

uint64_t startArguments(const HostCall &Call) {
  ArgumentList List{.Overflow = Call.M.frame().Rest};
  if (char *To = Call.write(Call.integer(0), sizeof List))
    std::memcpy(To, &List, sizeof List);
  return 0;
}

uint64_t copyArguments(const HostCall &Call) {
  const char *From = Call.read(Call.integer(1), sizeof(ArgumentList));
  if (char *To = From ? Call.write(Call.integer(0), sizeof(ArgumentList)) : nullptr)
    std::memmove(To, From, sizeof(ArgumentList));
  return 0;
}

uint64_t trap(const HostCall &Call) {
  Call.M.fault(Call.M.Calling, "the program trapped");
  return 0;
}

uint64_t doNothing(const HostCall &) { return 0; }

} // namespace

const char *HostCall::read(uint64_t Pointer, uint64_t Size) const {
  return reachOrFault<false>(M, Pointer, Size);
}

char *HostCall::write(uint64_t Pointer, uint64_t Size) const {
  return reachOrFault<true>(M, Pointer, Size);
}

std::optional<StringRef> HostCall::text(uint64_t Pointer, size_t Limit) const {
  const char *Start = read(Pointer, Limit != 0);
  if (!Start || Limit == 0)
    return Start ? std::optional(StringRef()) : std::nullopt;
  size_t Room = M.Objects.objectOf(Pointer)->Size - Memory::offsetOf(Pointer);
  size_t Length = strnlen(Start, std::min(Room, Limit));
  if (Length < Limit && !read(Pointer + Length, 1))
    return std::nullopt;
  return StringRef(Start, Length);
}

HostFunction findBuiltin(StringRef Name, const Module &For) {
  bool IsX86 = For.getTargetTriple().isX86();
  return StringSwitch<HostFunction>(Name)
      .Cases({"memcpy", "memmove", "memcpy.inline"}, copyMemory)
      .Cases({"memset", "memset.inline"}, fillMemory)
      .Case("alloca", allocate)
      .Case("stacksave", [](const HostCall &Call) { return Call.M.stackMark(); })
      .Case("stackrestore", restoreStack)
      .Case("ptrmask",
            [](const HostCall &Call) -> uint64_t { return Call.integer(0) & Call.integer(1); })
      .Case("va_start", IsX86 ? startArguments : nullptr)
      .Case("va_copy", IsX86 ? copyArguments : nullptr)
      .Cases({"trap", "debugtrap"}, trap)
      .Cases({"va_end", "fence", "prefetch", "outcome"}, doNothing)
      .Default(nullptr);
}

} // namespace sysu::tac
