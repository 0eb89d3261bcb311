// The variables of a program and of one procedure, and their names.

#pragma once

#include "tac/Code.h"

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringMap.h"

#include <array>

namespace llvm {
class AllocaInst;
class Argument;
class DILocalVariable;
class GlobalVariable;
} // namespace llvm

namespace sysu::tac {

/// Hands out each name once: `i`, then `i.2`. Names like t1 and L1 are kept for the translation.
class NameSet {
public:
  explicit NameSet(const NameSet *Outer = nullptr) : Outer(Outer) {}
  std::string claim(llvm::StringRef Wanted);

private:
  const NameSet *Outer;
  llvm::StringMap<unsigned> Claims;
};

class GlobalScope {
public:
  explicit GlobalScope(Program &Whole) : Whole(Whole) {}
  Variable &variableFor(const llvm::GlobalVariable &Global);

  Program &Whole;
  NameSet Names;

private:
  llvm::DenseMap<const llvm::GlobalVariable *, Variable *> Known;
};

class LocalScope {
public:
  /// Fills in the parameters and locals of \p P.
  LocalScope(GlobalScope &Globals, Procedure &P);

  /// The value of an argument, or of an alloca; nothing for any other.
  Operand lookup(const llvm::Value &V) const { return Known.lookup(&V); }
  /// Whether \p I only puts an argument in the variable that is its parameter.
  bool isParameterStore(const llvm::Instruction &I) const { return ParameterStores.contains(&I); }
  /// \p Origin is the value that it will hold, if the IR has one.
  Variable &addTemporary(llvm::Type *Ty, const llvm::Value *Origin);
  /// Names every variable, once the procedure's body is complete.
  void assignNames();

private:
  using Rank = std::array<unsigned, 3>;

  Rank rank(const Variable &V) const;
  void readDebugRecords();
  void addAlloca(const llvm::AllocaInst &Slot);
  void findParameterStores();
  void addArgument(const llvm::Argument &Arg);
  Variable &add(Variable::Kind Storage, llvm::Type *Ty, const llvm::Value *Origin);

  GlobalScope &Globals;
  Procedure &P;
  llvm::DenseMap<const llvm::Value *, Operand> Known;
  /// The source's variable that lives at an address, or whose value a register holds.
  llvm::DenseMap<const llvm::Value *, const llvm::DILocalVariable *> LivesAt, HeldBy;
  llvm::DenseMap<const llvm::DIVariable *, unsigned> Columns;
  llvm::SmallPtrSet<const llvm::Instruction *, 8> ParameterStores;
};

} // namespace sysu::tac
