// Sparse conditional propagation of constants and integer ranges, after Wegman and Zadeck.

#pragma once

#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/Instructions.h"

#include <deque>

namespace sysu {

/// Assumes that no block runs and no value is ever made, until it sees otherwise. It works within
/// one function, or across the calls of those that it is told to track.
class ConstantSolver {
public:
  /// \p F may be called from anywhere, with anything.
  void addRoot(llvm::Function &F);
  /// \p F is called only directly, by the functions being solved.
  void trackArguments(llvm::Function &F) { ArgumentsTracked.insert(&F); }
  /// The body of \p F is the one that its calls run.
  void trackResult(llvm::Function &F) { ResultTracked.insert(&F); }
  void solve();

  bool isExecutable(const llvm::BasicBlock &BB) const { return Executable.contains(&BB); }
  llvm::Constant *constantOf(llvm::Value *V) const;
  /// The values that the integer \p V may have.
  llvm::ConstantRange rangeOf(llvm::Value *V) const;
  /// Gives \p New, if it was made after solving, what is known of \p Old.
  void inherit(llvm::Value &New, llvm::Value &Old) {
    if (llvm::isa<llvm::Instruction>(New))
      States.try_emplace(&New, stateOf(&Old));
  }
  /// To be called before \p V is erased.
  void forget(llvm::Value *V) { States.erase(V); }

private:
  /// An integer is described by Range; anything else by Only, or by neither if it may vary.
  struct State {
    std::optional<llvm::ConstantRange> Range;
    llvm::Constant *Only = nullptr;
    unsigned Changes = 0;
  };

  static State anything(llvm::Type *Ty);
  static State exactly(llvm::Constant *C);
  std::optional<State> stateOf(llvm::Value *V) const;
  static bool join(std::optional<State> &Into, const State &New);
  void merge(llvm::Value *Into, const std::optional<State> &New);
  void mergeResult(llvm::Function &F, const std::optional<State> &New);

  void markExecutable(llvm::BasicBlock &BB);
  void markEdge(llvm::BasicBlock &From, llvm::BasicBlock &To);
  void visit(llvm::Instruction &I);
  void visitCall(llvm::CallBase &Call);
  void visitTerminator(llvm::Instruction &End);
  std::optional<State> evaluate(llvm::Instruction &I) const;
  std::optional<llvm::ConstantRange> evaluateRange(llvm::Instruction &I) const;

  llvm::DenseMap<llvm::Value *, std::optional<State>> States;
  llvm::DenseMap<llvm::Function *, std::optional<State>> Results;
  llvm::DenseSet<llvm::Function *> ArgumentsTracked, ResultTracked;
  llvm::DenseSet<const llvm::BasicBlock *> Executable, Visited;
  llvm::DenseSet<std::pair<llvm::BasicBlock *, llvm::BasicBlock *>> Feasible;
  std::deque<llvm::BasicBlock *> NewBlocks;
  llvm::SmallVector<llvm::Value *> ChangedValues;
};

} // namespace sysu
