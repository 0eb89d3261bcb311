// The table of a memoised recursion: its layout, and the code that searches and fills it.

#pragma once

#include "llvm/IR/IRBuilder.h"

namespace sysu {

class MemoTable {
public:
  MemoTable(llvm::ArrayRef<llvm::Type *> KeyTypes, llvm::Type *ResultType,
            const llvm::DataLayout &DL);

  static bool canHold(const llvm::Type *Ty);

  /// Allocates a table in the current frame. It may miss \p Credit times before its first hit.
  llvm::Value *emitEmptyTable(llvm::IRBuilderBase &B, llvm::Value *Credit) const;

  using Emitter = llvm::function_ref<llvm::Value *()>;

  /// The result for \p Keys: from the table, else from \p Compute, which may use the table again,
  /// or, once the table has stopped paying, from \p GiveUp. Splits the builder's block.
  llvm::Value *emitLookup(llvm::IRBuilderBase &B, llvm::Value *Table,
                          llvm::ArrayRef<llvm::Value *> Keys, Emitter Compute,
                          Emitter GiveUp) const;

private:
  struct Place;
  Place emitPlace(llvm::IRBuilderBase &B, llvm::Value *Table,
                  llvm::ArrayRef<llvm::Value *> KeyBits) const;

  /// The bits of each key, then the result.
  llvm::StructType *EntryType;
  llvm::StructType *TableType;
  unsigned Log2Entries;
};

} // namespace sysu
