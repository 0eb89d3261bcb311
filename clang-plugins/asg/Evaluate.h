// Constant evaluation, for array bounds, case labels, static initialisers and folding.

#pragma once

#include "asg/Expr.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/APSInt.h"

#include <optional>
#include <variant>

namespace sysu::asg {

class Context;

/// An address known when linking: a base and a number of bytes. With no base it is that number.
/// An expression of integer type has one when it is a pointer cast to an integer as wide.
struct Address {
  /// A variable of static storage, or a function.
  const ValueDecl *Declaration = nullptr;
  /// Or a StringLiteral, a CompoundLiteralExpr at file scope, or an AddrLabelExpr.
  const Expr *Literal = nullptr;
  int64_t Offset = 0;

  bool hasBase() const { return Declaration || Literal; }
};

/// `&&a - &&b`.
struct LabelDifference {
  const LabelDecl *Left;
  const LabelDecl *Right;
};

template <typename Part> struct Complex {
  Part Real;
  Part Imaginary;
};

/// The value of a scalar.
using Value = std::variant<llvm::APSInt, llvm::APFloat, Address, LabelDifference,
                           Complex<llvm::APSInt>, Complex<llvm::APFloat>>;

/// Folds a scalar prvalue that has no side effects. Like Clang, it folds more than C asks for: it
/// reads `const` variables, their elements and strings, and lets signed arithmetic wrap.
std::optional<Value> evaluate(const Context &Ctx, const Expr &E);
std::optional<llvm::APSInt> evaluateInteger(const Context &Ctx, const Expr &E);
/// Whether the scalar is not zero.
std::optional<bool> evaluateCondition(const Context &Ctx, const Expr &E);

/// The InitListExpr, StringLiteral, ImplicitValueInitExpr, DesignatedInitUpdateExpr or NoInitExpr
/// that gives the array or record \p E its value, found through parentheses, casts, compound
/// literals and `const` variables; or null. A ToUnion cast is returned as it is.
const Expr *findAggregateInitialiser(const Context &Ctx, const Expr &E);

/// The first part of \p Init that is not known before the program runs; null if all of it is.
const Expr *findNonConstant(const Context &Ctx, const Expr &Init);

/// Whether \p E is an integer constant expression by the rules of C; in SysY, by those of SysY.
bool isIntegerConstantExpression(const Context &Ctx, const Expr &E);

/// Whether \p E is a null pointer constant: an integer constant 0, perhaps cast to `void *`.
bool isNullPointerConstant(const Context &Ctx, const Expr &E);

} // namespace sysu::asg
