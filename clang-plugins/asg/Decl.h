// Declarations and their attributes.
//
// Each declaration as written is a node. Those of one function, variable, typedef or tag form a
// chain (see redeclare), and what is true of the entity as a whole is kept on the first.

#pragma once

#include "asg/Type.h"
#include "basic/Attributes.h"
#include "basic/Builtins.h"
#include "basic/Identifier.h"
#include "basic/SourceLocation.h"

#include "llvm/ADT/APSInt.h"

namespace sysu::asg {

/// One attribute, `_Alignas`, `_Noreturn` or asm label. Attributes.def says which arguments each
/// has.
struct Attr {
  AttrKind Kind;
  /// Copied from an earlier declaration.
  bool IsInherited = false;
  /// Comes from a pragma; the dumps leave it out.
  bool IsImplicit = false;
  SourceRange Range;
  /// As written, without surrounding underscores: "aligned" or "_Alignas", "error" or "warning".
  StringRef Spelling;
  /// A string or identifier argument.
  StringRef Text;
  /// Integer arguments as written; parameters count from 1. An alignment's value in bytes.
  ArrayRef<int64_t> Numbers;
  /// An alignment as written: one of these, or neither. Also a constructor's priority.
  Expr *Alignment = nullptr;
  QualType AlignmentType;
  /// The function of `cleanup`.
  FunctionDecl *Function = nullptr;
};

struct Decl {
  DeclKind Kind;
  /// Made by the compiler: a builtin, a call without a declaration, an anonymous member's field.
  bool IsImplicit : 1 = false;
  /// This very declaration is named somewhere, if only under sizeof.
  bool IsReferenced : 1 = false;
  /// On the first declaration: some evaluated expression names the entity.
  bool IsUsed : 1 = false;
  /// An error was reported, so its uses report no more. Never set in a tree that is handed on.
  bool IsInvalid : 1 = false;
  /// Written outside every function.
  bool IsAtFileScope : 1 = false;
  /// Where the name is, or would be.
  SourceLocation Loc;
  SourceRange Range;
  /// Null if it has none.
  Identifier *Name;
  ArrayRef<Attr *> Attrs;
  Decl *Previous = nullptr;
  Decl *First = nullptr;
  /// Kept on the first declaration.
  Decl *Latest = nullptr;

  Decl(DeclKind Kind, SourceRange Range, SourceLocation Loc, Identifier *Name)
      : Kind(Kind), Loc(Loc), Range(Range), Name(Name) {}

  StringRef name() const { return Name ? Name->name() : StringRef(); }
  bool isUsed() const { return First->IsUsed; }
  const Attr *attr(AttrKind Wanted) const;
  /// The largest alignment that its attributes ask for, in bytes; or 0.
  uint64_t requestedAlignment() const;
  /// Makes this the latest declaration of the entity that \p Earlier declares.
  void redeclare(Decl &Earlier);
};

struct TypedefDecl : NodeOf<DeclKind::TypedefDecl, Decl> {
  /// After `mode`, which alone makes it differ from \p Written.
  QualType Underlying;
  QualType Written;
  /// The type that its name stands for; Context::typedefType makes it.
  const TypedefType *Named = nullptr;
};

struct TagDecl : Decl {
  /// This declaration has the braces, and they have been closed.
  bool IsDefinition = false;
  /// The typedef that gives a tag without a name one to print: `typedef struct {...} T`.
  TypedefDecl *NamingTypedef = nullptr;
  /// The structure or union between whose braces it is written.
  RecordDecl *Enclosing = nullptr;
  /// The function that it belongs to; null for the file.
  FunctionDecl *Function = nullptr;
  /// Everything declared between the braces, in order.
  ArrayRef<Decl *> Members;
  /// On the first declaration: the definition, once it is complete.
  TagDecl *Definition = nullptr;
  /// On the first declaration; Context::tagType makes it.
  const TagType *CanonicalType = nullptr;

  using Decl::Decl;
  TagDecl *first() const { return static_cast<TagDecl *>(First); }
  TagDecl *definition() const { return first()->Definition; }
  static bool classof(const Decl *D) {
    return D->Kind == DeclKind::RecordDecl || D->Kind == DeclKind::EnumDecl;
  }
};

struct RecordDecl : NodeOf<DeclKind::RecordDecl, TagDecl> {
  bool IsUnion;
  /// A member without a name, whose fields count as those of \p Enclosing.
  bool IsAnonymousMember = false;
  /// The `#pragma pack` in force, in bytes; or 0.
  unsigned PackAlignment = 0;

  // Context::completeRecord works out the rest.
  bool HasFlexibleArray = false;
  bool HasConstMember = false;
  bool HasVolatileMember = false;
  ArrayRef<FieldDecl *> Fields = {};
  uint64_t Size = 0;
  uint64_t Alignment = 1;
};

struct EnumDecl : NodeOf<DeclKind::EnumDecl, TagDecl> {
  // Context::completeEnum works these out, unless the type is written: `enum E : short`.
  QualType IntegerType = {};
  QualType PromotionType = {};
  bool HasFixedType = false;
};

struct ValueDecl : Decl {
  QualType Ty;

  ValueDecl(DeclKind Kind, SourceRange Range, SourceLocation Loc, Identifier *Name, QualType Ty)
      : Decl(Kind, Range, Loc, Name), Ty(Ty) {}
  static bool classof(const Decl *D) {
    return D->Kind >= DeclKind::FieldDecl && D->Kind <= DeclKind::ParmVarDecl;
  }
};

struct FieldDecl : NodeOf<DeclKind::FieldDecl, ValueDecl> {
  /// Null unless it is a bit-field.
  Expr *WidthExpr = nullptr;

  // Context::completeRecord works out the rest.
  RecordDecl *Parent = nullptr;
  /// Its place in Parent->Fields.
  unsigned Index = 0;
  unsigned Width = 0;
  uint64_t BitOffset = 0;

  bool isBitField() const { return WidthExpr; }
  /// Padding: no initialiser is for it.
  bool isUnnamedBitField() const { return WidthExpr && !Name; }
};

struct EnumConstantDecl : NodeOf<DeclKind::EnumConstantDecl, ValueDecl> {
  Expr *Init = nullptr;
  /// Its value, extended as \p Ty is.
  int64_t Value = 0;
};

enum class StorageClass : uint8_t { None, Extern, Static, Auto, Register };

struct FunctionDecl : NodeOf<DeclKind::FunctionDecl, ValueDecl> {
  StorageClass Storage = StorageClass::None;
  bool IsInline = false;
  /// False for `f()` and `f(a) int a; {}`, even where \p Ty has a prototype. In the second, \p Ty
  /// holds the promoted types that callers pass, and each parameter the type that it declares.
  bool HasWrittenPrototype = true;
  BuiltinID Builtin = BuiltinID::None;
  ArrayRef<ParmVarDecl *> Parameters = {};
  CompoundStmt *Body = nullptr;

  const FunctionType *functionType() const { return Ty->as<FunctionType>(); }
  /// The declaration that has the body, or null.
  const FunctionDecl *definition() const;
  bool hasInternalLinkage() const;
  bool isNoReturn() const;
};

enum class ThreadStorage : uint8_t { None, GNU, C11 };

struct VarDecl : ValueDecl {
  using Head = VarDecl;

  StorageClass Storage = StorageClass::None;
  ThreadStorage Thread = ThreadStorage::None;
  /// Every return in its scope returns it, so it may live where the result goes.
  bool IsNRVO = false;
  Expr *Init = nullptr;

  VarDecl(SourceRange Range, SourceLocation Loc, Identifier *Name, QualType Ty)
      : ValueDecl(DeclKind::VarDecl, Range, Loc, Name, Ty) {}

  /// Whether it lives in its function's frame.
  bool isAutomatic() const {
    return !IsAtFileScope && Storage != StorageClass::Static && Storage != StorageClass::Extern;
  }
  bool hasLinkage() const { return IsAtFileScope || Storage == StorageClass::Extern; }
  bool hasInternalLinkage() const;
  /// The declaration with the initialiser, else the last tentative definition, else null.
  const VarDecl *definition() const;
  static bool classof(const Decl *D) {
    return D->Kind == DeclKind::VarDecl || D->Kind == DeclKind::ParmVarDecl;
  }

protected:
  VarDecl(DeclKind Kind, SourceRange Range, SourceLocation Loc, Identifier *Name, QualType Ty)
      : ValueDecl(Kind, Range, Loc, Name, Ty) {}
};

struct ParmVarDecl : NodeOf<DeclKind::ParmVarDecl, VarDecl> {};

/// Appears among a block's declarations only when `__label__` declares it.
struct LabelDecl : NodeOf<DeclKind::LabelDecl, Decl> {
  LabelStmt *Statement = nullptr;
};

struct StaticAssertDecl : NodeOf<DeclKind::StaticAssertDecl, Decl> {
  Expr *Condition;
  /// May be null.
  StringLiteral *Message;
};

struct FileScopeAsmDecl : NodeOf<DeclKind::FileScopeAsmDecl, Decl> {
  StringLiteral *Text;
};

/// A stray semicolon at file scope.
struct EmptyDecl : NodeOf<DeclKind::EmptyDecl, Decl> {};

} // namespace sysu::asg
