// A JSON tree in pieces: one declaration at file scope is in memory at a time.

#pragma once

#include "basic/SourceLocation.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace sysu {
class SourceManager;
} // namespace sysu

namespace sysu::import {

using llvm::StringRef;

/// One JSON object.
struct JsonNode {
  struct Member {
    StringRef Key;
    /// A string, a number, "true" or "false".
    StringRef Text;
    const JsonNode *Object;
  };

  /// Of its opening brace.
  size_t Offset = 0;
  llvm::ArrayRef<Member> Members;
  /// What is under "inner", or under "array_filler", where the filler comes first.
  llvm::ArrayRef<const JsonNode *> Children;
  bool HasFiller = false;
  /// The members "loc" and "range".
  SourceLocation Loc;
  SourceRange Range;

  const Member *find(StringRef Key) const {
    for (const Member &M : Members)
      if (M.Key == Key)
        return &M;
    return nullptr;
  }
  /// Empty if it is missing.
  StringRef text(StringRef Key) const {
    const Member *M = find(Key);
    return M ? M->Text : StringRef();
  }
  bool is(StringRef Key) const { return text(Key) == "true"; }
  StringRef kind() const { return text("kind"); }
  /// `{}`, which stands for a clause that is left out.
  bool isAbsent() const { return Members.empty() && Children.empty(); }
};

struct JsonFault {
  size_t Offset;
  std::string Message;
};

/// Calls \p Take on each child of the root, until it returns false. Adds the locations to
/// \p Sources, and then the main file, which has a name and no text.
std::optional<JsonFault> parseJsonTree(StringRef Text, SourceManager &Sources,
                                       llvm::function_ref<bool(const JsonNode &)> Take);

} // namespace sysu::import
