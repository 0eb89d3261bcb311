// What the parser hands to semantic analysis before it has a meaning: the parts of a declaration,
// and an initialiser as written.

#pragma once

#include "asg/Expr.h"
#include "basic/TokenKinds.h"

#include "llvm/ADT/SmallVector.h"

namespace sysu {

using llvm::ArrayRef;
using llvm::SmallVector;
using llvm::StringRef;

struct ParsedAttr {
  /// None for a calling convention, which only the type records.
  std::optional<AttrKind> Kind;
  StringRef Name;
  SourceRange Range;
  /// A first argument that is a bare name, such as `printf` in `format`.
  Identifier *Word = nullptr;
  ArrayRef<asg::Expr *> Arguments = {};
  /// The operand of `_Alignas(type)`.
  asg::QualType TypeArgument = {};
};
using ParsedAttrs = SmallVector<ParsedAttr, 0>;

/// Joins asg::Qualifier where `_Atomic` is written as a qualifier.
inline constexpr unsigned AtomicQualifier = 8;

/// What stands before the declarators: `static const unsigned long`.
struct DeclSpec {
  SourceLocation Begin;
  /// The last token of the type specifiers.
  SourceLocation TypeEnd;

  asg::StorageClass Storage = asg::StorageClass::None;
  asg::ThreadStorage Thread = asg::ThreadStorage::None;
  bool IsTypedef = false;
  SourceLocation StorageLoc, InlineLoc;
  unsigned Qualifiers = 0;

  // The keywords of an arithmetic type, each tok::unknown if absent.
  tok::Kind Base = tok::unknown, Sign = tok::unknown, Width = tok::unknown;
  bool IsLongLong = false, IsComplex = false;

  /// A tag, typedef name or typeof; after Sema::finishSpecifiers, the whole type.
  asg::QualType Type;
  /// The tag that these specifiers declare or define.
  asg::TagDecl *OwnedTag = nullptr;
  ParsedAttrs Attrs;
  bool IsInvalid = false;

  bool hasType() const {
    return Type || Base != tok::unknown || Sign != tok::unknown || Width != tok::unknown ||
           IsComplex;
  }
  bool hasStorage() const {
    return IsTypedef || Storage != asg::StorageClass::None || Thread != asg::ThreadStorage::None;
  }
  bool isDeduced() const { return Base == tok::kw___auto_type; }
};

/// One step from a declared name towards the specifiers: `*`, `[3]`, `(int)` or parentheses.
struct DeclaratorStep {
  enum Shape : uint8_t { Pointer, Array, Function, Paren };

  Shape Kind;
  SourceRange Range;
  /// Of a pointer.
  unsigned Qualifiers = 0;

  asg::BracketModifiers Modifiers = {};
  asg::Expr *Bound = nullptr;

  bool HasPrototype = false, IsVariadic = false;
  /// Without a prototype, these are the names of an old-style definition, and have no types yet.
  llvm::MutableArrayRef<asg::ParmVarDecl *> Parameters = {};
  /// All that the parameter list declares, tags and enumerators included.
  ArrayRef<asg::Decl *> Declared = {};
};

struct Declarator {
  enum Place : uint8_t { File, Block, Parameter, Field, TypeName };

  Declarator(const DeclSpec &Spec, Place Where) : Spec(Spec), Where(Where) {}

  const DeclSpec &Spec;
  Place Where;
  bool IsInvalid = false;
  Identifier *Name = nullptr;
  /// Where the name is, or would be.
  SourceLocation Loc;
  /// The last token, attributes included.
  SourceLocation End;
  /// The nearest to the name comes first.
  SmallVector<DeclaratorStep, 3> Steps;
  ParsedAttrs Attrs;

  /// The step that decides what is declared, parentheses apart; null for a plain name.
  const DeclaratorStep *firstStep() const {
    for (const DeclaratorStep &Step : Steps)
      if (Step.Kind != DeclaratorStep::Paren)
        return &Step;
    return nullptr;
  }
  const DeclaratorStep *functionStep() const {
    const DeclaratorStep *Step = firstStep();
    return Step && Step->Kind == DeclaratorStep::Function ? Step : nullptr;
  }
};

/// `.field`, `[index]` or `[index ... last]`; also a step of `offsetof`.
struct Designator {
  SourceLocation Loc;
  Identifier *Field = nullptr;
  asg::Expr *Index = nullptr, *Last = nullptr;
};

/// An expression, or a list in braces.
struct ParsedInit {
  SourceRange Range;
  /// Null for a list.
  asg::Expr *Value = nullptr;
  llvm::MutableArrayRef<ParsedInit> Items = {};
  ArrayRef<Designator> Designators = {};
};

} // namespace sysu
