// Types. A type remembers how it was spelled (its sugar) and points at its canonical form; two
// types are the same exactly when their canonical forms are equal. Context makes and uniques them.
//
// The canonical form of an array has unqualified elements and carries their qualifiers itself, so
// take an array's element type with Context::elementOf where qualifiers matter.

#pragma once

#include "asg/Node.h"

namespace sysu::asg {

enum Qualifier : unsigned { Const = 1, Restrict = 2, Volatile = 4 };

/// A type with its qualifiers, in one word.
class QualType {
public:
  QualType() = default;
  QualType(const Type *T, unsigned Qualifiers = 0)
      : Bits(reinterpret_cast<uintptr_t>(T) | Qualifiers) {}

  const Type *type() const { return reinterpret_cast<const Type *>(Bits & ~Mask); }
  const Type *operator->() const { return type(); }
  explicit operator bool() const { return Bits != 0; }
  bool operator==(const QualType &) const = default;
  uintptr_t bits() const { return Bits; }

  /// The qualifiers written at this level, without those inside a typedef.
  unsigned localQualifiers() const { return Bits & Mask; }
  unsigned qualifiers() const { return canonical().localQualifiers(); }
  bool isConst() const { return qualifiers() & Const; }
  bool isVolatile() const { return qualifiers() & Volatile; }
  QualType with(unsigned Qualifiers) const { return {type(), localQualifiers() | Qualifiers}; }

  QualType canonical() const;
  /// Without qualifiers, keeping as much sugar as that allows. Not for arrays.
  QualType unqualified() const;
  /// Without the sugar at the top; the types inside keep theirs.
  QualType desugared() const;

private:
  static constexpr uintptr_t Mask = 7;
  uintptr_t Bits = 0;
};

/// Ordered so that each predicate below is a range, and integers and floats go by rank.
enum class BuiltinKind : uint8_t {
  Void,
  Bool,
  Char,
  SChar,
  UChar,
  Short,
  UShort,
  Int,
  UInt,
  Long,
  ULong,
  LongLong,
  ULongLong,
  Int128,
  UInt128,
  Float16,
  Float,
  Double,
  LongDouble,
  Float128,
  /// The type of a builtin function's name.
  BuiltinFn,
  None,
};

/// Every predicate looks through sugar.
struct alignas(8) Type {
  TypeKind Kind;
  /// Whether the size of this type, or of one that it is made from, is known only at run time.
  bool IsVariablyModified = false;
  QualType Canonical;

  explicit Type(TypeKind Kind) : Kind(Kind) {}

  /// This type as a \p T, found by removing as little sugar as will do; or null.
  template <typename T> const T *as() const;
  template <typename T> bool is() const { return isa<T>(Canonical.type()); }

  BuiltinKind builtinKind() const;
  /// The same, but an enumeration counts as the type that holds it.
  BuiltinKind arithmeticKind() const;

  bool isVoid() const { return builtinKind() == BuiltinKind::Void; }
  bool isBool() const { return builtinKind() == BuiltinKind::Bool; }
  bool isCharacter() const {
    return isBetween(builtinKind(), BuiltinKind::Char, BuiltinKind::UChar);
  }
  /// _Bool and complete enumerations included.
  bool isInteger() const {
    return isBetween(arithmeticKind(), BuiltinKind::Bool, BuiltinKind::UInt128);
  }
  bool isSignedInteger() const;
  bool isRealFloating() const {
    return isBetween(builtinKind(), BuiltinKind::Float16, BuiltinKind::Float128);
  }
  bool isReal() const {
    return isBetween(arithmeticKind(), BuiltinKind::Bool, BuiltinKind::Float128);
  }
  bool isComplex() const { return hasKind(TypeKind::ComplexType); }
  bool isArithmetic() const { return isReal() || isComplex(); }
  bool isPointer() const { return hasKind(TypeKind::PointerType); }
  bool isScalar() const { return isArithmetic() || isPointer(); }
  bool isArray() const {
    return isBetween(Canonical->Kind, TypeKind::ConstantArrayType, TypeKind::VariableArrayType);
  }
  bool isFunction() const {
    return hasKind(TypeKind::FunctionProtoType) || hasKind(TypeKind::FunctionNoProtoType);
  }
  bool isRecord() const { return hasKind(TypeKind::RecordType); }
  bool isAtomic() const { return hasKind(TypeKind::AtomicType); }
  bool isUnion() const;
  /// An array whose size is known only at run time: `int[n]`, and `int[2][n]` too.
  bool isVariableArray() const { return hasKind(TypeKind::VariableArrayType); }
  /// void, an array without a bound, or a tag that has no definition yet.
  bool isIncomplete() const;

  /// What a pointer points at; null for any other type.
  QualType pointee() const;
  /// The definition of a structure or union; null for any other type or without a definition.
  const RecordDecl *record() const;

private:
  bool hasKind(TypeKind Wanted) const { return Canonical->Kind == Wanted; }
  template <typename E> static bool isBetween(E Value, E Low, E High) {
    return Low <= Value && Value <= High;
  }
};

struct BuiltinType : NodeOf<TypeKind::BuiltinType, Type> {
  BuiltinKind Which;
  bool IsSigned;
};

struct ComplexType : NodeOf<TypeKind::ComplexType, Type> {
  QualType Element;
};

struct PointerType : NodeOf<TypeKind::PointerType, Type> {
  QualType Pointee;
};

/// What a parameter may have between its brackets: `[static const 3]`, `[*]`.
struct BracketModifiers {
  uint8_t Qualifiers = 0;
  bool IsStatic = false;
  bool IsStar = false;
};

struct ArrayType : Type {
  QualType Element;
  BracketModifiers Modifiers;

  ArrayType(TypeKind Kind, QualType Element, BracketModifiers Modifiers)
      : Type(Kind), Element(Element), Modifiers(Modifiers) {}
  static bool classof(const Type *T) {
    return T->Kind >= TypeKind::ConstantArrayType && T->Kind <= TypeKind::VariableArrayType;
  }
};

struct ConstantArrayType : NodeOf<TypeKind::ConstantArrayType, ArrayType> {
  uint64_t Size;
};

struct IncompleteArrayType : NodeOf<TypeKind::IncompleteArrayType, ArrayType> {};

/// Several types may share one bound, which is evaluated once: key its value on \p Size.
struct VariableArrayType : NodeOf<TypeKind::VariableArrayType, ArrayType> {
  /// Null for `[*]`.
  Expr *Size;
};

struct FunctionType : Type {
  QualType Result;
  bool IsNoReturn;

  FunctionType(TypeKind Kind, QualType Result, bool IsNoReturn)
      : Type(Kind), Result(Result), IsNoReturn(IsNoReturn) {}
  static bool classof(const Type *T) {
    return T->Kind == TypeKind::FunctionProtoType || T->Kind == TypeKind::FunctionNoProtoType;
  }
};

struct FunctionProtoType : NodeOf<TypeKind::FunctionProtoType, FunctionType> {
  ArrayRef<QualType> Parameters;
  bool IsVariadic;
};

struct FunctionNoProtoType : NodeOf<TypeKind::FunctionNoProtoType, FunctionType> {};

struct TagType : Type {
  /// The declaration that this mention found or made; the first one in the canonical type.
  TagDecl *Declaration;
  /// Whether this mention is itself the declaration, as in `struct S { ... } s;`.
  bool OwnsTag;

  TagType(TypeKind Kind, TagDecl *Declaration, bool OwnsTag)
      : Type(Kind), Declaration(Declaration), OwnsTag(OwnsTag) {}
  static bool classof(const Type *T) {
    return T->Kind == TypeKind::RecordType || T->Kind == TypeKind::EnumType;
  }
};

struct RecordType : NodeOf<TypeKind::RecordType, TagType> {};
struct EnumType : NodeOf<TypeKind::EnumType, TagType> {};

struct AtomicType : NodeOf<TypeKind::AtomicType, Type> {
  QualType Value;
};

struct SugarType : Type {
  /// The type with this one layer of sugar removed.
  QualType Underlying;

  SugarType(TypeKind Kind, QualType Underlying) : Type(Kind), Underlying(Underlying) {}
  static bool classof(const Type *T) { return T->Kind >= TypeKind::TypedefType; }
};

struct TypedefType : NodeOf<TypeKind::TypedefType, SugarType> {
  TypedefDecl *Declaration;
};

/// The parentheses of a declarator such as `(*f)(void)`.
struct ParenType : NodeOf<TypeKind::ParenType, SugarType> {};

/// A parameter that was written as an array or a function and is a pointer.
struct DecayedType : NodeOf<TypeKind::DecayedType, SugarType> {
  QualType Original;
};

struct TypeOfExprType : NodeOf<TypeKind::TypeOfExprType, SugarType> {
  Expr *Operand;
};

struct TypeOfType : NodeOf<TypeKind::TypeOfType, SugarType> {};

/// `__auto_type`.
struct AutoType : NodeOf<TypeKind::AutoType, SugarType> {};

/// A function type with a calling convention that the target ignores, such as `stdcall`.
struct AttributedType : NodeOf<TypeKind::AttributedType, SugarType> {
  StringRef Name;
};

/// `__size_t` and `__ptrdiff_t`: the types of sizeof and of the difference of two pointers.
struct PredefinedSugarType : NodeOf<TypeKind::PredefinedSugarType, SugarType> {
  StringRef Name;
};

inline QualType QualType::canonical() const { return type()->Canonical.with(localQualifiers()); }

inline QualType QualType::unqualified() const {
  const Type *T = type();
  while (T->Canonical.localQualifiers() && isa<SugarType>(T))
    T = cast<SugarType>(T)->Underlying.type();
  return T;
}

template <typename T> const T *Type::as() const {
  for (const Type *Layer = this;; Layer = cast<SugarType>(Layer)->Underlying.type()) {
    if (const auto *Found = dyn_cast<T>(Layer))
      return Found;
    if (!isa<SugarType>(Layer))
      return nullptr;
  }
}

inline BuiltinKind Type::builtinKind() const {
  const auto *Builtin = dyn_cast<BuiltinType>(Canonical.type());
  return Builtin ? Builtin->Which : BuiltinKind::None;
}

/// The integer type that holds an enumeration; null while it is incomplete.
QualType integerTypeOf(const EnumType &Enum);

inline BuiltinKind Type::arithmeticKind() const {
  if (const auto *Enum = dyn_cast<EnumType>(Canonical.type())) [[unlikely]] {
    QualType Integer = integerTypeOf(*Enum);
    return Integer ? Integer->builtinKind() : BuiltinKind::None;
  }
  return builtinKind();
}

inline QualType Type::pointee() const {
  return isPointer() ? as<PointerType>()->Pointee : QualType();
}

inline bool isSameType(QualType A, QualType B) { return A.canonical() == B.canonical(); }
inline bool isSameUnqualifiedType(QualType A, QualType B) {
  return A->Canonical.type() == B->Canonical.type();
}

/// "unsigned long" and the like.
StringRef nameOf(BuiltinKind Kind);

} // namespace sysu::asg
