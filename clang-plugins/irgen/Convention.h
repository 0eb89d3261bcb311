// Calling conventions. LLVM's back ends assign registers to scalars; which scalars stand for a
// record or a complex number is the front end's to say, and differs for each target.

#pragma once

#include "irgen/Types.h"

#include "llvm/IR/Attributes.h"

#include <memory>

namespace sysu::irgen {

class Builder;

/// Bytes of a value that travel as one LLVM argument. The last may reach past the value's end.
struct Piece {
  llvm::Type *Ty;
  uint64_t Offset = 0;
};

/// How one argument or result travels.
struct Passing {
  enum Way : uint8_t {
    Ignored,
    /// A scalar, as itself.
    Direct,
    InPieces,
    /// Copied among the arguments on the stack: `byval`.
    OnStack,
    /// As the address of a copy. For a result, the caller passes the address first: `sret`.
    ByAddress,
  };

  Way How = Ignored;
  SmallVector<Piece, 2> Pieces = {};
  /// What it needs if it is, or ends up, on the stack.
  llvm::MaybeAlign StackAlignment = {};
  llvm::Attribute::AttrKind Extension = llvm::Attribute::None;

  // Convention::signature fills in the rest.
  QualType Ty = {};
  /// Of its first LLVM argument.
  unsigned Index = 0;
};

struct Signature {
  Passing Result;
  SmallVector<Passing, 4> Arguments;
  llvm::FunctionType *Ty;
  llvm::AttributeList Attributes;
};

/// A scalar inside a record, an array or a complex number.
struct Leaf {
  QualType Ty;
  uint64_t Offset;
  const FieldDecl *BitField;
  bool IsInUnion;
};

class Convention {
public:
  static std::unique_ptr<Convention> create(const Context &Graph, TypeLowering &Types);
  Convention(const Context &Graph, TypeLowering &Types);
  virtual ~Convention() = default;

  /// Of a function of this type, or of a call that passes just its parameters.
  const Signature &signature(const FunctionType &Function);
  /// Of one call. Those of \p Arguments past the first \p Named match an ellipsis.
  Signature signature(QualType Result, ArrayRef<QualType> Arguments, size_t Named, bool IsVariadic);

  /// `va_arg`: moves the va_list at \p List past an argument of type \p T, and says where that is.
  virtual Address nextArgument(Builder &B, Value *List, QualType T) = 0;

protected:
  /// The argument registers taken so far.
  struct Registers {
    unsigned Integer = 0, Floating = 0;
  };

  // \p T is canonical, not atomic, and takes up room.
  virtual Passing result(QualType T, Registers &Taken) = 0;
  virtual Passing argument(QualType T, bool IsNamed, Registers &Taken) = 0;

  static bool isComposite(QualType T) { return T->isRecord() || T->isComplex(); }
  /// A scalar, extended to 32 bits if it is narrower.
  Passing promoted(QualType T) const;
  /// Up to 16 bytes as they lie in memory, in one or two integer registers.
  Passing inWords(QualType T, bool IsAlignedPair) const;
  /// Whether \p T is nothing but unnamed bit-fields and things of no size.
  bool isAllPadding(QualType T) const;
  /// Visits in order while \p Visit returns true, and says whether it always did.
  bool forEachLeaf(QualType T, llvm::function_ref<bool(const Leaf &)> Visit) const {
    return forEachLeaf({T, 0, nullptr, false}, Visit);
  }
  /// For `va_arg`: takes \p Size bytes from the 8-byte slots that the pointer at \p Cursor walks.
  static Value *nextOnStack(Builder &B, Address Cursor, uint64_t Size, Align Alignment);

  const Context &Graph;
  TypeLowering &Types;
  llvm::LLVMContext &LLVM;

private:
  Passing classify(QualType T, llvm::function_ref<Passing(QualType)> Rule) const;
  llvm::AttributeSet describe(const Passing &P, bool IsResult) const;
  bool forEachLeaf(const Leaf &Part, llvm::function_ref<bool(const Leaf &)> Visit) const;

  llvm::DenseMap<const Type *, std::unique_ptr<Signature>> Signatures;
};

std::unique_ptr<Convention> createX86Convention(const Context &Graph, TypeLowering &Types);
std::unique_ptr<Convention> createAArch64Convention(const Context &Graph, TypeLowering &Types);
std::unique_ptr<Convention> createRISCVConvention(const Context &Graph, TypeLowering &Types);

} // namespace sysu::irgen
