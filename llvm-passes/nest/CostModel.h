// Estimates the cycles that a tree takes on the function's target. The estimate only has to rank
// the versions of one nest, so it counts one typical iteration of each loop.

#pragma once

#include "Transforms.h"

namespace llvm {
class TargetTransformInfo;
} // namespace llvm

namespace sysu::nest {

class CostModel {
public:
  CostModel(Nest &N, const llvm::TargetTransformInfo &TTI);

  /// Chooses typical values for the symbols in the bounds of the nest as it was written.
  void sampleSymbols(const For &Root);
  /// Makes the middle iteration of \p L the one in which its body is measured. Returns how many
  /// values its counter takes.
  double enter(const For &L);
  double cycles(const Block &Code);
  /// What the run-time check costs.
  double checkCycles();

  /// How many of the widest values that vary in \p L fit a vector register; one if none do.
  unsigned lanesPerRegister(const For &L) const;
  /// Whether a last, partial vector of \p L's iterations is better masked than run one by one.
  bool masksRemainder(const For &L) const;
  TileShape tileShape(const For &L) const;

private:
  /// What the code being measured is inside of: a vector loop, if Lanes is above one.
  struct Vectors {
    Var Counter = 0;
    unsigned Lanes = 1;
    VarSet Varying = {};
    /// The conditions that have been tested outside the innermost loop.
    ExprList Known = {};
    unsigned lanesOf(const Expr *E) const { return E->uses(Varying) ? Lanes : 1; }
  };

  double valueOf(const Poly &P);
  double loopCycles(const For &L, const Vectors &Around);
  double iterationCycles(const For &L, double Trips, Vectors V);
  double registersFor(llvm::Type *Ty, unsigned Lanes) const;
  double operationCycles(const Expr *E, unsigned Lanes) const;
  double accessCycles(const Expr *Place, const Expr *Guard, bool IsStore, const Vectors &V) const;
  double cacheCycles(llvm::ArrayRef<const Expr *> Places, const For &L, double Trips,
                     const Vectors &V);
  double latency(const Expr *From, const Expr *To) const;
  double scanCycles(const For &L) const;
  double recurrenceCycles(const For &L) const;
  bool hasMaskedAccess(llvm::Type *Ty) const;

  Nest &N;
  const llvm::TargetTransformInfo &TTI;
  unsigned RegisterBytes, Registers, LineBytes, CacheBytes;
  /// A typical value of each symbol, and of each counter that has been entered.
  llvm::DenseMap<Var, double> Sample;
};

/// The number of operations that code for \p L has.
unsigned sizeOf(const For &L);

} // namespace sysu::nest
