// The functions of libc that small programs call, on the interpreter's checked memory.

#include "tac/Machine.h"

#include "llvm/ADT/StringExtras.h"

#include <cstdio>
#include <cstdlib>

using namespace llvm;

namespace sysu::tac {
namespace {

/// Prints a format one conversion at a time, each through the real printf.
class Formatter {
public:
  explicit Formatter(const HostCall &Call) : Call(Call) {}

  uint64_t print() {
    std::optional<StringRef> Format = Call.text(Call.integer(0));
    for (Rest = Format.value_or(""); !Rest.empty();) {
      StringRef Plain = Rest.take_until([](char C) { return C == '%'; });
      Count += std::fwrite(Plain.data(), 1, Plain.size(), stdout);
      Rest = Rest.drop_front(Plain.size());
      if (Rest.consume_front("%") && !printConversion())
        break;
    }
    return Count;
  }

private:
  StringRef takeAny(StringRef Characters) {
    StringRef Taken = Rest.take_while([&](char C) { return Characters.contains(C); });
    Rest = Rest.drop_front(Taken.size());
    return Taken;
  }

  int takeNumber() {
    int Number = 0;
    if (Rest.consume_front("*"))
      return Call.integer(Next++);
    takeAny("0123456789").getAsInteger(10, Number);
    return Number;
  }

  bool printConversion() {
    std::string Spec = "%" + takeAny("-+ #0").str() + "*.*";
    int Width = takeNumber(), Precision = Rest.consume_front(".") ? takeNumber() : -1;
    StringRef Length = takeAny("hlLjzt");
    char Kind = Rest.empty() ? '?' : Rest.front();
    Rest = Rest.substr(1);
    auto Print = [&](const Twine &Suffix, auto Value) {
      Count += std::printf((Spec + Suffix).str().c_str(), Width, Precision, Value);
      return true;
    };

    if (Kind == '%')
      return Print("c", '%');
    if (StringRef("diouxXc").contains(Kind) && (Length.empty() || Length[0] == 'h'))
      return Print(Length.take_front(2) + Twine(Kind), int(Call.integer(Next++)));
    if (StringRef("diouxX").contains(Kind))
      return Print("ll" + Twine(Kind), static_cast<long long>(Call.integer(Next++)));
    if (StringRef("aefgAEFG").contains(Kind))
      return Length == "L" ? Print("L" + Twine(Kind), Call.real(Next++))
                           : Print(Twine(Kind), double(Call.real(Next++)));
    if (Kind == 'p')
      return Print("p", reinterpret_cast<void *>(Call.integer(Next++)));
    if (Kind == 's' && Length.empty()) {
      std::optional<StringRef> Text = Call.text(Call.integer(Next++), size_t(Precision));
      return Text && Print("s", Text->str().c_str());
    }
    return Call.M.fault(Call.M.Calling,
                        "the interpreter cannot print '%" + Length + Twine(Kind) + "'");
  }

  const HostCall &Call;
  StringRef Rest;
  size_t Next = 1;
  int Count = 0;
};

uint64_t allocateZeroed(Machine &M, uint64_t Size) {
  // An offset must reach all of a block.
  char *Bytes = Size >> 38 ? nullptr : static_cast<char *>(std::calloc(1, Size));
  return Bytes ? M.Objects.add({Bytes, Size, Size, nullptr, Memory::Object::Heap}) : 0;
}

/// The block that starts at the call's first argument; null after a fault, or for a null pointer.
const Memory::Object *blockOf(const HostCall &Call) {
  Pointer Start = Call.integer(0);
  const Memory::Object *Block = Call.M.Objects.objectOf(Start);
  if (Block && Block->Is == Memory::Object::Heap && Memory::offsetOf(Start) == 0)
    return Block;
  if (Start)
    Call.M.fault(Call.M.Calling,
                 "this pointer is not one that malloc gave, or it is freed already");
  return nullptr;
}

uint64_t release(const HostCall &Call) {
  if (const Memory::Object *Block = blockOf(Call)) {
    std::free(Block->Bytes);
    Call.M.Objects.remove(Call.integer(0));
  }
  return 0;
}

uint64_t reallocate(const HostCall &Call) {
  Pointer New = allocateZeroed(Call.M, Call.integer(1));
  if (const Memory::Object *Old = New ? blockOf(Call) : nullptr) {
    std::memcpy(Call.M.Objects.objectOf(New)->Bytes, Old->Bytes,
                std::min<uint64_t>(Old->Size, Call.integer(1)));
    release(Call);
  }
  return New;
}

StringRef textAt(const HostCall &Call, size_t Index) {
  return Call.text(Call.integer(Index)).value_or("");
}

uint64_t compareMemory(const HostCall &Call) {
  const char *Left = Call.read(Call.integer(0), Call.integer(2));
  const char *Right = Call.read(Call.integer(1), Call.integer(2));
  return Left && Right ? std::memcmp(Left, Right, Call.integer(2)) : 0;
}

uint64_t copyText(const HostCall &Call) {
  std::optional<StringRef> Text = Call.text(Call.integer(1));
  if (char *To = Text ? Call.write(Call.integer(0), Text->size() + 1) : nullptr)
    std::memmove(To, Text->data(), Text->size() + 1);
  return Call.integer(0);
}

uint64_t putLine(const HostCall &Call) {
  std::optional<StringRef> Text = Call.text(Call.integer(0));
  return Text ? std::puts(Text->data()) : 0;
}

uint64_t exitProgram(const HostCall &Call) {
  Call.M.exit(Call.integer(0));
  return 0;
}

uint64_t abortProgram(const HostCall &Call) {
  Call.M.fault(Call.M.Calling, "the program called abort");
  return 0;
}

uint64_t failAssertion(const HostCall &Call) {
  Call.M.fault(Call.M.Calling, "assertion failed: " + textAt(Call, 0));
  return 0;
}

} // namespace

Library basicLibrary(const Program &For) {
  using Call = const HostCall &;
  return {
      {"printf", [](Call C) { return Formatter(C).print(); }},
      {"puts", putLine},
      {"putchar", [](Call C) -> uint64_t { return std::putchar(C.integer(0)); }},
      {"getchar", [](Call) -> uint64_t { return std::getchar(); }},
      {"malloc", [](Call C) { return allocateZeroed(C.M, C.integer(0)); }},
      {"calloc",
       [](Call C) {
         return allocateZeroed(C.M, SaturatingMultiply<uint64_t>(C.integer(0), C.integer(1)));
       }},
      {"realloc", reallocate},
      {"free", release},
      {"exit", exitProgram},
      {"abort", abortProgram},
      {"__assert_fail", failAssertion},
      {"abs", [](Call C) -> uint64_t { return std::abs(C.integer(0)); }},
      {"atoi", [](Call C) -> uint64_t { return std::strtol(textAt(C, 0).data(), nullptr, 10); }},
      {"strlen", [](Call C) -> uint64_t { return textAt(C, 0).size(); }},
      {"strcmp",
       [](Call C) -> uint64_t { return std::strcmp(textAt(C, 0).data(), textAt(C, 1).data()); }},
      {"strcpy", copyText},
      {"memcmp", compareMemory},
      {"memcpy", findBuiltin("memcpy", *For.Origin)},
      {"memmove", findBuiltin("memmove", *For.Origin)},
      {"memset", findBuiltin("memset", *For.Origin)},
  };
}

} // namespace sysu::tac
