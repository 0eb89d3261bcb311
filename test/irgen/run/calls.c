// Variadic, old-style and indirect calls, and functions that return twice.
// RUN: sysu-cc -w -O0 %s -o %t && %t
// RUN: sysu-cc -w -O2 %s -o %t && %t

#include "../Inputs/expect.h"
#include <setjmp.h>
#include <stdarg.h>

struct pair {
  double real;
  int whole;
};

static double sum(const char *kinds, va_list list) {
  double total = 0;
  for (; *kinds; kinds++)
    total += *kinds == 'i'   ? va_arg(list, int)
             : *kinds == 'd' ? va_arg(list, double)
             : *kinds == 'L' ? va_arg(list, long double)
                             : va_arg(list, struct pair).whole;
  return total;
}

static double twice(const char *kinds, ...) {
  va_list list, copy;
  va_start(list, kinds);
  va_copy(copy, list);
  double total = sum(kinds, list) + sum(kinds, copy);
  va_end(copy);
  va_end(list);
  return total;
}

int promoted();
static int early(void) { return promoted(300, 1.5f, "x"); }
int promoted(c, f, s)
unsigned char c;
float f;
char *s;
{
  return c + f * 2 + *s;
}

typedef union __attribute__((transparent_union)) {
  int *number;
  char *letter;
} any;
static int first(any pointer) { return *pointer.letter; }

static int declaredAsUnion(any), declaredAsMember(int *);
static int declaredAsUnion(int *pointer) { return *pointer; }
static int declaredAsMember(any pointer) { return *pointer.number; }

static jmp_buf place;
static void fail(int code) { longjmp(place, code); }

static int fallsOff(int n) {
  if (n)
    return n;
}

int main(void) {
  struct pair p = {0.5, 100};
  EXPECT(twice("iiiiiiidddddddddLpp", 1, 1, 1, 1, 1, 1, (char)1, .5, .5, .5, .5, .5, .5, .5, .5, .5f,
               10.0L, p, p) == 443);
  int (*unknown)() = promoted;
  EXPECT(early() == 47 + 'x' && (**unknown)(1, 0.0, "") == 1);
  int number = 5;
  EXPECT(first(&number) == 5 && first("a") == 'a');
  EXPECT(declaredAsUnion(&number) == 5 && declaredAsMember(&number) == 5);
  fallsOff(0);

  volatile int tries = 0;
  if (setjmp(place) < 3)
    fail(++tries);
  EXPECT(tries == 3);
}
