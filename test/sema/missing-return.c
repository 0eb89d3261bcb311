// RUN: sysu-parse -fsyntax-only  %s 2>&1 | FileCheck %s --implicit-check-not={{warning:}}

#include <assert.h>
void exit(int);
_Noreturn void fail(void);
enum side { LEFT, RIGHT };

int both(int n) { if (n) return 1; else return 2; }
int forever(int n) { while (1) if (n--) return n; }
int leaves(int n) { if (n) exit(1); else fail(); }
int asserts(int n) { if (n) return 1; assert(0 && "unreachable"); }
int with_default(int n) { switch (n) { case 1: return 1; default: return 0; } }
int every_enumerator(enum side s) { switch (s) { case LEFT: return 1; case RIGHT: return 2; } }
int jumps(int n) { again: if (n) return 1; goto again; }
int once(void) { do { return 1; } while (0); }
int main(void) {}

// CHECK: :[[#@LINE+1]]:{{[0-9]+}}: warning: non-void function does not return a value [
int none(void) {}
// CHECK: :[[#@LINE+1]]:{{[0-9]+}}: warning: non-void function does not return a value in all control paths
int half(int n) { if (n) return 1; }
// CHECK: :[[#@LINE+1]]:{{[0-9]+}}: warning: non-void
int breaks(int n) { for (;;) { if (n) break; return 1; } }
// CHECK: :[[#@LINE+1]]:{{[0-9]+}}: warning: non-void
int one_enumerator(enum side s) { switch (s) { case LEFT: return 1; } }
// CHECK: :[[#@LINE+1]]:{{[0-9]+}}: warning: non-void
int after_label(int n) { if (n) goto end; return 1; end:; }
