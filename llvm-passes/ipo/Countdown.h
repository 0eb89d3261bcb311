// A loop whose counters serve only to end it, so that iterations are skipped by moving them on.

#pragma once

#include "loop/LoopDriver.h"

#include "llvm/IR/IRBuilder.h"

namespace sysu {

class Countdown {
public:
  /// The body may look at the counters modulo \p Period, a power of two; iterations must then be
  /// skipped in multiples of it. A loop known to be shorter than \p MinTrips is passed over.
  static std::optional<Countdown> find(llvm::Loop &L, LoopContext &Ctx, unsigned Period,
                                       unsigned MinTrips);

  /// The header's phis other than the counters. Their bits can be compared.
  llvm::ArrayRef<llvm::PHINode *> state() const { return State; }

  /// Computes, before the loop, what addPoll needs.
  void expand(LoopContext &Ctx);

  /// Emits the test, and returns how many iterations to skip, at most Left. Done iterations have
  /// run; Left more will, and then the last. It may add blocks.
  using Poll = llvm::function_ref<llvm::Value *(llvm::IRBuilderBase &, llvm::Value *Done,
                                                llvm::Value *Left)>;

  /// Puts \p Test on the back edge, once in \p Interval iterations, a power of two.
  void addPoll(unsigned Interval, Poll Test) const;

private:
  struct Counter {
    llvm::PHINode *Phi;
    llvm::Value *Step = nullptr;
  };

  explicit Countdown(llvm::Loop &L) : L(&L) {}
  bool countersOnlyEndLoop(LoopContext &Ctx, unsigned Period) const;

  llvm::Loop *L;
  llvm::SmallVector<Counter, 2> Counters;
  llvm::SmallVector<llvm::PHINode *, 4> State;
  llvm::Value *BackedgeCount = nullptr;
};

} // namespace sysu
