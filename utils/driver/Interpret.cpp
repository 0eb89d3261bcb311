// The interpreter calls the very runtime that compiled programs do, through these adaptors, which
// check each pointer against its object.

#include "driver/Interpret.h"
#include "driver/Failure.h"
#include "tac/Code.h"
#include "tac/Interpreter.h"

#include "llvm/IR/Module.h"

#include <cstring>
#include <sysu/fcntl.h>
#include <sysu/unistd.h>
#include <sysy/sylib.h>

extern "C" void _sysy_report(); // NOLINT(readability-identifier-naming)

using namespace llvm;

namespace sysu::driver {
namespace {

using Call = const tac::HostCall &;

/// The count is in the input, so the elements are checked as they come.
template <typename T, T Read()> uint64_t readArray(Call C) {
  int Count = getint();
  for (int Index = 0; Index < Count; ++Index) {
    char *Element = C.write(C.integer(0) + Index * sizeof(T), sizeof(T));
    if (!Element)
      break;
    T Value = Read();
    std::memcpy(Element, &Value, sizeof(T));
  }
  return Count;
}

template <typename T, void Write(int, T *)> uint64_t writeArray(Call C) {
  size_t Count = std::max<int>(C.integer(0), 0);
  if (const char *Bytes = C.read(C.integer(1), Count * sizeof(T))) {
    std::vector<T> Elements(Count + 1);
    std::memcpy(Elements.data(), Bytes, Count * sizeof(T));
    Write(C.integer(0), Elements.data());
  }
  return 0;
}

template <void Function(int)> uint64_t passInteger(Call C) {
  Function(C.integer(0));
  return 0;
}

uint64_t writeFloat(Call C) {
  putfloat(C.real(0));
  return 0;
}

tac::Library sysyFunctions(const tac::Library &Libc) {
  return {
      {"getint", [](Call) -> uint64_t { return getint(); }},
      {"getch", [](Call) -> uint64_t { return getch(); }},
      {"getfloat", [](Call) -> uint64_t { return bit_cast<uint32_t>(getfloat()); }},
      {"getarray", readArray<int, _sysy_getint>},
      {"getfarray", readArray<float, _sysy_getfloat>},
      {"putint", passInteger<_sysy_putint>},
      {"putch", passInteger<_sysy_putch>},
      {"putfloat", writeFloat},
      {"putarray", writeArray<int, _sysy_putarray>},
      {"putfarray", writeArray<float, _sysy_putfarray>},
      {"putf", Libc.lookup("printf")},
      {"starttime", passInteger<_sysy_starttime>},
      {"stoptime", passInteger<_sysy_stoptime>},
  };
}

uint64_t openFile(Call C) {
  std::optional<StringRef> Path = C.text(C.integer(0));
  return Path ? sysu_open(Path->data(), C.integer(1), int(C.integer(2))) : -1;
}

uint64_t readFromFile(Call C) {
  char *Buffer = C.write(C.integer(1), C.integer(2));
  return Buffer ? sysu_read(C.integer(0), Buffer, C.integer(2)) : -1;
}

uint64_t writeToFile(Call C) {
  const char *Buffer = C.read(C.integer(1), C.integer(2));
  return Buffer ? sysu_write(C.integer(0), Buffer, C.integer(2)) : -1;
}

/// A command's pointer would be the program's, which means nothing to the kernel: it gets 32 bits.
uint64_t controlFile(Call C) {
  return sysu_fcntl(C.integer(0), C.integer(1), uint64_t(uint32_t(C.integer(2))));
}

tac::Library sysuFunctions(const tac::Library &Libc) {
  tac::Library Functions = {
      {"open", openFile},
      {"read", readFromFile},
      {"write", writeToFile},
      {"fcntl", controlFile},
      {"close", [](Call C) -> uint64_t { return sysu_close(C.integer(0)); }},
      {"lseek64",
       [](Call C) -> uint64_t { return sysu_lseek64(C.integer(0), C.integer(1), C.integer(2)); }},
      {"fork", [](Call) -> uint64_t { return sysu_fork(); }},
      {"getpid", [](Call) -> uint64_t { return sysu_getpid(); }},
      {"getppid", [](Call) -> uint64_t { return sysu_getppid(); }},
  };
  for (StringRef Name : {"getchar", "putchar", "puts", "atoi", "exit", "strlen", "strcmp"})
    Functions[Name] = Libc.lookup(Name);
  return Functions;
}

tac::Library runtimeLibrary(const tac::Library &Libc) {
  tac::Library Runtime;
  for (const auto &Entry : sysyFunctions(Libc)) {
    Runtime[Entry.first()] = Entry.second;
    Runtime[("_sysy_" + Entry.first()).str()] = Entry.second;
  }
  for (const auto &Entry : sysuFunctions(Libc))
    Runtime[("sysu_" + Entry.first()).str()] = Entry.second;
  return Runtime;
}

} // namespace

Expected<int> interpretModule(const Module &M, ArrayRef<std::string> Arguments, bool Trace) {
  tac::Program Whole = tac::translate(M);
  tac::Library Host = tac::basicLibrary(Whole), Runtime = runtimeLibrary(Host);
  for (const auto &Entry : Runtime)
    Host[Entry.first()] = Entry.second;

  std::vector<std::string> Argv = {M.getSourceFileName()};
  append_range(Argv, Arguments);
  std::optional<int> Code = tac::interpret(Whole, Host, {Argv, Trace}, errs());
  if (!Code)
    return reportedFailure();
  if (any_of(M,
             [&](const Function &F) { return F.isDeclaration() && Runtime.contains(F.getName()); }))
    _sysy_report();
  return *Code;
}

} // namespace sysu::driver
