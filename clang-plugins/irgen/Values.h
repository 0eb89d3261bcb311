// The vocabulary of the lowering: addresses, places and values.
//
// The value of a scalar is an LLVM value: i1 for _Bool, a pair for a complex number. The value of a
// record is the address of memory that holds it, aligned as its type, which must not be written.
// An atomic type has the values of the type inside it.

#pragma once

#include "asg/Context.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/Alignment.h"

#define SYSU_DIAGNOSTICS "irgen/Diagnostics.def"
#include "basic/DeclareDiagnostics.h"

namespace llvm {
class BasicBlock;
class Constant;
class Value;
} // namespace llvm

namespace sysu::irgen {

// Where the two share a name, the plain one is the graph's, but for Value and Address.
using namespace asg;
using llvm::Align;
using llvm::BasicBlock;
using llvm::Constant;
using llvm::dyn_cast_if_present;
using llvm::SmallVector;
using llvm::Value;

struct Address {
  Value *Pointer = nullptr;
  Align Alignment;
};

/// How an object was reached, as far as type-based alias analysis cares.
struct AccessPath {
  /// The outermost structure that holds it, and its offset there.
  const RecordDecl *Outer = nullptr;
  uint64_t Offset = 0;
  /// Through a union or a `may_alias` type.
  bool AliasesAll = false;
};

/// An object to read or write: what an lvalue means.
struct Place {
  /// For a bit-field, that of its storage unit.
  Address At;
  QualType Ty;
  AccessPath Path = {};
  const FieldDecl *BitField = nullptr;
};

struct TypedValue {
  Value *V;
  QualType Ty;
};

inline SmallVector<QualType, 8> typesOf(ArrayRef<TypedValue> Values) {
  return llvm::map_to_vector<8>(Values, [](TypedValue Each) { return Each.Ty; });
}

inline QualType withoutAtomic(QualType T) { return T->isAtomic() ? T->as<AtomicType>()->Value : T; }

/// Whether the values of \p T stay in memory.
inline bool isAggregate(QualType T) { return withoutAtomic(T)->isRecord() || T->isArray(); }

/// The type of a complex number's parts; a real type itself.
inline QualType partOf(QualType T) { return T->isComplex() ? T->as<ComplexType>()->Element : T; }

/// The attribute, whichever declaration of the entity has it.
inline const Attr *findAttr(const Decl &Entity, AttrKind Kind) {
  for (const Decl *D = Entity.First->Latest; D; D = D->Previous)
    if (const Attr *Found = D->Attrs.empty() ? nullptr : D->attr(Kind))
      return Found;
  return nullptr;
}

} // namespace sysu::irgen
