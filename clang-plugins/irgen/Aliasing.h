// Type-based alias analysis: tags that tell the optimiser which accesses cannot overlap.

#pragma once

#include "irgen/Values.h"

namespace llvm {
class LLVMContext;
class MDNode;
} // namespace llvm

namespace sysu::irgen {

class Aliasing {
public:
  Aliasing(const Context &Graph, llvm::LLVMContext &LLVM);

  /// For a load or store of the scalar at \p P; null if it may overlap anything.
  llvm::MDNode *tag(const Place &P) { return IsEnabled ? findTag(P) : nullptr; }
  AccessPath pathToMember(const Place &Record, const FieldDecl &Field) const;

private:
  llvm::MDNode *findTag(const Place &P);
  llvm::MDNode *scalarNode(QualType T);
  llvm::MDNode *structNode(const RecordDecl &Record);

  llvm::LLVMContext &LLVM;
  bool IsEnabled;
  llvm::MDNode *Character = nullptr;
  llvm::DenseMap<const RecordDecl *, llvm::MDNode *> Structs;
  /// By a structure and an offset in it, or by a scalar type.
  llvm::DenseMap<std::pair<const void *, uint64_t>, llvm::MDNode *> Tags;
};

} // namespace sysu::irgen
