// The driver and the plugin report the same constructs, and no others.
// RUN: not sysu-cc --subset=sysy -ferror-limit=0 -fsyntax-only %s 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: not clang -fplugin=libSysuAst.so -fplugin-arg-sysu-subset=sysy -ferror-limit=0 -fsyntax-only \
// RUN:   -isystem %lib/../include %s 2>&1 | FileCheck %s --implicit-check-not=error:

#include <sysy/sylib.h>

const int N = 4;
float grid[2][4] = {{1.5}, {0}};

int inside(int a[], float b[][4]) {
  int i = 0, local[N];
  while (i < N && !(a[i] == -1)) {
    if (b[0][i] > 0.5 || i % 2)
      break;
    local[i] = getint();
    i = i + 1;
  }
  return i;
}

// CHECK: :[[@LINE+1]]:5: error: {{.*}}SysY has no prototypes
int later(void);
// CHECK: :[[@LINE+1]]:1: error: {{.*}}SysY has no 'typedef'
typedef int Number;
// CHECK: :[[@LINE+1]]:8: error: {{.*}}SysY has no type 'double'
double wide;

int outside(int n) {
  // CHECK: :[[@LINE+1]]:8: error: {{.*}}SysY has no type 'int *'
  int *p;
  // CHECK: :[[@LINE+1]]:9: error: {{.*}}SysY has no variable-length arrays
  int a[n];
  // CHECK: :[[@LINE+2]]:4: error: {{.*}}SysY has no operator '++'
  // CHECK: n = n + 1
  n++;
  // CHECK: :[[@LINE+2]]:8: error: {{.*}}SysY has no operator '*='
  // CHECK: a[0] = a[0] * (n + 1)
  a[0] *= n + 1;
  // CHECK: :[[@LINE+2]]:7: error: {{.*}}SysY has no character constants
  // CHECK: {{ 65$}}
  n = 'A';
  // CHECK: :[[@LINE+1]]:3: error: {{.*}}SysY has no 'for'
  for (n = 0; n < 2; n = n + 1)
    // CHECK: :[[@LINE+1]]:11: error: {{.*}}SysY has no operator '<<'
    n = n << 1;
  // CHECK: :[[@LINE+1]]:13: error: {{.*}}SysY has no assignments inside expressions
  return (n = 1);
}
