// JSON trees, as far as comparing them needs: any JSON whose nodes have Clang's shape, with
// implicit nodes and comments dropped, addresses blanked, and elided files and lines filled in.
//
// Reading and comparing recurse as deep as the tree is, so call them on a large stack.

#pragma once

#include "compare/Difference.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/Error.h"

#include <memory>
#include <optional>

namespace sysu::compare {

struct OutlineNode {
  /// A key below the node, such as "type.qualType", and its value as text.
  struct Property {
    llvm::StringRef Key, Value;
  };

  Place Where;
  /// Sorted by key.
  llvm::ArrayRef<Property> Properties;
  llvm::ArrayRef<OutlineNode> Children;

  std::optional<llvm::StringRef> find(llvm::StringRef Key) const;
  llvm::StringRef kind() const { return find("kind").value_or(""); }
};

struct TreeOutline {
  OutlineNode Root;
  std::unique_ptr<llvm::BumpPtrAllocator> Storage;
};

/// An error says "LINE:COLUMN: what is wrong".
llvm::Expected<TreeOutline> readTreeOutline(llvm::StringRef Json);

/// The keys that the course marks; the first three are worth more than the last.
inline constexpr llvm::StringRef CourseKeys[] = {"kind", "name", "value", "type.qualType"};

/// Compares only \p Keys, unless that is empty.
std::optional<Difference> firstDifference(const OutlineNode &Expected, const OutlineNode &Actual,
                                          llvm::ArrayRef<llvm::StringRef> Keys = {});

} // namespace sysu::compare
