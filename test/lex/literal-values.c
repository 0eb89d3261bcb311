// Constants and strings have the values that Clang gives them.
// RUN: clang -w -fsyntax-only %s
// RUN: sysu-parse -w -fsyntax-only %s

#define IS(value, type) _Generic(value, type: 1, default: 0)
_Static_assert(0x1F == 31 && 017 == 15 && 0b101 == 5 && 0 == 00, "");
_Static_assert(18446744073709551615u == -1ul && 999999999 + 1 == 1000000000, "");
_Static_assert(IS(1lu, unsigned long) && IS(1uLL, unsigned long long) && IS(0xffffffff, unsigned), "");
_Static_assert(IS(1.f, float) && IS(1e0L, long double) && IS(2.0if, _Complex float), "");
_Static_assert((int)0x1.8p1 == 3 && (int)09.5 == 9 && (int)1e+2 == 100 && (int)0x.8p2 == 2, "");
_Static_assert('\n' == 10 && '\e' == 27 && '\101' == 'A' && '\x41' == 'A' && '\q' == 'q', "");
_Static_assert('\xff' == (char)-1 && 'ab' == 0x6162 && 'abcde' == 'bcde', "");
_Static_assert(L'汉' == 0x6c49 && u'\u00e9' == 0xe9 && U'\U0001F600' == 0x1f600, "");
_Static_assert(sizeof "\1234" == 3 && sizeof "\x1" "2" == 3 && sizeof "汉\u00e9" == 6, "");
_Static_assert(sizeof(u"\U0001F600") == 6 && sizeof("a" L"汉") == 12 && sizeof(u8"a" "b") == 3, "");
