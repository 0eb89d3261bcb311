// RUN: %python %root/test/pp/Inputs/same_tokens.py %s
// RUN: sysu-lex -w %s | FileCheck %s --implicit-check-not=wrong
// CHECK-COUNT-9: 'right'

#if 1 + 2 * 3 == 7 && (7 / -2 == -3) && -7 % 2 == -1 && (1 << 62 >> 61) == 2 && -8 >> 1 == -4
right
#endif
#if -1 < 0u || (0 ? 1u : -1) < 0 || 0xffffffffffffffff < 0 || ~0 != -1 || (5 & 3 | 8 ^ 1) != 9
wrong
#elif 'a' == 97 && L'\xffff' == 65535 && undefined == 0 && int == 0 && (1, 2) == 2
right
#elif 1 / 0
wrong
#else
wrong
#endif
#if (0 && 1 / 0) || (1 || 1 % 0) && (1 ? 2 : 1 / 0) == 2 && (0 ? 1 : 0 ? 2 : 3) == 3
right
#endif

#define ZERO 0
#define HAS(name) defined(name##_FLAG)
#define A_FLAG
#if defined ZERO && !ZERO && HAS(A) && !HAS(B) && defined(__FILE__)
right
#endif
#ifdef MISSING
#elifndef ZERO
#elifdef ZERO
right
#endif

#if 0
wrong, and it's not even C
#nonsense
#if 1
#else
#endif
"/*"
/*
#endif
*/
// \
#endif
x #endif
  /* comment */ %: /**/ else
right
#endif
#

#if __has_include(<stddef.h>) && !__has_include("missing.h") && __has_include(__FILE__)
right
#endif
#if __has_builtin(__builtin_expect) && !__has_builtin(nothing) && __has_attribute(__packed__)
right
#endif
#if __has_feature(c_atomic) && !__has_extension(nothing) && !__is_identifier(int)
right
#endif
