// One translation unit's graph: the one builder of its nodes and types, and their owner.

#pragma once

#include "asg/Expr.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Allocator.h"

#include <vector>

namespace sysu {
class SourceManager;
struct LangOptions;
class Target;
} // namespace sysu

namespace sysu::asg {

class Context {
public:
  Context(const SourceManager &Sources, IdentifierTable &Identifiers, const LangOptions &Language,
          const Target &Machine);
  Context(const Context &) = delete;

  const SourceManager &Sources;
  IdentifierTable &Identifiers;
  const LangOptions &Language;
  const Target &Machine;

  /// The declarations at file scope, in order. Implicit ones are reached only by reference.
  std::vector<Decl *> Declarations;
  /// Types are printed with `bool` for `_Bool`.
  bool SpellsBoolAsMacro = false;

  // Nodes. \p Fields are the members of T's own struct, in order.

  template <typename T, typename... Fields> T *stmt(SourceRange Range, Fields... Values) {
    return make<T>(typename T::Head(Range), Values...);
  }
  template <typename T, typename... Fields>
  T *expr(SourceRange Range, SourceLocation Loc, QualType Ty, Fields... Values) {
    return make<T>(typename T::Head(Range, Loc, Ty), Values...);
  }
  /// An expression of any value category.
  template <typename T, typename... Fields>
  T *expr(SourceRange Range, SourceLocation Loc, QualType Ty, Category Kind, Fields... Values) {
    return make<T>(typename T::Head(Range, Loc, Ty, Kind), Values...);
  }
  template <typename T, typename... Fields>
  T *decl(SourceRange Range, SourceLocation Loc, Identifier *Name, Fields... Values) {
    if constexpr (std::is_base_of_v<ValueDecl, T>)
      return makeFirst(valueDecl<T>(Range, Loc, Name, Values...));
    else
      return makeFirst(make<T>(typename T::Head(Range, Loc, Name), Values...));
  }
  ImplicitCastExpr *implicitCast(Expr *Operand, QualType To, CastKind Conversion) {
    return make<ImplicitCastExpr>(
        ImplicitCastExpr::Head(Operand->Range, Operand->Loc, To, Conversion, Operand));
  }
  CStyleCastExpr *explicitCast(SourceRange Range, Expr *Operand, QualType Written,
                               CastKind Conversion);
  FloatingLiteral *floatingLiteral(SourceLocation Loc, QualType Ty, const llvm::APFloat &Value);

  template <typename T, typename... Fields> T *make(Fields &&...Values) {
    static_assert(std::is_trivially_destructible_v<T>, "the arena runs no destructors");
    return new (Arena.Allocate<T>()) T{std::forward<Fields>(Values)...};
  }
  template <typename T> llvm::MutableArrayRef<T> copy(ArrayRef<T> Items) {
    return Items.empty() ? llvm::MutableArrayRef<T>() : Items.copy(Arena);
  }
  template <typename T> llvm::MutableArrayRef<T> copy(const llvm::SmallVectorImpl<T> &Items) {
    return copy(ArrayRef<T>(Items));
  }
  StringRef copy(StringRef Text) { return Text.copy(Arena); }
  void addAttr(Decl &D, Attr *A);

  // Types (Types.cpp).

  QualType builtin(BuiltinKind Kind) const { return Builtins[std::to_underlying(Kind)]; }
  QualType voidType() const { return builtin(BuiltinKind::Void); }
  QualType intType() const { return builtin(BuiltinKind::Int); }
  QualType charType() const { return builtin(BuiltinKind::Char); }
  /// `__size_t` and `__ptrdiff_t`.
  QualType sizeType() const { return SizeType; }
  QualType pointerDifferenceType() const { return PointerDifferenceType; }
  QualType wideCharType() const;
  /// The integer type of \p Bits bits and the lowest rank, or null.
  QualType integerOfWidth(unsigned Bits, bool IsSigned) const;

  QualType pointerTo(QualType Pointee);
  QualType complexOf(QualType Element);
  QualType atomicOf(QualType Value);
  QualType constantArray(QualType Element, uint64_t Size, BracketModifiers Modifiers = {});
  QualType incompleteArray(QualType Element, BracketModifiers Modifiers = {});
  QualType variableArray(QualType Element, Expr *Size, BracketModifiers Modifiers = {});
  QualType function(QualType Result, ArrayRef<QualType> Parameters, bool IsVariadic,
                    bool IsNoReturn = false);
  QualType functionWithoutPrototype(QualType Result, bool IsNoReturn = false);
  /// The canonical type of a tag.
  QualType tagType(TagDecl &Tag);
  /// The type that a mention of `struct S` has.
  QualType writtenTagType(TagDecl &Tag, bool OwnsTag);
  QualType typedefType(TypedefDecl &Typedef);
  QualType parenthesised(QualType Inner);
  /// The type of a parameter written as the array or function \p Original.
  QualType decayed(QualType Original);
  QualType typeOf(Expr *Operand);
  QualType typeOf(QualType Operand);
  QualType deduced(QualType Deduced);
  QualType attributed(QualType Function, StringRef Name);

  /// The element type of an array, with the array's qualifiers.
  QualType elementOf(QualType Array) const;
  /// The same through every dimension; any other type itself.
  QualType baseElementOf(QualType T) const;
  /// \p Array with another element type.
  QualType withElement(const ArrayType &Array, QualType Element);
  /// The pointer that an array becomes as a value.
  QualType arrayDecayed(QualType Array);

  /// `__int128_t`, `__uint128_t` and `__builtin_va_list`, which every file starts with.
  ArrayRef<TypedefDecl *> implicitTypedefs() const { return ImplicitTypedefs; }
  QualType vaListType() { return typedefType(*ImplicitTypedefs[2]); }

  // Layout (Layout.cpp). Sizes and alignments are in bytes.

  /// 1 for void and functions, as GNU C has it; 0 for an array without a bound. Not for a
  /// variable array.
  uint64_t sizeOf(QualType T) const;
  uint64_t alignOf(QualType T) const;
  /// What `__alignof__` gives for a variable or a field.
  uint64_t alignOf(const ValueDecl &D) const;
  /// The bits of an integer's value: 1 for _Bool.
  unsigned widthOf(QualType Integer) const;
  const llvm::fltSemantics &floatFormat(QualType Floating) const;
  /// Closes a definition whose Members, Attrs and PackAlignment are set, and lays it out.
  void completeRecord(RecordDecl &Record);
  /// Closes a definition whose enumerators have their values, and chooses its integer type.
  void completeEnum(EnumDecl &Enum);

private:
  template <typename T, typename... Fields>
  T *valueDecl(SourceRange Range, SourceLocation Loc, Identifier *Name, QualType Ty,
               Fields... Values) {
    return make<T>(typename T::Head(Range, Loc, Name, Ty), Values...);
  }
  template <typename T> static T *makeFirst(T *D) {
    D->First = D->Latest = D;
    return D;
  }

  /// What tells one type from another of its kind: the type that it is made from, and a number.
  using TypeKey = std::pair<uintptr_t, uint64_t>;
  template <typename Make> QualType unique(TypeKind Kind, TypeKey Key, Make &&MakeType);
  template <typename T, typename... Fields> QualType sugar(QualType Underlying, Fields... Values);
  QualType finishArray(ArrayType *Array);
  void declareImplicitTypedefs();

  llvm::BumpPtrAllocatorImpl<llvm::MallocAllocator, 65536, 65536, 4> Arena;
  QualType Builtins[static_cast<unsigned>(BuiltinKind::None)];
  QualType SizeType, PointerDifferenceType;
  TypedefDecl *ImplicitTypedefs[3];
  llvm::DenseMap<TypeKey, const Type *>
      Uniqued[static_cast<unsigned>(TypeKind::PredefinedSugarType)];
};

} // namespace sysu::asg
