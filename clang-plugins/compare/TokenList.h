// Token dumps, as far as comparing them needs. Unlike import/TokenReader, this takes any text for a
// token's kind and spelling, since finding the wrong ones is the point.

#pragma once

#include "compare/Difference.h"

#include <optional>
#include <vector>

namespace sysu::compare {

/// One record. The strings point into the dump.
struct DumpedToken {
  llvm::StringRef Kind, Spelling, Flags, Location;
};

using TokenList = std::vector<DumpedToken>;

/// Lines that are no records, such as Clang's warnings, are passed over.
TokenList readTokenList(llvm::StringRef Dump);

/// How far two tokens agree; each step includes those before it.
enum class TokenAgreement { None, Spelling, Location, Flags };

/// Places inside <built-in> and <scratch space> count as equal.
TokenAgreement agreement(const DumpedToken &Expected, const DumpedToken &Actual);

/// With \p EndByKind, only the kind of `eof` counts.
std::optional<Difference> firstDifference(const TokenList &Expected, const TokenList &Actual,
                                          bool EndByKind = false);

} // namespace sysu::compare
