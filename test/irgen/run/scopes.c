// Variable arrays and cleanups, on every way out of a scope.
// RUN: sysu-cc -w -O0 %s -o %t && %t
// RUN: sysu-cc -w -O2 %s -o %t && %t

#include "../Inputs/expect.h"

static char events[32], *next = events;
static void note(char *letter) { *next++ = *letter; }
#define GUARD(letter) __attribute__((cleanup(note))) char letter = #letter[0]

static int leave(void) {
  GUARD(a);
  for (int i = 0; i < 4; i++) {
    GUARD(b);
    if (i == 0)
      continue;
    GUARD(c);
    if (i == 2)
      break;
  }
  {
    GUARD(d);
    goto out;
  }
out:;
  GUARD(e);
  return next - events;
}

// Without the stack being given back, these would need 40 GB.
static void reuse(int size) {
  enum { Rounds = 100000 };
  for (int i = 0; i < Rounds; i++) {
    volatile char a[size];
    a[0] = 1;
    if (i % 2)
      continue;
  }
  for (int i = 0; i < Rounds; i++)
    switch (i % 2) {
    default: {
      volatile char a[size];
      a[0] = 1;
      break;
    }
    }
  for (int i = 0; i < Rounds; i++) {
    {
      volatile char a[size];
      a[0] = 1;
      goto forward;
    }
  forward:;
  }
  int round = 0;
backward:;
  volatile char a[size];
  a[0] = 1;
  if (++round < Rounds)
    goto backward;
}

static int corner(int rows, int columns, int grid[rows++][columns]) {
  return grid[rows - 2][columns - 1] + sizeof *grid;
}

static void shapes(int n) {
  typedef int row[n++];
  row grid[n], *last = &grid[n - 1];
  n = 100;
  EXPECT(sizeof(row) == 12 && sizeof grid == 48 && last - grid == 3);
  (*last)[2] = 7;
  EXPECT(corner(4, 3, grid) == 19 && (--last)[1][2] == 7);
  __typeof__(grid) twin;
  int mixed[2][n][3];
  EXPECT(sizeof twin == 48 && (char *)&mixed[1][1][1] - (char *)mixed == 1216);
  EXPECT(sizeof(char[n++]) == 100 && sizeof *(long (*)[n++])0 == 808 && n == 102);
}

int main(void) {
  EXPECT(leave() == 6 && memcmp(events, "bcbcbdea", 9) == 0);
  reuse(OPAQUE(100000));
  shapes(3);
}
