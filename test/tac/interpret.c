// The interpreter agrees with Clang's executable, on our IR and on Clang's, optimised or not.

// RUN: clang -w %s -o %t && %t one > %t.expected
// RUN: sysu-cc -w --interpret %s -- one | diff - %t.expected
// RUN: sysu-cc -w --interpret -O2 %s -- one | diff - %t.expected
// RUN: clang -w -S -emit-llvm %s -o %t.ll && sysu-cc --interpret %t.ll -- one | diff - %t.expected
// RUN: clang -w -O2 -g -c -emit-llvm %s -o %t.bc && sysu-cc --interpret %t.bc -- one | diff - %t.expected
// REQUIRES: x86_64

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define OPAQUE __attribute__((noinline))

struct small { float x, y; int tag; };
struct large { long items[5]; };
struct bits { unsigned low : 3; int middle : 17; unsigned long high : 40; };
struct node { struct node *next; int value; };

const char *const words[] = {"zero", "one", "two" + 1};
int table[3][4] = {{1, 2}, {3}}, *inside = &table[1][0];

OPAQUE void integers(int a, int b) {
  unsigned u = a;
  signed char c = a * 20;
  unsigned short s = a * 9999;
  long long wide = (long long)a << 40 >> 3;
  printf("%d %d %u %u %d %u %d\n", a / b, a % b, u / b, u % b, a >> 1, u >> 1, ~a ^ -b);
  printf("%d %d %lld %d%d%d %hhx\n", c, s, wide / b, a < b, u < b, !a, a);
  printf("%lld\n", (long long)((__int128)wide * wide >> 70));
}

OPAQUE void reals(float x, double y) {
  double nan = y * 0 / (y * 0);
  long double third = (long double)x / 3;
  printf("%a %e %d %u %Lf %d\n", -x * 1.1f, x / y, (int)-y, (unsigned)y, -third, third > 0.5);
  printf("%d%d%d [%*.*f] [%-5s] [%.2s]\n", nan < 1, !(nan >= 1), nan != nan, 7, 2, y, "ab", "abc");
}

OPAQUE struct small turn(struct small s) { return (struct small){s.y, s.x, s.tag + 1}; }
OPAQUE struct large bump(struct large l) { return l.items[4]++, l; }

OPAQUE double gather(int count, ...) {
  va_list list, again;
  va_start(list, count);
  va_copy(again, list);
  double sum = va_arg(again, int);
  while (count--)
    sum += va_arg(list, int);
  sum += va_arg(list, long double);
  sum += va_arg(list, struct large).items[4];
  sum += va_arg(list, double);
  va_end(again), va_end(list);
  return sum;
}

OPAQUE int control(int n) {
  static void *const places[] = {&&even, &&odd};
  int sum = 0, a = 1, b = 2;
  for (int i = 1; i <= n; i++) {
    int row[i], t = a;
    a = b, b = t;
    for (int j = 0; j < i; j++)
      row[j] = j * a;
    switch (i % 4) {
    case 0: sum += row[i - 1];
    case 1: sum ^= 5; break;
    default: goto *places[i & 1];
    }
  even:
    sum += b;
  odd:;
  }
  return sum;
}

static int twice(int x) { return 2 * x; }
OPAQUE int apply(int (*f)(int), int x) { return f(x); }

__attribute__((constructor)) static void before(void) { puts("before"); }
__attribute__((destructor)) static void after(void) { puts("after"); }

int main(int argc, char **argv) {
  integers(-7 * argc, 3);
  reals(argc * 1.25f, 1e3 / 7);

  struct small s = turn((struct small){1, 2, argc});
  struct large l = {{1, 2, 3, 4, argc}}, m = bump(l);
  struct bits b = {argc + 7, -argc, 1UL << 39};
  b.middle *= 1000;
  printf("%g %d %ld %ld %d %d %lu\n", s.x, s.tag, l.items[4], m.items[4], b.low, b.middle, b.high + 0UL);
  printf("%g %d %d %d\n", gather(3, 1, 2, 3, 0.5L, m, 0.25), control(9 + argc), apply(twice, 4), apply(abs, -4));

  struct node *list = NULL;
  for (int i = 0; i < 3000; i++) {
    struct node *head = calloc(1, sizeof *head);
    *head = (struct node){list, i};
    list = realloc(head, 2 * sizeof *head);
  }
  long total = 0;
  for (struct node *next; list; list = next)
    total += list->value, next = list->next, free(list);
  printf("%ld %s %d %td %zu\n", total, words[argc], *inside, inside - table[0], strlen(argv[1]));
  exit(0);
}
