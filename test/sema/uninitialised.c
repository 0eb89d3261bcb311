// RUN: sysu-parse -fsyntax-only -Wall %s 2>&1 | FileCheck %s --implicit-check-not={{warning:}}
// RUN: sysu-parse -fsyntax-only %s 2>&1 | count 0

void fill(int *);
_Noreturn void fail(void);

int both(int c) { int x; if (c) x = 1; else x = 2; return x; }
int by_address(void) { int x; fill(&x); return x; }
int same_condition(int c) { int x; if (c) x = 1; fill(&c); return c ? x : 0; }
int short_circuit(int c) { int x; return !(c && (x = c)) ? 0 : x; }
int stops(int c) { int x; if (c) x = 1; else fail(); return x; }
int unevaluated(void) { int x; (void)x; return sizeof x; }
int loop_may_not_run(int n) { int x; for (int i = 0; i < n; i++) x = i; return x; }
int no_default(int c) { int x; switch (c) { case 0: x = 1; break; case 1: x = 2; } return x; }
int previous(int n) { int p, s = 0; for (int i = 0; i < n; i++) { if (i) s += p; p = i; } return s; }
int backwards(void) { int x; goto set; use: return x; set: x = 1; goto use; }

// CHECK: :[[#@LINE+1]]:{{[0-9]+}}: warning: variable 'x' is uninitialized when used here
int never(void) { int x; return x; }
// CHECK: :[[#@LINE+1]]:{{[0-9]+}}: warning: variable 's' is uninitialized when used here
int sum(int n) { int s; while (n--) s += n; return s; }
// CHECK: :[[#@LINE+1]]:{{[0-9]+}}: warning: variable 'm' is uninitialized when used here
int largest(int *a) { int m; for (; *a; a++) if (*a > m) m = *a; return 0; }
// CHECK: :[[#@LINE+1]]:{{[0-9]+}}: warning: variable 'p' is uninitialized when used here
void pointer(void) { int *p; *p = 1; }
// CHECK: :[[#@LINE+1]]:{{[0-9]+}}: warning: variable 'x' is uninitialized when used here
int anew(int n) { while (n) { int x; if (n > 9) { x = 1; n -= x; } else n -= x; } return n; }
// CHECK: :[[#@LINE+1]]:{{[0-9]+}}: warning: variable 'x' is used uninitialized whenever this condition is false
int half(int c) { int x; if (c > 0) x = 1; return x; }
