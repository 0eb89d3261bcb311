// A procedure made ready to run. Each instruction becomes a step, which holds the function that
// performs it on its types, and its operands as offsets; nothing is looked up while it runs.

#pragma once

#include "tac/Code.h"
#include "tac/Interpreter.h"

namespace sysu::tac {

/// Where an operand's bytes are: an offset into the running frame, or into the static area.
class Cell {
public:
  static constexpr uint64_t Limit = 1U << 31;

  Cell() = default;
  static Cell inFrame(uint32_t Offset) { return Cell(Offset << 1); }
  static Cell inStatics(uint32_t Offset) { return Cell(Offset << 1 | 1); }
  bool isStatic() const { return Bits & 1; }
  uint32_t offset() const { return Bits >> 1; }

private:
  explicit Cell(uint32_t Bits) : Bits(Bits) {}
  uint32_t Bits = 0;
};

struct Step {
  /// Returns the next step, or null to stop.
  using Action = const Step *(*)(Machine &, const Step *);

  Action Perform;
  Cell Result, A, B;
  /// The bytes to move, the steps to jump over, or the index of a call site.
  int32_t Count = 0;
  uint64_t Scale = 0;
  const Instruction *Source = nullptr;
};

struct TypedCell {
  Cell At;
  llvm::Type *Ty;
  uint32_t Size;
};

struct Routine;

struct CallSite {
  std::vector<TypedCell> Arguments;
  /// Its size is 0 if there is no result.
  TypedCell Result;
  /// The callee, if it is known before the call.
  const Routine *Target = nullptr;
  HostFunction Host = nullptr;
};

/// The frame holds the source's variables, at the offsets that the symbol tables give; after them
/// come the compiler's own variables and the temporaries, each in at least eight bytes.
struct Routine {
  struct Slot {
    const Variable *Var;
    TypedCell Storage;
  };
  /// A variable whose address is taken, and the cell that holds that address.
  struct Addressed {
    Slot Of;
    Cell Address;
  };

  const llvm::Function *Origin;
  /// Null if the function is defined elsewhere; Host stands in for it, if there is one.
  const Procedure *Source = nullptr;
  HostFunction Host = nullptr;

  std::vector<Slot> Declared;
  std::vector<TypedCell> Parameters;
  std::vector<Addressed> Objects;
  uint64_t SourceFrameSize = 0, FrameSize = 0;
  /// Whether every parameter is simply a copy of its argument.
  bool HasPlainParameters = true;

  std::vector<Step> Steps;
  std::vector<CallSite> Sites;
};

/// Lays out the frame of \p R and fills in its steps.
void prepare(Routine &R, Machine &M);

// The actions (Actions.cpp). Common types have their own; LLVM's constant folder does the rest.

Step::Action copyAction(uint64_t Size);
Step::Action binaryAction(unsigned Opcode, llvm::Type *Ty);
/// Sets all eight bytes of its result.
Step::Action compareAction(unsigned Relation, llvm::Type *Ty);
/// Null if there is none for \p Ty: compare first, then.
Step::Action branchAction(unsigned Relation, llvm::Type *Ty, bool Sense);
Step::Action convertAction(unsigned Opcode, llvm::Type *From, llvm::Type *To);
/// Sign-extends an integer of any width to an index of 64 bits.
Step::Action widenAction(llvm::Type *From);
/// \p Code is Load, Store or Locate. The index has 32 bits if \p IsNarrow, else 64.
Step::Action memoryAction(Op Code, uint64_t Size, bool IsNarrow);
const Step *jumpAction(Machine &M, const Step *S);

/// Performs the step's instruction, of any type, with LLVM's constant folder (Folding.cpp).
const Step *foldAction(Machine &M, const Step *S);

/// The function that performs the built-in \p Name, or null if folding must (Builtins.cpp).
HostFunction findBuiltin(llvm::StringRef Name, const llvm::Module &For);

} // namespace sysu::tac
