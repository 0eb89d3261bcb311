// Debug information: lines and scopes, and under full -g also variables and their types.

#pragma once

#include "irgen/IRGen.h"
#include "irgen/Values.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/IR/DIBuilder.h"

namespace sysu::irgen {

class DebugInfo {
public:
  DebugInfo(const Context &Graph, const IRGenOptions &Options, llvm::Module &M);
  void finish();

  void beginFunction(const FunctionDecl &Function, llvm::Function &F);
  void endFunction();
  void openBlock(SourceLocation Loc);
  void closeBlock();
  /// In the innermost open scope.
  llvm::DILocation *location(SourceLocation Loc);

  /// \p Number counts parameters from 1, and is 0 for any other variable.
  void describeLocal(const VarDecl &Variable, Value *Storage, unsigned Number, BasicBlock *At);
  /// A hidden variable that holds the bound of a variable array.
  void describeBound(const Expr &Bound, Value *Storage, BasicBlock *At);
  void describeLabel(const LabelDecl &Label, SourceLocation Loc, BasicBlock *At);
  void describeGlobal(const VarDecl &Variable, QualType T, llvm::GlobalVariable &Global);

private:
  struct Position {
    llvm::DIFile *File;
    unsigned Line, Column;
  };
  Position positionOf(SourceLocation Loc);
  llvm::DIFile *file(StringRef Name);

  // DebugTypes.cpp. Null stands for void.
  llvm::DIType *type(QualType T);
  llvm::DIType *unqualifiedType(const Type &T);
  llvm::DIType *basicType(const Type &T);
  llvm::DIType *arrayType(const ArrayType &Array);
  llvm::DISubroutineType *functionType(const FunctionType &Function);
  llvm::DIType *tagType(const TagType &Tag);
  llvm::DIType *recordType(const RecordDecl &Record, const Type &Key);
  llvm::DIType *enumType(const EnumDecl &Enum);

  const Context &Graph;
  llvm::Module &M;
  bool IsFull;
  llvm::DIBuilder DI;
  llvm::SmallString<128> Directory;
  llvm::DICompileUnit *CompileUnit;
  llvm::StringMap<llvm::DIFile *> Files;
  /// From the function to its innermost open block.
  SmallVector<llvm::DILocalScope *> Scopes;
  llvm::DenseMap<uintptr_t, llvm::DIType *> Described;
  llvm::DenseMap<const Expr *, llvm::DILocalVariable *> Bounds;
};

} // namespace sysu::irgen
