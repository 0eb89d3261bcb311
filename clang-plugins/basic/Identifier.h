// Interned names. Each points at its macro and its declarations, so that one hash lookup in the
// lexer serves every later stage.

#pragma once

#include "basic/LangOptions.h"
#include "basic/TokenKinds.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Allocator.h"

#include <vector>

namespace sysu {

struct Macro;

class Identifier {
public:
  Identifier(const Identifier &) = delete;

  /// Followed by a null byte.
  llvm::StringRef name() const { return {reinterpret_cast<const char *>(this + 1), Length}; }
  /// tok::identifier, or the keyword.
  tok::Kind kind() const { return Kind; }

  // These belong to sema.
  void *Binding = nullptr, *TagBinding = nullptr, *LabelBinding = nullptr;

  // These belong to the preprocessor.
  uint16_t ParameterNumber = 0; ///< From 1, while a macro with this parameter is being defined.
  uint8_t Directive = 0;
  Macro *Definition = nullptr;

private:
  friend class IdentifierTable;
  explicit Identifier(uint32_t Length) : Length(Length) {}

  uint32_t Length;
  tok::Kind Kind = tok::identifier;
};

class IdentifierTable {
public:
  /// Starts with the keywords of the dialect.
  explicit IdentifierTable(const LangOptions &Lang = {});

  /// Never null.
  Identifier *get(llvm::StringRef Name);
  /// Visits every identifier, in no useful order.
  void forEach(llvm::function_ref<void(Identifier &)> Visit) const;

private:
  struct Slot {
    Identifier *Name = nullptr;
    uint32_t Hash = 0;
  };

  Identifier *insert(Slot &Free, llvm::StringRef Name, uint32_t Hash);
  void grow();

  std::vector<Slot> Slots;
  size_t Count = 0;
  llvm::BumpPtrAllocatorImpl<llvm::MallocAllocator, 65536> Arena;
};

} // namespace sysu
