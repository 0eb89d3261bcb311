// One text, several types: the reader takes the right one.
// RUN: clang -w -fsyntax-only -Xclang -ast-dump=json %s > %t.json
// RUN: sysu-cc --run %t.json | FileCheck %s

#include <stdio.h>

struct s { int a[4]; } outer[2];
struct holder { struct s inside; };
typedef long T;
typedef struct { char c[3]; } named;
static long wide(T x) { return x; }

int main(void) {
  int n = 2;
  int grid[n][n + 1], (*row)[n + 1] = grid;
  n = 10;
  // CHECK: 24 12 12
  printf("%zu %zu %td\n", sizeof grid, sizeof *row, (char *)(row + 1) - (char *)row);

  struct s *p = outer;
  {
    struct s { char c; } inner;
    struct holder h = {{{1, 2}}};
    typedef char T;
    struct named { long l; };
    named m;
    // CHECK: 16 1 16 2 1000 3 8
    printf("%zu %zu %td %d %ld %zu %zu\n", sizeof *p, sizeof inner,
           (char *)((n ? p : 0) + 1) - (char *)p, h.inside.a[1], wide(1000), sizeof m,
           sizeof(struct named));
  }

#define PAIR struct { char c; } small; struct { long l; } large;
  PAIR
  // CHECK: 1 8
  printf("%zu %zu\n", sizeof small, sizeof large);
}
