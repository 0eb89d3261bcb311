// The builtins, on values that are not known until the program runs.
// RUN: sysu-cc -w -O0 %s -lm -o %t && %t
// RUN: sysu-cc -w -O2 %s -lm -o %t && %t

#include "../Inputs/expect.h"

static void bits(void) {
  EXPECT(__builtin_clz(OPAQUE(1)) == 31 && __builtin_ctzl(OPAQUE(1L << 40)) == 40);
  EXPECT(__builtin_ffs(OPAQUE(0)) == 0 && __builtin_ffsll(OPAQUE(12)) == 3);
  EXPECT(__builtin_clrsb(OPAQUE(-1)) == 31 && __builtin_clrsbl(OPAQUE(2)) == 61);
  EXPECT(__builtin_popcountl(OPAQUE(-1L)) == 64 && __builtin_parity(OPAQUE(7)) == 1);
  EXPECT(__builtin_bswap16(OPAQUE(0x1234)) == 0x3412 && __builtin_bitreverse8(OPAQUE(1)) == 128);
  EXPECT(__builtin_rotateleft8(OPAQUE(0x81), 9) == 3 && __builtin_rotateright32(OPAQUE(1), 1) == 1U << 31);
}

static void overflow(void) {
  int i;
  unsigned char byte;
  unsigned long word;
  __int128 wide;
  EXPECT(__builtin_sadd_overflow(OPAQUE(0x7fffffff), 1, &i) && i == -0x7fffffff - 1);
  EXPECT(!__builtin_umull_overflow(OPAQUE(1UL << 31), 1UL << 32, &word) && word == 1UL << 63);
  EXPECT(!__builtin_add_overflow(OPAQUE(-1), 256U, &byte) && byte == 255);
  EXPECT(__builtin_sub_overflow(OPAQUE(0), 1, &word) && word == -1UL);
  EXPECT(__builtin_mul_overflow(OPAQUE(-1UL), -1UL, &wide) && !__builtin_mul_overflow(-1UL, -1, &wide));
  EXPECT(__builtin_mul_overflow(wide, wide, &wide));
}

static void floating(void) {
  double nan = OPAQUE(__builtin_nan("")), infinity = OPAQUE(__builtin_inf());
  EXPECT(__builtin_isnan(nan) && __builtin_isinf_sign(-infinity) == -1 && !__builtin_isfinite(nan));
  EXPECT(__builtin_isnormal(OPAQUE(1.0L)) && __builtin_signbit(OPAQUE(-0.0L)) && !__builtin_signbit(infinity));
  EXPECT(__builtin_fpclassify(0, 1, 2, 3, 4, OPAQUE(1e-40f)) == 3 && __builtin_fpclassify(0, 1, 2, 3, 4, OPAQUE(0.0)) == 4);
  EXPECT(__builtin_isunordered(nan, 1) && !__builtin_islessgreater(nan, 1) && __builtin_isless(1.f, infinity));
  EXPECT(__builtin_fabsf(OPAQUE(-2.f)) == 2 && __builtin_ceil(OPAQUE(1.5)) == 2 && __builtin_ceill(OPAQUE(-1.5L)) == -1);
  EXPECT(__builtin_fmax(nan, 1) == 1 && __builtin_sqrt(OPAQUE(9)) == 3 && __builtin_powi(OPAQUE(2), 10) == 1024);
  EXPECT(__builtin_isnan(__builtin_nanf(OPAQUE((const char *)""))));
}

static void memory(void) {
  char text[8] = "abcdef";
  char *copy = __builtin_alloca(OPAQUE(8)), *aligned = __builtin_alloca_with_align(1, 512);
  EXPECT(__builtin_memcpy(copy, text, 7) == copy && (long)aligned % 64 == 0);
  __builtin_memmove(copy + 1, copy, OPAQUE(3));
  __builtin_memset(copy + 4, 'x', 1);
  __builtin_prefetch(copy, 1);
  EXPECT(__builtin_strcmp(copy, "aabcxf") == 0 && __builtin_strlen(copy) == 6);
  EXPECT(__builtin_object_size(text + 2, 0) == 6 && __builtin_object_size(OPAQUE(copy), 2) == 0);
  EXPECT(__builtin_assume_aligned(aligned, 64) == aligned && __builtin_frame_address(0) && __builtin_return_address(0));
}

int main(void) {
  bits();
  overflow();
  floating();
  memory();
  int effects = 0;
  EXPECT(__builtin_expect(OPAQUE(5), ++effects) == 5 && !__builtin_constant_p(++effects) && effects == 1);
  if (__builtin_expect(!effects || OPAQUE(0), 0))
    __builtin_trap();
  EXPECT(__builtin_labs(OPAQUE(-3)) == 3);
}
