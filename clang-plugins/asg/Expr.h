// Expressions. Every conversion is a node, so an operand already has the type its operator needs.

#pragma once

#include "asg/Decl.h"
#include "asg/Stmt.h"

#include "llvm/ADT/APFloat.h"

namespace sysu::asg {

/// In C a function designator is a prvalue, and only a temporary holding an array is an xvalue.
enum class Category : uint8_t { PRValue, LValue, XValue };

struct Expr : Stmt {
  Category ValueCategory;
  /// Where a diagnostic or a debugger points: the operator, the member's name, or else the start.
  SourceLocation Loc;
  QualType Ty;

  Expr(StmtKind Kind, SourceRange Range, SourceLocation Loc, QualType Ty,
       Category ValueCategory = Category::PRValue)
      : Stmt(Kind, Range), ValueCategory(ValueCategory), Loc(Loc), Ty(Ty) {}

  bool isLValue() const { return ValueCategory == Category::LValue; }
  /// Whether it stands for an object, and not yet for its value.
  bool isObject() const { return ValueCategory != Category::PRValue; }

  /// Skips what only stands for another expression: parentheses, `__extension__`, `_Generic` and
  /// `__builtin_choose_expr`.
  Expr *ignoreParens() const;
  /// Skips implicit casts and the other nodes that are not in the source too.
  Expr *ignoreParensAndImplicit() const;
  /// Skips written casts too.
  Expr *ignoreParensAndCasts() const;
  /// The bit-field that it designates or has just read, or null.
  const FieldDecl *sourceBitField() const;

  static bool classof(const Stmt *S) { return S->Kind >= StmtKind::IntegerLiteral; }
};
static_assert(sizeof(Expr) == 24);

enum class UnaryOp : uint8_t {
#define UNARY(NAME, SPELLING) NAME,
#include "asg/Operators.def"
};

enum class BinaryOp : uint8_t {
#define BINARY(NAME, SPELLING) NAME,
#include "asg/Operators.def"
};

enum class CastKind : uint8_t {
#define CAST(NAME) NAME,
#include "asg/Operators.def"
};

StringRef spellingOf(UnaryOp Op);
StringRef spellingOf(BinaryOp Op);
StringRef nameOf(CastKind Kind);

inline bool isPostfix(UnaryOp Op) { return Op <= UnaryOp::PostDec; }
inline bool isIncrementOrDecrement(UnaryOp Op) { return Op <= UnaryOp::PreDec; }
inline bool isIncrement(UnaryOp Op) { return Op == UnaryOp::PostInc || Op == UnaryOp::PreInc; }
inline bool isComparison(BinaryOp Op) { return Op >= BinaryOp::LT && Op <= BinaryOp::NE; }
inline bool isShift(BinaryOp Op) { return Op == BinaryOp::Shl || Op == BinaryOp::Shr; }
inline bool isLogical(BinaryOp Op) { return Op == BinaryOp::LAnd || Op == BinaryOp::LOr; }

struct IntegerLiteral : NodeOf<StmtKind::IntegerLiteral, Expr> {
  uint64_t Value;
};

struct FloatingLiteral : NodeOf<StmtKind::FloatingLiteral, Expr> {
  const llvm::fltSemantics *Format;
  /// The bits, low word first: an APFloat would own memory outside the arena.
  uint64_t Words[2];

  llvm::APFloat value() const;
};

struct ImaginaryLiteral : NodeOf<StmtKind::ImaginaryLiteral, Expr> {
  Expr *Operand;
};

enum class Encoding : uint8_t { Plain, Wide, UTF8, UTF16, UTF32 };

struct CharacterLiteral : NodeOf<StmtKind::CharacterLiteral, Expr> {
  /// Sign-extended to 32 bits where a char is signed.
  uint32_t Value;
  Encoding Prefix;
};

/// As an array's initialiser it takes the array's type, which may be longer or one shorter.
struct StringLiteral : NodeOf<StmtKind::StringLiteral, Expr> {
  /// Little-endian code units, without the closing zero.
  StringRef Bytes;
  Encoding Prefix;
  uint8_t UnitSize;

  size_t length() const { return Bytes.size() / UnitSize; }
  /// Zero from length() on.
  uint32_t unit(uint64_t Index) const;
};

/// `__func__`, `__FUNCTION__` or `__PRETTY_FUNCTION__`.
struct PredefinedExpr : NodeOf<StmtKind::PredefinedExpr, Expr> {
  StringRef Name;
  StringLiteral *Value;
};

struct DeclRefExpr : NodeOf<StmtKind::DeclRefExpr, Expr> {
  ValueDecl *Declaration;
  /// Under sizeof, typeof or the like.
  bool IsUnevaluated = false;
};

struct ParenExpr : NodeOf<StmtKind::ParenExpr, Expr> {
  Expr *Operand;
};

struct UnaryOperator : NodeOf<StmtKind::UnaryOperator, Expr> {
  UnaryOp Op;
  bool CanOverflow;
  Expr *Operand;
};

/// Where a real floating operand meets a complex one, it stays real.
struct BinaryOperator : NodeOf<StmtKind::BinaryOperator, Expr> {
  BinaryOp Op;
  Expr *Left;
  Expr *Right;
};

/// `Left Op= Right`. The left value is converted to \p LeftType, and the result back from
/// \p ResultType; these two conversions are the only ones without a node.
struct CompoundAssignOperator : NodeOf<StmtKind::CompoundAssignOperator, Expr> {
  BinaryOp Op;
  Expr *Left;
  Expr *Right;
  QualType LeftType;
  QualType ResultType;
};

struct ConditionalOperator : NodeOf<StmtKind::ConditionalOperator, Expr> {
  Expr *Condition;
  Expr *Then;
  Expr *Else;
};

/// `Common ?: Else`. \p Common is evaluated once; \p Opaque stands for it in the other two.
struct BinaryConditionalOperator : NodeOf<StmtKind::BinaryConditionalOperator, Expr> {
  Expr *Common;
  OpaqueValueExpr *Opaque;
  Expr *Condition;
  Expr *Then;
  Expr *Else;
};

struct OpaqueValueExpr : NodeOf<StmtKind::OpaqueValueExpr, Expr> {
  Expr *Source;
};

struct CastExpr : Expr {
  CastKind Conversion;
  /// For an implicit cast: whether it is a step of the written cast above it.
  bool IsPartOfExplicitCast = false;
  Expr *Operand;

  CastExpr(StmtKind Kind, SourceRange Range, SourceLocation Loc, QualType Ty, CastKind Conversion,
           Expr *Operand)
      : Expr(Kind, Range, Loc, Ty), Conversion(Conversion), Operand(Operand) {}
  static bool classof(const Stmt *S) {
    return S->Kind == StmtKind::ImplicitCastExpr || S->Kind == StmtKind::CStyleCastExpr;
  }
};

struct ImplicitCastExpr : NodeOf<StmtKind::ImplicitCastExpr, CastExpr> {};

struct CStyleCastExpr : NodeOf<StmtKind::CStyleCastExpr, CastExpr> {
  /// With its qualifiers, which \p Ty has lost.
  QualType Written;
};

/// The va_list argument of a builtin is a pointer where va_list is an array, and else an lvalue.
struct CallExpr : NodeOf<StmtKind::CallExpr, Expr> {
  Expr *Callee;
  ArrayRef<Expr *> Arguments;

  /// The function that it names, or null for a call through a pointer.
  const FunctionDecl *directCallee() const;
  BuiltinID builtin() const;
};

/// A field of an anonymous member is reached through one of these for each level.
struct MemberExpr : NodeOf<StmtKind::MemberExpr, Expr> {
  Expr *Base;
  FieldDecl *Field;
  bool IsArrow;
  bool IsUnevaluated = false;
};

/// Either side may be the pointer: `a[i]`, `i[a]`.
struct ArraySubscriptExpr : NodeOf<StmtKind::ArraySubscriptExpr, Expr> {
  Expr *Left;
  Expr *Right;

  Expr *base() const { return Left->Ty->isPointer() ? Left : Right; }
  Expr *index() const { return Left->Ty->isPointer() ? Right : Left; }
};

enum class Trait : uint8_t { SizeOf, AlignOf, GNUAlignOf };

struct UnaryExprOrTypeTraitExpr : NodeOf<StmtKind::UnaryExprOrTypeTraitExpr, Expr> {
  Trait Which;
  /// Null where the operand is a type.
  Expr *Operand;
  QualType OperandType;
};

/// One step of the path in `offsetof`: a field or else a subscript.
struct OffsetOfStep {
  FieldDecl *Field;
  Expr *Index;
};

struct OffsetOfExpr : NodeOf<StmtKind::OffsetOfExpr, Expr> {
  QualType Base;
  ArrayRef<OffsetOfStep> Path;
};

/// `__builtin_types_compatible_p`.
struct TypeTraitExpr : NodeOf<StmtKind::TypeTraitExpr, Expr> {
  QualType Left;
  QualType Right;
  bool Value;
};

struct CompoundLiteralExpr : NodeOf<StmtKind::CompoundLiteralExpr, Expr> {
  Expr *Init;
  bool IsAtFileScope;
};

/// An initialiser with its designators resolved and its elided braces put back.
///
/// An array has one entry for each element up to the last one written, and zeros after. A structure
/// has one for each field but unnamed bit-fields; a flexible array's may have no bound. A union,
/// and a scalar or string in braces, have at most one. One node may fill many places.
struct InitListExpr : NodeOf<StmtKind::InitListExpr, Expr> {
  ArrayRef<Expr *> Inits = {};
  /// Stands in an array's gaps and for its tail; null if it has neither.
  Expr *Filler = nullptr;
  /// The member of a union that is initialised.
  FieldDecl *UnionField = nullptr;

  /// Whether the braces are around one value of the whole type: `{1}` for an int, `{"a"}` for a
  /// char array.
  bool isTransparent() const;
};

/// Zero.
struct ImplicitValueInitExpr : NodeOf<StmtKind::ImplicitValueInitExpr, Expr> {};

/// `.s = whole, .s.x = 1`: \p Base, then what \p Update overrides of it.
struct DesignatedInitUpdateExpr : NodeOf<StmtKind::DesignatedInitUpdateExpr, Expr> {
  Expr *Base;
  InitListExpr *Update;
};

/// In an update: this part stays as it is.
struct NoInitExpr : NodeOf<StmtKind::NoInitExpr, Expr> {};

/// Marks where the language asks for a constant.
struct ConstantExpr : NodeOf<StmtKind::ConstantExpr, Expr> {
  Expr *Operand;
  /// Whether the dumps show the value, which evaluation gives either way.
  bool ShowsValue;
};

struct GenericAssociation {
  /// Null for `default`.
  QualType Ty;
  Expr *Value;
};

struct GenericSelectionExpr : NodeOf<StmtKind::GenericSelectionExpr, Expr> {
  Expr *Controlling;
  ArrayRef<GenericAssociation> Associations;
  unsigned Selected;

  Expr *result() const { return Associations[Selected].Value; }
};

/// `__builtin_choose_expr`.
struct ChooseExpr : NodeOf<StmtKind::ChooseExpr, Expr> {
  Expr *Condition;
  Expr *Then;
  Expr *Else;
  bool IsTrue;

  Expr *result() const { return IsTrue ? Then : Else; }
};

/// `({ ... })`. Unless its type is void, its value is that of the last statement, past any labels.
struct StmtExpr : NodeOf<StmtKind::StmtExpr, Expr> {
  CompoundStmt *Body;
};

struct AddrLabelExpr : NodeOf<StmtKind::AddrLabelExpr, Expr> {
  LabelDecl *Label;
};

/// \p List is a pointer where va_list is an array, and else an lvalue.
struct VAArgExpr : NodeOf<StmtKind::VAArgExpr, Expr> {
  Expr *List;
};

/// A `__c11_atomic_` or `__atomic_` operation on an object.
struct AtomicExpr : NodeOf<StmtKind::AtomicExpr, Expr> {
  BuiltinID Op;
  /// In the order written.
  ArrayRef<Expr *> Arguments;
};

/// A structure's value put in memory, so that an array in it has an address: `f().array`.
struct MaterializeTemporaryExpr : NodeOf<StmtKind::MaterializeTemporaryExpr, Expr> {
  Expr *Operand;
};

/// A full expression whose temporaries end with it.
struct ExprWithCleanups : NodeOf<StmtKind::ExprWithCleanups, Expr> {
  Expr *Operand;
};

} // namespace sysu::asg
