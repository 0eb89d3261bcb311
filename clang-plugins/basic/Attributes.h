// Attributes by name, for `__has_attribute` and for the tree.

#pragma once

#include "llvm/ADT/StringRef.h"

#include <optional>

namespace sysu {

enum class AttrKind : uint8_t {
#define ATTRIBUTE(CLASS, SPELLING, ARGUMENTS, SUBJECTS) CLASS,
#include "basic/Attributes.def"
};

enum AttrSubject : unsigned {
  OnFunction = 1,
  OnVariable = 2,
  OnParameter = 4,
  OnField = 8,
  OnTypedef = 16,
  OnTag = 32,
  OnOtherDecl = 64,
  OnAnyDecl = 127,
  /// Any declaration whose type is a function or a pointer to one.
  OnFunctionLike = 128,
  OnStatement = 256,
};

struct AttrInfo {
  /// "AlignedAttr".
  llvm::StringRef ClassName;
  llvm::StringRef Spelling;
  llvm::StringRef Arguments;
  unsigned Subjects;
};

const AttrInfo &infoOf(AttrKind Kind);
/// `__packed__` as `packed`.
llvm::StringRef plainAttributeName(llvm::StringRef Name);
std::optional<AttrKind> findAttribute(llvm::StringRef Name);
inline bool isSupportedAttribute(llvm::StringRef Name) { return findAttribute(Name).has_value(); }
/// Whether ignoring it would change what the program means.
bool isUnsupportedAttribute(llvm::StringRef Name);

} // namespace sysu
