// The state of a program that is being interpreted.

#pragma once

#include "tac/Memory.h"
#include "tac/Routine.h"

#include "llvm/ADT/Twine.h"

#include <cstring>

namespace llvm {
class DataLayout;
} // namespace llvm

namespace sysu::tac {

/// One activation of a routine.
struct Frame {
  const Routine *Running;
  char *Base;
  /// The caller's step; null in the outermost frame.
  const Step *Call;
  /// Where its objects start among those of the stack.
  uint32_t FirstObject;
  /// The arguments that a variadic function has beyond its parameters.
  Pointer Rest = 0;
};

class Machine {
public:
  Machine(const Program &Whole, const Library &Host, bool Trace, llvm::raw_ostream &Messages);
  std::optional<int> run(llvm::ArrayRef<std::string> Arguments);

  char *bytes(Cell At) const { return Bases[At.isStatic()] + At.offset(); }
  template <typename T> T get(Cell At) const {
    T Value;
    std::memcpy(&Value, bytes(At), sizeof(T));
    return Value;
  }
  template <typename T> void set(Cell At, T Value) { std::memcpy(bytes(At), &Value, sizeof(T)); }

  // Calls (Machine.cpp).

  static const Step *callRoutine(Machine &M, const Step *S);
  static const Step *callHost(Machine &M, const Step *S);
  static const Step *callPointer(Machine &M, const Step *S);
  static const Step *leave(Machine &M, const Step *S);
  const Frame &frame() const { return Frames.back(); }
  const CallSite &siteOf(const Step *S) const { return frame().Running->Sites[S->Count]; }

  /// An object that lasts until the running function returns; 0 after a fault.
  Pointer allocateOnStack(uint64_t Size, const Variable *Owner);
  /// Undoing the allocations since a mark was taken.
  uint64_t stackMark() const { return StackObjects.size(); }
  void releaseStack(uint64_t Mark);

  /// Stop the program. Both return the null step.
  const Step *fault(const Step *At, const llvm::Twine &Message);
  const Step *exit(int Code);
  /// The step whose host function is running.
  const Step *Calling = nullptr;

  // The static area (Statics.cpp).

  /// Holds the value, or the address, of a constant or a global.
  Cell cellFor(const Operand &O);
  Routine &routineFor(const llvm::Function &F) { return *Routines.lookup(&F); }
  uint32_t sizeOf(llvm::Type *Ty) const;
  /// Writes \p C over zeros. Fails if it is an expression that the interpreter cannot evaluate.
  bool encode(const llvm::Constant &C, char *To);
  /// Null for a type that has no constants.
  llvm::Constant *decode(llvm::Type *Ty, const char *From) const;

  const Program &Whole;
  const llvm::DataLayout &Layout;
  Memory Objects;

private:
  void loadProgram(const Library &Host);
  Cell allocateStatic(uint64_t Size);
  std::optional<uint64_t> evaluate(const llvm::Constant &C);
  void runToEnd(const Routine &R, llvm::ArrayRef<uint64_t> Arguments);
  void runListed(llvm::StringRef List, bool Backwards);
  Pointer copyArguments(llvm::ArrayRef<std::string> Arguments);

  bool pushFrame(const Routine &R, const Step *Call);
  const Step *enter(const Routine &R, const Step *Call);
  bool passSpecially(const CallSite &Site, char *CallerBase);
  const Step *invokeHost(HostFunction Function, const Step *S);

  // Trace.cpp
  void traceCall() const;
  void traceReturn(const Step *Return) const;
  void printFault(const Step *At, const llvm::Twine &Message) const;
  std::string describe(llvm::Type *Ty, const char *Bytes) const;

  /// The running frame and the static area, in the order that Cell::isStatic() indexes.
  char *Bases[2] = {};
  Region Stack, Statics;
  char *StackTop;
  uint64_t StaticsUsed = 0;
  std::vector<Frame> Frames;
  std::vector<Pointer> StackObjects;

  std::deque<Routine> RoutineStorage;
  llvm::DenseMap<const llvm::Function *, Routine *> Routines;
  llvm::DenseMap<Pointer, const Routine *> RoutinesByAddress;
  llvm::DenseMap<const llvm::Value *, Pointer> Addresses;
  llvm::DenseMap<const llvm::Value *, Cell> GlobalCells, ConstantCells;

  enum class Status { Running, Exited, Faulted } State = Status::Running;
  int ExitCode = 0;
  bool Trace;
  llvm::raw_ostream &Messages;
};

} // namespace sysu::tac
