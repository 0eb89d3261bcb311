// The evaluator behind Evaluate.h, shared by the files that implement it.

#pragma once

#include "asg/Context.h"
#include "asg/Evaluate.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace sysu::asg {

using llvm::APFloat;
using llvm::APSInt;

class Evaluator {
public:
  using Result = std::optional<Value>;

  explicit Evaluator(const Context &Ctx) : Ctx(Ctx) {}

  // Evaluate.cpp: values, objects and addresses.
  Result value(const Expr &E);
  std::optional<bool> condition(const Expr &E);
  const Expr *aggregate(const Expr &E);
  template <typename T> std::optional<T> valueAs(const Expr &E) {
    Result V = value(E);
    if (T *Wanted = V ? std::get_if<T>(&*V) : nullptr)
      return std::move(*Wanted);
    return std::nullopt;
  }

private:
  std::optional<Address> address(const Expr &E);
  std::optional<Address> advance(std::optional<Address> Start, uint64_t Count,
                                 QualType Element) const;
  Result once(const Expr &E);
  template <typename Conditional> Result choice(const Conditional &E);
  /// \p Real may be null, for zero.
  Result complex(const Expr *Real, const Expr &Imaginary);
  static Result pairOf(const Value &Real, const Value &Imaginary);
  Result read(const Expr &Object);
  const Expr *initialiserOf(const Expr &Object);
  std::optional<std::pair<const Expr *, uint64_t>> element(const ArraySubscriptExpr &E);
  Result offsetOf(const OffsetOfExpr &E);
  Result sizeOrAlignment(const UnaryExprOrTypeTraitExpr &E);
  Value zero(QualType T) const;
  APSInt integer(uint64_t Bits, QualType T) const;
  static std::optional<bool> isTrue(const Value &V);

  // EvaluateOperator.cpp.
  Result unary(const UnaryOperator &E);
  Result binary(const BinaryOperator &E);
  Result combine(const BinaryOperator &E, const Value &Left, const Value &Right) const;
  Result combineAddresses(const BinaryOperator &E, const Value &Left, const Value &Right) const;
  Result conversion(const CastExpr &E);
  Result convert(const Value &V, QualType To) const;

  // EvaluateBuiltin.cpp.
  Result call(const CallExpr &E);
  Result integerBuiltin(const CallExpr &E);
  Result floatingBuiltin(const CallExpr &E);
  std::optional<StringRef> string(const Expr &E);

  const Context &Ctx;
  /// Initialisers read so far. One in progress is empty, which stops `const int a = a;`.
  llvm::DenseMap<const Expr *, Result> Known;
  llvm::DenseSet<const Expr *> Entered;
};

} // namespace sysu::asg
