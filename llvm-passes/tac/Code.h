// Three-address code: the one model behind every notation and the interpreter.
//
// It is derived from LLVM IR, whose types, constants and operators it shares, and is valid while
// the module is unchanged. Where IR loads and stores a variable, the code just names it:
//
//   %0 = load i32, ptr %a
//   %1 = add i32 %0, 1          t1 = a + 1
//   store i32 %1, ptr %c        c = t1

#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Alignment.h"

#include <deque>
#include <string>
#include <vector>

namespace llvm {
class Constant;
class DILocation;
class DIVariable;
class Function;
class Instruction;
class Module;
class Type;
class Value;
} // namespace llvm

namespace sysu::tac {

struct Variable {
  enum Kind : uint8_t { Global, Parameter, Local, Temporary };

  Kind Storage;
  /// Different from every other name that its function can see.
  std::string Name;
  llvm::Type *Ty;
  llvm::Align Alignment;
  /// The global, argument, alloca or instruction that it stands for, if any.
  const llvm::Value *Origin = nullptr;
  /// Null unless the source declares it.
  const llvm::DIVariable *Debug = nullptr;
  /// A call, or a store through a pointer, may change it.
  bool Escapes = false;

  bool isInSource() const;
};

struct Operand {
  enum Kind : uint8_t {
    None,
    Value,    ///< What Var holds.
    Address,  ///< Where Var is.
    Constant, ///< Literal; functions are constants too.
    Label,    ///< Number indexes Procedure::Labels.
    Field,    ///< The member called Name, Number bytes into its record.
    Builtin   ///< The callee Name, which stands for an operation that has no notation of its own.
  };

  static Operand valueOf(Variable &V) { return {Value, &V}; }
  static Operand addressOf(Variable &V) { return {Address, &V}; }
  static Operand constant(llvm::Constant *C) { return {Constant, nullptr, C}; }
  static Operand label(int64_t Index) { return {Label, nullptr, nullptr, Index}; }
  static Operand field(llvm::StringRef Name, int64_t Offset) {
    return {Field, nullptr, nullptr, Offset, Name};
  }
  static Operand builtin(llvm::StringRef Name) { return {Builtin, nullptr, nullptr, 0, Name}; }

  explicit operator bool() const { return Is != None; }
  bool isTemporary() const { return Is == Value && Var->Storage == Variable::Temporary; }
  /// Of a value, an address or a constant.
  llvm::Type *type() const;

  Kind Is = None;
  Variable *Var = nullptr;
  llvm::Constant *Literal = nullptr;
  int64_t Number = 0;
  llvm::StringRef Name;
};

/// Below, R is an instruction's Result. A selector B is an index, a field or nothing; so `A[B]`
/// also stands for `A.B` and `*A`. An index counts the innermost elements of an array.
enum class Op : uint8_t {
  Copy,    ///< R = A
  Unary,   ///< R = op A
  Binary,  ///< R = A op B; an operand narrower than R is an index, and is sign-extended
  Compare, ///< R = A relation B
  Convert, ///< R = (type) A
  Load,    ///< R = A[B]
  Store,   ///< R[B] = A
  Locate,  ///< R = &A[B]
  Label,   ///< R:
  Goto,    ///< goto R
  If,      ///< if A relation B goto R; without B, if A goto R
  IfFalse, ///< likewise, the other way round
  Param,   ///< param A; a call's come right before it
  Call,    ///< R = call A, B; B counts the params, and R may be missing
  Return,  ///< return A; A may be missing
  Unreachable
};

struct Instruction {
  Op Code;
  Operand Result, A, B;
  /// LLVM's opcode or predicate, for the kinds that have an operator or a relation.
  unsigned Operator = 0;
  /// The bytes that an index counts in.
  uint64_t Scale = 1;
  const llvm::Instruction *Origin = nullptr;

  bool isJump() const { return Code == Op::Goto || Code == Op::If || Code == Op::IfFalse; }
  bool fallsThrough() const {
    return Code != Op::Goto && Code != Op::Return && Code != Op::Unreachable;
  }
  /// The variable that it assigns, or null.
  Variable *assigned() const {
    return Code != Op::Store && Result.Is == Operand::Value ? Result.Var : nullptr;
  }
  /// What it reads, from left to right. A call reads its params and, if it is a pointer, A.
  llvm::SmallVector<const Operand *, 3> inputs() const;
  /// Null if the IR does not say.
  const llvm::DILocation *location() const;
};

struct Procedure {
  const llvm::Function *Origin;
  /// One for each argument of the IR.
  std::vector<Variable *> Parameters;
  /// The parameters and locals: those that the source declares, in its order, and then the rest.
  std::vector<Variable *> Declared;
  std::vector<std::string> Labels;
  std::vector<Instruction> Body;
};

struct Program {
  const llvm::Module *Origin;
  std::vector<Variable *> Globals;
  std::vector<Procedure> Procedures;

  /// What the rest points into.
  std::deque<Variable> Variables;
  llvm::StringSet<> Words;
};

Program translate(const llvm::Module &M);
/// Only \p F, and the globals that it names.
Program translate(const llvm::Function &F);

struct Block {
  /// Without the labels that lead to it.
  llvm::ArrayRef<Instruction> Body;
  llvm::SmallVector<int64_t, 1> Labels;
};

/// The basic blocks, in order: each starts at a label or after a jump.
std::vector<Block> splitIntoBlocks(const Procedure &P);

} // namespace sysu::tac
