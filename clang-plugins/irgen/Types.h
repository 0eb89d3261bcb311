// The LLVM type of each C type. Sizes and offsets are the graph's, and every access states its own
// alignment, so an LLVM type only has to have the right size and put its fields in the right
// places.

#pragma once

#include "irgen/Values.h"

#include "llvm/IR/DerivedTypes.h"

#include <memory>

namespace llvm {
class DataLayout;
class Module;
} // namespace llvm

namespace sysu::irgen {

struct FieldAccess {
  /// In bytes, of the field or of a bit-field's storage unit.
  uint64_t Offset = 0;
  /// Its index in the LLVM type; not for a bit-field or a member of a union.
  unsigned Element = 0;
  /// A bit-field is read and written through an integer of this many bytes, from bit \p Shift.
  unsigned UnitSize = 0;
  unsigned Shift = 0;
};

struct RecordLayout {
  /// Bit-fields, unions and unusual padding are arrays of bytes in it.
  llvm::StructType *Ty = nullptr;
  SmallVector<FieldAccess, 8> Fields;
};

class TypeLowering {
public:
  TypeLowering(const Context &Graph, llvm::Module &M);

  /// For a variable array: the type of its innermost elements of fixed size.
  llvm::Type *inMemory(QualType T);
  /// Not for an aggregate.
  llvm::Type *asValue(QualType T) {
    T = withoutAtomic(T);
    return T->isBool() ? Boolean : inMemory(T);
  }
  const RecordLayout &layout(const RecordDecl &Record);
  llvm::Type *bytes(uint64_t Count) const;

  Align alignOf(QualType T) const { return Align(Graph.alignOf(T)); }
  /// What the address that is an aggregate's value can be trusted to have.
  Align alignOfValue(QualType T) const { return alignOf(withoutAtomic(T).canonical()); }
  /// For a variable that this file defines, which may get more than its type promises.
  Align alignOfDefinition(const VarDecl &Variable) const;

private:
  llvm::Type *lower(const Type &T);
  llvm::StructType *structure(const RecordDecl &Record, RecordLayout &Layout);

  const Context &Graph;
  llvm::LLVMContext &LLVM;
  const llvm::DataLayout &DL;
  llvm::Type *Boolean, *Pointer;
  llvm::Type *Builtins[static_cast<unsigned>(BuiltinKind::None)] = {};
  llvm::DenseMap<const Type *, llvm::Type *> Lowered;
  llvm::DenseMap<const RecordDecl *, std::unique_ptr<RecordLayout>> Layouts;
};

} // namespace sysu::irgen
