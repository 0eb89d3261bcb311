// Each initialiser gives the same object in static and in automatic storage.
// RUN: sysu-cc -w -O0 %s -o %t && %t
// RUN: sysu-cc -w -O2 %s -o %t && %t

#include "../Inputs/expect.h"

struct point {
  int x, y;
};
union either {
  char small;
  long large;
  struct point point;
};
struct mixed {
  unsigned a : 3, : 2, b : 9;
  char name[6];
  union either u;
  _Bool flag;
  _Complex float z;
  long double real;
};
struct nest {
  struct point point;
  char text[4];
  int numbers[3];
};
int target[4];

static void dirtyStack(void) {
  volatile char junk[1 << 15];
  for (unsigned i = 0; i < sizeof junk; i++)
    junk[i] = -1;
}

#define CASE(name, type, holds, ...)                                                               \
  __attribute__((noinline)) static void name(void) {                                               \
    {                                                                                              \
      static __typeof__(type) v = __VA_ARGS__;                                                     \
      EXPECT(holds);                                                                               \
    }                                                                                              \
    __typeof__(type) v = __VA_ARGS__;                                                              \
    EXPECT(holds);                                                                                 \
  }                                                                                                \
  __attribute__((constructor)) static void run_##name(void) { dirtyStack(), name(), ++cases; }

static int cases;
CASE(scalar, int, v == 3, {3})
CASE(tail, int[1000], v[1] == 2 && v[2] == 0 && v[999] == 0, {1, 2})
CASE(sparse, short[500], v[0] == 0 && v[200] == 1 && v[201] == 0 && v[499] == 2, {[200] = 1, [499] = 2})
CASE(dense, char[12], v[0] == 1 && v[9] == 10 && v[11] == 0, {1, 2, 3, 4, 5, 6, 7, 8, 9, 10})
CASE(range, long[9], v[1] == 0 && v[2] == 7 && v[4] == 1 && v[6] == 7, {[2 ... 6] = 7, [4] = 1})
CASE(rows, int[3][100], v[0][1] == 2 && v[1][0] == 0 && v[2][99] == 3, {{1, 2}, [2][99] = 3})
CASE(negativeZero, double[2], 1 / v[0] < 0 && 1 / v[1] > 0, {-0.0})
CASE(exact, char[3], v[2] == 'c', "abc")
CASE(padded, char[300], v[1] == 'b' && v[2] == 0 && v[299] == 0, {"ab"})
CASE(wide, unsigned short[4], v[0] == 0x4e2d && v[1] == 0 && v[3] == 0, u"\u4e2d")
CASE(unions, union either[3], v[0].small == 1 && v[1].point.y == 3 && v[2].large == 0,
     {{1}, {.point = {2, 3}}})
CASE(fields, struct mixed,
     v.a == 5 && v.b == 300 && v.name[1] == 'i' && v.name[5] == 0 && v.u.large == -1 && v.flag &&
         __imag__ v.z == 2 && v.real == 0.5,
     {13, 300, "hi", {.large = -1}, 7, {1, 2}, 0.5})
CASE(addresses, void *[4], v[0] == target + 2 && *(char *)v[1] == 'b' && v[2] == dirtyStack && !v[3],
     {&target[2], "abc" + 1, dirtyStack})
CASE(number, long, v == (long)target + 4, (long)&target[1])
CASE(update, struct nest[1],
     v->point.x == 1 && v->point.y == 9 && v->text[0] == 'a' && v->text[1] == 'X' &&
         v->numbers[0] == 3 && v->numbers[1] == 8 && v->numbers[2] == 5,
     {[0] = (struct nest){{1, 2}, "abc", {3, 4, 5}}, [0].point.y = 9, [0].text[1] = 'X',
      [0].numbers[1] = 8})

struct flexible {
  int count;
  short items[];
} three = {3, {1, 2, 3}}, zeros = {2, {0, 0}}, after = {7};
struct link {
  struct link *next;
} ring = {&ring};
int *literal = (int[]){4, 5};
int tentative[], completed[];
extern int completed[3];

int main(void) {
  EXPECT(cases == 15);
  EXPECT(three.items[2] == 3 && zeros.items[1] == 0 && after.count == 7 && ring.next == &ring);
  EXPECT(++literal[1] == 6 && tentative[0] == 0 && completed[2] == 0);

  int effects = 0, same[4] = {[0 ... 3] = ++effects};
  EXPECT(effects == 1 && same[3] == 1);

  for (int i = 0; i < 3; i++) {
    int fresh[40] = {i}, variable[i + 1] = {};
    EXPECT(variable[0]++ == 0);
    EXPECT(fresh[0] == i && fresh[39]++ == 0 && ((int[2]){i})[1]++ == 0);
  }
}
