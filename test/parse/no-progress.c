// A semicolon that is taken as forgotten must not hold the parser at one token for ever.
// RUN: not sysu-cc -fsyntax-only -ferror-limit=0 %s 2>&1 | FileCheck %s

int f(a)
// CHECK: error: expected ';' after a declaration
_Static_assert(1, "");
// CHECK: {{[1-9]}} errors generated
