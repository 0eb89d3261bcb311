// Classes of source characters, and searches that take sixteen of them at a time.

#pragma once

#include <array>
#include <bit>
#include <cstdint>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace sysu {

/// A letter, a digit or an underscore.
inline bool isWordChar(char C) {
  static constexpr auto Table = [] {
    std::array<bool, 256> Is{};
    for (int I = 0; I != 128; ++I)
      Is[I] =
          (I >= 'a' && I <= 'z') || (I >= 'A' && I <= 'Z') || (I >= '0' && I <= '9') || I == '_';
    return Is;
  }();
  return Table[static_cast<uint8_t>(C)];
}

inline bool isNewline(char C) { return C == '\n' || C == '\r'; }
inline bool isBlank(char C) { return C == ' ' || C == '\t' || C == '\f' || C == '\v'; }
inline bool isNonASCII(char C) { return static_cast<uint8_t>(C) >= 0x80; }

#ifdef __SSE2__
/// A bit for each of the 16 bytes at \p P that is one of \p Wanted.
template <char... Wanted> unsigned matchSixteen(const char *P) {
  __m128i Bytes = _mm_loadu_si128(reinterpret_cast<const __m128i *>(P));
  return _mm_movemask_epi8((_mm_cmpeq_epi8(Bytes, _mm_set1_epi8(Wanted)) | ...));
}
#endif

/// The first of \p Wanted in [P, End), or End.
template <char... Wanted> const char *findAny(const char *P, const char *End) {
#ifdef __SSE2__
  for (; End - P >= 16; P += 16)
    if (unsigned Hits = matchSixteen<Wanted...>(P))
      return P + std::countr_zero(Hits);
#endif
  while (P != End && ((*P != Wanted) && ...))
    ++P;
  return P;
}

/// A bit for each of the first 64 bytes of [P, End) that is \p Wanted.
template <char Wanted> uint64_t positionsOf(const char *P, const char *End) {
  uint64_t Bits = 0;
  int I = 0;
#ifdef __SSE2__
  for (; I != 64 && End - P >= 64; I += 16)
    Bits |= uint64_t{matchSixteen<Wanted>(P + I)} << I;
#endif
  for (; I != 64 && I < End - P; ++I)
    Bits |= static_cast<uint64_t>(P[I] == Wanted) << I;
  return Bits;
}

/// The first character from \p P on that is not isWordChar. \p End points at a null byte.
inline const char *skipWordChars(const char *P, [[maybe_unused]] const char *End) {
#ifdef __SSE2__
  auto Within = [](__m128i Bytes, char Low, char High) {
    return _mm_cmpgt_epi8(Bytes, _mm_set1_epi8(Low - 1)) &
           _mm_cmplt_epi8(Bytes, _mm_set1_epi8(High + 1));
  };
  for (; End - P >= 16; P += 16) {
    __m128i Bytes = _mm_loadu_si128(reinterpret_cast<const __m128i *>(P));
    unsigned Word = _mm_movemask_epi8(Within(Bytes | _mm_set1_epi8(0x20), 'a', 'z') |
                                      Within(Bytes, '0', '9') | Within(Bytes, '_', '_'));
    if (Word != 0xffff)
      return P + std::countr_one(Word);
  }
#endif
  while (isWordChar(*P))
    ++P;
  return P;
}

} // namespace sysu
