// What all nodes share: their kinds, and the tag that makes isa<> and dyn_cast<> work on them.

#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Casting.h"

#include <cstdint>

namespace sysu::asg {

using llvm::ArrayRef;
using llvm::cast;
using llvm::dyn_cast;
using llvm::isa;
using llvm::StringRef;

#define TYPE(NAME) struct NAME;
#define DECL(NAME) struct NAME;
#define STMT(NAME) struct NAME;
#include "asg/Nodes.def"
struct Attr;
struct Decl;
struct Expr;
struct Stmt;
struct TagDecl;
struct Type;

enum class TypeKind : uint8_t {
#define TYPE(NAME) NAME,
#include "asg/Nodes.def"
};

enum class DeclKind : uint8_t {
#define DECL(NAME) NAME,
#include "asg/Nodes.def"
};

enum class StmtKind : uint8_t {
#define STMT(NAME) NAME,
#include "asg/Nodes.def"
};

StringRef nameOf(TypeKind Kind);
StringRef nameOf(DeclKind Kind);
StringRef nameOf(StmtKind Kind);

/// The base of the concrete node of kind \p K.
template <auto K, typename Base> struct NodeOf : Base {
  using Head = NodeOf;
  template <typename... Arguments> explicit NodeOf(Arguments... Values) : Base(K, Values...) {}
  static bool classof(const auto *Node) { return Node->Kind == K; }
};

} // namespace sysu::asg
