// Runs three-address code, checking every division and every access to memory.

#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"

#include <cstdint>
#include <optional>
#include <string>

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace sysu::tac {

class Machine;
struct CallSite;
struct Program;

/// A call from the program to a function of the interpreter's own. After a fault, which is what
/// a null or empty answer means, the function should return at once.
class HostCall {
public:
  HostCall(Machine &M, const CallSite &Site) : M(M), Site(Site) {}

  size_t size() const;
  /// An integer or a pointer; 0 past the last argument.
  int64_t integer(size_t Index) const;
  long double real(size_t Index) const;

  /// \p Size bytes at the program's \p Pointer.
  const char *read(uint64_t Pointer, uint64_t Size) const;
  char *write(uint64_t Pointer, uint64_t Size) const;
  /// Up to the first zero byte, but at most \p Limit bytes.
  std::optional<llvm::StringRef> text(uint64_t Pointer, size_t Limit = SIZE_MAX) const;

  Machine &M;
  const CallSite &Site;
};

/// Returns the bits of the result.
using HostFunction = uint64_t (*)(const HostCall &);
using Library = llvm::StringMap<HostFunction>;

/// The part of libc that needs no operating system, and printf and its kin on the standard streams.
Library basicLibrary(const Program &For);

struct RunOptions {
  /// The program's name, and then its arguments.
  llvm::ArrayRef<std::string> Arguments;
  /// Shows each call's activation record and the stack.
  bool Trace = false;
};

/// The program's exit code, or nothing after a fault. The trace and the fault go to \p Messages.
std::optional<int> interpret(const Program &Whole, const Library &Host, const RunOptions &Options,
                             llvm::raw_ostream &Messages);

} // namespace sysu::tac
