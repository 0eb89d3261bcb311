// The one table of limits. Past each comes a located error; docs/limits.md lists them for users.

#pragma once

#include <cstdint>

namespace sysu::limits {

/// Parentheses, blocks, unary operators, declarators and initialisers inside one another.
/// Chains such as `a + b + ...` and `else if` do not nest.
inline constexpr unsigned Nesting = 10'000;
/// The operators in one expression; labels and `else if` arms in a row.
inline constexpr unsigned Chain = 250'000;
/// How far into an array an initialiser may reach. The zeros after it are free.
inline constexpr uint64_t InitialisedElements = 1U << 27;

/// Files open inside one another.
inline constexpr unsigned IncludeDepth = 200;
/// Inclusions in one translation unit, not counting those that a guard makes empty.
inline constexpr unsigned Inclusions = 200'000;

inline constexpr unsigned MacroParameters = 65'534;
/// Macro calls inside one another's arguments, and parentheses and operators in an `#if`.
inline constexpr unsigned MacroNesting = 1'000;
/// The tokens handled, at all levels together, to expand one use of a macro in a file.
inline constexpr unsigned MacroExpansionTokens = 1U << 24;

/// The bytes in one object or type: what a 64-bit count of bits can measure.
inline constexpr uint64_t ObjectSize = (uint64_t{1} << 61) - 1;

/// Errors printed before the compiler gives up, unless -ferror-limit says otherwise.
inline constexpr unsigned Errors = 20;

} // namespace sysu::limits
