// Types and expressions as C text, spelled as Clang spells them in its dumps and messages.

#pragma once

#include "asg/Type.h"

#include <string>

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace sysu::asg {

class Context;
enum class StorageClass : uint8_t;

/// "int (*)[3]"; with a \p Name, "int (*name)[3]"; without the specifier, "(*name)[3]".
void print(llvm::raw_ostream &OS, const Context &Ctx, QualType T, StringRef Name = {},
           bool WithSpecifier = true);
std::string toString(const Context &Ctx, QualType T);

/// Implicit nodes leave no trace.
void print(llvm::raw_ostream &OS, const Context &Ctx, const Expr &E);
std::string toString(const Context &Ctx, const Expr &E);

/// With its prefix, its quotes and its escapes.
void print(llvm::raw_ostream &OS, const StringLiteral &Literal);

/// "const volatile restrict", or those of them that are in the set.
StringRef spellingOfQualifiers(unsigned Qualifiers, bool HasRestrictKeyword = true);
/// "struct", "union" or "enum".
StringRef keywordOf(const TagDecl &Tag);
/// Empty for StorageClass::None.
StringRef keywordOf(StorageClass Storage);

} // namespace sysu::asg
