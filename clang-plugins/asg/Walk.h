// Walking the tree, and dispatching on a node's kind.

#pragma once

#include "asg/Expr.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/ErrorHandling.h"

namespace sysu::asg {

/// Calls \p Visit with \p S as its own struct. An overload set that lacks a kind does not compile.
template <typename Visitor> decltype(auto) dispatch(const Stmt &S, Visitor &&Visit) {
  switch (S.Kind) {
#define STMT(NAME)                                                                                 \
  case StmtKind::NAME:                                                                             \
    return Visit(static_cast<const NAME &>(S));
#include "asg/Nodes.def"
  }
  llvm_unreachable("unknown statement kind");
}

template <typename Visitor> decltype(auto) dispatch(const Decl &D, Visitor &&Visit) {
  switch (D.Kind) {
#define DECL(NAME)                                                                                 \
  case DeclKind::NAME:                                                                             \
    return Visit(static_cast<const NAME &>(D));
#include "asg/Nodes.def"
  }
  llvm_unreachable("unknown declaration kind");
}

template <typename Visitor> decltype(auto) dispatch(const Type &T, Visitor &&Visit) {
  switch (T.Kind) {
#define TYPE(NAME)                                                                                 \
  case TypeKind::NAME:                                                                             \
    return Visit(static_cast<const NAME &>(T));
#include "asg/Nodes.def"
  }
  llvm_unreachable("unknown type kind");
}

/// Calls \p Visit on each statement and expression directly under \p S, in source order. A
/// declaration gives its initialiser. An OpaqueValueExpr has no children, so each node comes once.
void forEachChild(const Stmt &S, llvm::function_ref<void(Stmt &)> Visit);

/// Whether evaluating \p E may write memory, call a function that does, or read a volatile.
bool hasSideEffects(const Expr &E);

} // namespace sysu::asg
