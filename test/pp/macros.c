// Macro replacement gives Clang's tokens, with the same spacing and the same locations.
// RUN: %python %root/test/pp/Inputs/same_tokens.py -DGIVEN -DVALUE=3 '-DCALL(x)=[x]' -DGONE -UGONE %s
// RUN: %python %root/test/pp/Inputs/same_tokens.py -std=c17 %s

GIVEN VALUE CALL(1) GONE __STDC_VERSION__ __STRICT_ANSI__ __INT_MAX__

#define EMPTY
#define ID(x) x
#define STR(x) #x
#define XSTR(x) STR(x)
#define CAT(a, b) a##b
EMPTY first EMPTY+EMPTY+ ID()ID( )last
ID ID
(on_next_line) ID(ID)(not_rescanned) ID(ID(ID(1))) ID((a, b))

// A macro is not expanded inside itself, even after it has been enabled again.
#define SELF SELF + ID(SELF)
#define PING PONG
#define PONG PING
#define OPEN ID(OPEN
#define TAKE(a) a *GIVE
#define GIVE(a) TAKE(a)
SELF ID(SELF) PING PONG OPEN) TAKE(2)(9)

STR(  a   +  b  ) STR("q\n" '\'') STR() STR(a/**/b
  c) XSTR(EMPTY a EMPTY) STR(\n) XSTR(__LINE__) STR(你好，世界)
CAT(a, b) CAT(, b) CAT(a, ) CAT(, ) CAT(1, e) CAT(+, =) CAT(L, "s") CAT(EMP, TY) CAT(in, t) CAT(a b, c d)
#define HASHES # ## #
XSTR(HASHES) ID(a ## b)

#define LOG(format, ...) f(format, ##__VA_ARGS__)
#define ONLY(...) g(0, ##__VA_ARGS__)
#define NAMED(rest...) h(rest) #rest
#define OPT(a, ...) a __VA_OPT__(, [__VA_ARGS__]) a##__VA_OPT__(x y)##a #__VA_OPT__(a)
LOG(1) LOG(1, ) LOG(1, 2, 3) ONLY() ONLY(1) NAMED() NAMED(1, 2) OPT(p) OPT(p, EMPTY) OPT(p, 1, 2)

#define LINE(x) __LINE__ x
LINE(
  __LINE__
) __FILE__ __FILE_NAME__ __BASE_FILE__ __INCLUDE_LEVEL__ __COUNTER__ ID(__COUNTER__)

ID(
#ifdef ID
  directive_in_argument
#endif
)

#pragma push_macro("ID")
#undef ID
ID(1)
#pragma pop_macro("ID")
ID(2) _Pragma("push_macro(\"CAT\")") after ID(_Pragma(STR(pop_macro("CAT"))) inside)
