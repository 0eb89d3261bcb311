// What debug records say of the source's types. Every function takes null for "not known".

#pragma once

#include "tac/Code.h"

#include <optional>
#include <string>

namespace llvm {
class DIType;
} // namespace llvm

namespace sysu::tac {

/// \p T without its typedefs, qualifiers and array dimensions.
const llvm::DIType *elementOf(const llvm::DIType *T);
/// What \p T points to, if it is a pointer.
const llvm::DIType *pointeeOf(const llvm::DIType *T);
/// The size of elementOf(T), or 0.
uint64_t elementSize(const llvm::DIType *T);
/// Whether elementOf(T) is a struct or a union.
bool holdsRecords(const llvm::DIType *T);

struct Member {
  /// "corner.x" or "name[2]".
  std::string Path;
  const llvm::DIType *Ty;
};

/// The member of elementOf(Record) that starts at \p Offset and whose elements have \p Size bytes;
/// any size will do if that is 0. With \p IntoArrays, an array's first element and not the array.
std::optional<Member> findMember(const llvm::DIType *Record, uint64_t Offset, uint64_t Size,
                                 bool IntoArrays);

/// The bounds of \p V, outermost first; none unless it is an array.
llvm::SmallVector<uint64_t, 2> shapeOf(const Variable &V);

/// The name of \p V's type, or of its elements' if it is an array.
std::string elementTypeName(const Variable &V);

/// The name that C would give \p Ty.
std::string typeName(llvm::Type *Ty);

} // namespace sysu::tac
