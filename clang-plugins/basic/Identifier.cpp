// The table of names: open addressing, with the hashes kept beside the pointers.

#include "basic/Identifier.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/xxhash.h"

#include <utility>

using namespace llvm;
using namespace sysu;

IdentifierTable::IdentifierTable(const LangOptions &Lang) : Slots(2048) {
  const bool Always = true, Never = false, GNU = Lang.GNU, C99 = Lang.atLeast(Standard::C99);
  const bool C99OrGNU = C99 || GNU;
  const struct {
    StringLiteral Spelling;
    tok::Kind Kind;
    bool IsEnabled;
  } Keywords[] = {
#define KEYWORD(Spelling, Dialects) {#Spelling, tok::kw_##Spelling, Dialects},
#define ALIAS(Spelling, Keyword) {#Spelling, tok::kw_##Keyword, Always},
#include "basic/Tokens.def"
  };
  for (auto [Spelling, Kind, IsEnabled] : Keywords)
    if (IsEnabled)
      get(Spelling)->Kind = Kind;
}

Identifier *IdentifierTable::get(StringRef Name) {
  auto Hash = static_cast<uint32_t>(xxh3_64bits(Name));
  size_t Mask = Slots.size() - 1;
  for (size_t Index = Hash & Mask;; Index = (Index + 1) & Mask) {
    Slot &Candidate = Slots[Index];
    if (!Candidate.Name)
      return insert(Candidate, Name, Hash);
    if (Candidate.Hash == Hash && Candidate.Name->name() == Name)
      return Candidate.Name;
  }
}

Identifier *IdentifierTable::insert(Slot &Free, StringRef Name, uint32_t Hash) {
  void *Memory = Arena.Allocate(sizeof(Identifier) + Name.size() + 1, alignof(Identifier));
  auto *New = new (Memory) Identifier(Name.size());
  *llvm::copy(Name, reinterpret_cast<char *>(New + 1)) = 0;
  Free = {New, Hash};
  if (++Count * 2 > Slots.size())
    grow();
  return New;
}

void IdentifierTable::grow() {
  std::vector<Slot> Old = std::exchange(Slots, std::vector<Slot>(Slots.size() * 4));
  size_t Mask = Slots.size() - 1;
  for (const Slot &Moved : Old) {
    if (!Moved.Name)
      continue;
    size_t Index = Moved.Hash & Mask;
    while (Slots[Index].Name)
      Index = (Index + 1) & Mask;
    Slots[Index] = Moved;
  }
}

void IdentifierTable::forEach(function_ref<void(Identifier &)> Visit) const {
  for (const Slot &Each : Slots)
    if (Each.Name)
      Visit(*Each.Name);
}
