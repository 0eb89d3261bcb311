// Reads scalar evolution's expressions as polynomials in a nest's counters and symbols.
//
// Sums and products of wrapping integers are congruent to those of mathematical ones, whatever
// their flags say. Only an extension, a comparison or an address needs the value itself, and there
// the polynomial must be shown, or assumed, to fit its type in every iteration.

#pragma once

#include "Nest.h"

#include "llvm/IR/Instructions.h"

namespace llvm {
class Loop;
class ScalarEvolution;
class SCEVAddRecExpr;
class SCEVMinMaxExpr;
} // namespace llvm

namespace sysu::nest {

/// Narrower integers wrap on purpose, as in `i & 1`.
constexpr unsigned MinWidth = 32;

class AffineReader {
public:
  /// Gives a polynomial for a value of the nest that scalar evolution knows nothing of.
  using Oracle = std::function<std::optional<Poly>(llvm::Value *)>;

  AffineReader(Nest &N, llvm::ScalarEvolution &SE, const llvm::Loop &Root, Oracle ReadUnknown)
      : N(N), SE(SE), Root(Root), ReadUnknown(std::move(ReadUnknown)) {}

  /// Returns a symbol for what \p Load would give before the nest, which \p Copies must equal.
  std::optional<Poly> symbolLoadedBy(llvm::LoadInst &Load, llvm::ArrayRef<llvm::Value *> Copies);

  /// If \p V joins paths that all give one value, as after redundancy elimination: that value.
  const llvm::SCEV *commonInput(llvm::Value *V);

  /// Returns a polynomial that is congruent to \p S throughout \p Domain.
  std::optional<Poly> readWrapped(const llvm::SCEV *S, const Constraints &Domain);
  /// Returns a polynomial that equals the signed value of \p S throughout \p Domain.
  std::optional<Poly> readSigned(const llvm::SCEV *S, const Constraints &Domain);
  /// Returns \p Compare as tests of polynomials, or null.
  const Expr *readComparison(const llvm::ICmpInst &Compare, const Constraints &Domain);

  /// Gives \p Model the counter and the two bounds of \p L, which is entered within \p Domain and
  /// goes round again while `Left Predicate Right`. The counter can be read until leaveLoop.
  bool enterLoop(const llvm::Loop &L, llvm::CmpInst::Predicate Predicate, llvm::Value *Left,
                 llvm::Value *Right, const Constraints &Domain, For &Model);
  void leaveLoop(const llvm::Loop &L) { Entered.erase(&L); }

private:
  std::optional<Poly> read(const llvm::SCEV *S);
  std::optional<Poly> readStructure(const llvm::SCEV *S);
  std::optional<Poly> readRecurrence(const llvm::SCEVAddRecExpr &Recurrence);
  std::optional<Poly> readLimit(const llvm::SCEVMinMaxExpr &Max);
  std::optional<Poly> readLagging(const llvm::Value *V);
  std::optional<Poly> readFitting(const llvm::SCEV *S, bool Signed);
  std::optional<Poly> readBound(const llvm::SCEV *S, bool Signed);
  void narrowScaledSymbols(const Poly &Bound);
  Var addSymbol(Variable New, llvm::Type *Ty);
  std::optional<Poly> symbolFor(const llvm::SCEV *S);
  std::optional<Poly> floorOf(const Poly &Dividend, int64_t Divisor);
  bool isLinearInCounters(const Poly &P);
  bool toOffsets(const llvm::SCEV *&Left, const llvm::SCEV *&Right);
  bool settleObligations(const Constraints &Domain);

  Poly firstValueOfCounter(const llvm::Loop &L, const Constraints &Domain);
  std::optional<Poly> readSlack(llvm::CmpInst::Predicate Predicate, llvm::Value *Left,
                                llvm::Value *Right);

  Nest &N;
  llvm::ScalarEvolution &SE;
  const llvm::Loop &Root;
  Oracle ReadUnknown;
  /// The counter of each loop that has been entered, and its first value.
  llvm::DenseMap<const llvm::Loop *, std::pair<Var, Poly>> Entered;
  llvm::DenseMap<const llvm::SCEV *, Var> Symbols;
  llvm::DenseMap<std::pair<llvm::Value *, llvm::Type *>, Var> LoadedSymbols;
  /// What must hold for the polynomials just read to be right.
  Constraints Obligations;
  /// The width of the narrowest integers that are read just now.
  unsigned Narrowest = MinWidth;
};

} // namespace sysu::nest
