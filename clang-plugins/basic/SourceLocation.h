// Places in the source, as 32-bit numbers that only the SourceManager can explain.

#pragma once

#include <cstdint>

namespace sysu {

/// A byte of a file, or a token that a macro expansion produced.
class SourceLocation {
public:
  static constexpr uint32_t MacroBit = 1U << 31;

  constexpr SourceLocation() = default;
  static constexpr SourceLocation fromRaw(uint32_t Raw) { return SourceLocation(Raw); }
  constexpr uint32_t raw() const { return Raw; }

  constexpr bool isValid() const { return Raw != 0; }
  constexpr bool isMacro() const { return Raw & MacroBit; }

  /// The location \p Bytes further on in the same file or expansion. To point inside a token
  /// that may come from a dump, use SourceManager::advance.
  constexpr SourceLocation operator+(uint32_t Bytes) const { return SourceLocation(Raw + Bytes); }
  friend constexpr bool operator==(SourceLocation, SourceLocation) = default;

private:
  constexpr explicit SourceLocation(uint32_t Raw) : Raw(Raw) {}

  uint32_t Raw = 0;
};

/// From the start of a first token to the start of a last one.
struct SourceRange {
  constexpr SourceRange() = default;
  constexpr SourceRange(SourceLocation Begin, SourceLocation End) : Begin(Begin), End(End) {}
  constexpr explicit SourceRange(SourceLocation Loc) : Begin(Loc), End(Loc) {}

  constexpr bool isValid() const { return Begin.isValid() && End.isValid(); }
  friend constexpr bool operator==(SourceRange, SourceRange) = default;

  SourceLocation Begin, End;
};

} // namespace sysu
