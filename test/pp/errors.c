// Each faulty directive gets one located message, and reading goes on.
// RUN: not sysu-lex -ferror-limit=0 %s 2>&1 >/dev/null | FileCheck %s --implicit-check-not={{error:}} --implicit-check-not={{warning:}}

#define PAIR(a, b) a##b
// CHECK: :[[#@LINE+1]]:2: error: invalid preprocessing directive, did you mean '#include'?
#inlcude <stdio.h>
// CHECK: :[[#@LINE+1]]:8: error: macro name missing
#define
// CHECK: :[[#@LINE+1]]:9: error: macro name must be an identifier
#define 1
// CHECK: :[[#@LINE+1]]:8: error: 'defined' cannot be
#undef defined
// CHECK: :[[#@LINE+1]]:14: error: duplicate macro parameter name 'a'
#define F(a, a)
// CHECK: :[[#@LINE+1]]:13: error: expected comma
#define F(a b)
// CHECK: :[[#@LINE+1]]:12: error: missing ')'
#define F(a
// CHECK: :[[#@LINE+1]]:15: error: '#' is not followed
#define F(a) #b
// CHECK: :[[#@LINE+1]]:13: error: '##' cannot appear at end
#define F a ##
// CHECK: :[[#@LINE+1]]:16: error: missing ')' after __VA_OPT__
#define F(...) __VA_OPT__(a
// CHECK: :[[#@LINE+1]]:9: warning: 'PAIR' macro redefined
#define PAIR(a, b) a ## b
// CHECK: :[[#@LINE+1]]:7: error: too few arguments
PAIR(1)
// CHECK: :[[#@LINE+1]]:12: error: too many arguments
PAIR(1, 2, 3)
// CHECK: :[[#@LINE+1]]:1: error: pasting formed '+-'
PAIR(+, -)
// CHECK: :[[#@LINE+1]]:2: error: #else without #if
#else
// CHECK: :[[#@LINE+1]]:7: error: division by zero
#if 1 / 0
#endif
// CHECK: :[[#@LINE+1]]:8: error: expected value in expression
#if 1 +
#endif
// CHECK: :[[#@LINE+1]]:7: error: expected ')'
#if (1
#endif
// CHECK: :[[#@LINE+1]]:5: error: floating point literal
#if 1.5
#endif
// CHECK: :[[#@LINE+1]]:5: error: function-like macro 'G' is not defined
#if G(1)
#endif
// CHECK: :[[#@LINE+1]]:10: warning: extra tokens at end of #ifdef
#ifdef A B
#endif
// CHECK: :[[#@LINE+1]]:10: error: expected "FILENAME" or <FILENAME>
#include stdio.h
// CHECK: :[[#@LINE+2]]:10: warning: typographic '“' (U+201C) is not C's '"'
// CHECK: :[[#@LINE+1]]:10: error: expected "FILENAME" or <FILENAME>
#include “stdio.h”
// CHECK: :[[#@LINE+1]]:7: error: #line directive requires a positive integer
#line x
// CHECK: :[[#@LINE+1]]:2: error: it's all over
#error it's all over
// CHECK: :[[#@LINE+1]]:1: error: _Pragma takes a parenthesized string
_Pragma(1)
// CHECK: :[[#@LINE+1]]:1: warning: expected #pragma pack parameter
#pragma pack(3)
#pragma GCC poison gets
// CHECK: :[[#@LINE+1]]:1: error: attempt to use a poisoned identifier
gets
// CHECK: :[[#@LINE+2]]:2: error: unterminated conditional directive
// CHECK: :[[#@LINE+2]]:1: error: unterminated function-like macro invocation
#if 1
PAIR(1,
