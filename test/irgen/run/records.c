// Structures and unions as values, and bit-fields.
// RUN: sysu-cc -w -O0 %s -o %t && %t
// RUN: sysu-cc -w -O2 %s -o %t && %t

#include "../Inputs/expect.h"

struct point {
  int x, y;
};
struct large {
  long words[5];
};

static struct point at(int x, int y) { return (struct point){x, y}; }

static struct large reversed(struct large in) {
  struct large out;
  for (int i = 0; i < 5; i++)
    out.words[i] = in.words[4 - i];
  in.words[0] = -1;
  return out;
}

static struct large global = {{1, 2, 3, 4, 5}};
static struct large swappedEnds(void) {
  return (struct large){{global.words[4], 0, 0, 0, global.words[0]}};
}

static void values(void) {
  struct point a, b, c = at(1, 2);
  a = b = c;
  EXPECT(a.y == 2 && b.x == 1 && (a = at(3, 4)).x == 3 && (OPAQUE(0) ? a : b).y == 2);
  EXPECT((c.x++, c).x == 2 && ({ struct point inner = at(5, 6); inner; }).y == 6);
  a = (struct point){a.y, a.x};
  EXPECT(a.x == 4 && a.y == 3);

  struct large l = reversed(global);
  EXPECT(l.words[0] == 5 && global.words[0] == 1 && reversed(l).words[1] == 2);
  l = reversed(l);
  global = swappedEnds();
  EXPECT(l.words[4] == 5 && global.words[0] == 5 && global.words[4] == 1);

  struct empty {} nothing, none[3];
  nothing = none[1];
  union number {
    float f;
    unsigned bits;
  } n = (union number)OPAQUE(1.0f);
  EXPECT(n.bits == 0x3f800000);
}

struct __attribute__((packed)) tight {
  char before;
  unsigned a : 3;
  long b : 62;
  int c : 17;
  char after;
  struct point inner;
  int array[4];
};

static void bitFields(void) {
  struct {
    int sign : 1, : 0;
    unsigned nibble : 4;
    _Bool flag : 1;
    char neighbour;
    long wide : 40;
    unsigned long whole : 64;
  } s = {.neighbour = 'n'};
  EXPECT((s.sign = 1) == -1 && (s.nibble = 0x1f) == 15 && ++s.nibble == 0 && s.nibble-- == 0);
  EXPECT(s.nibble - 16 < 0 && (s.flag = 2) == 1 && (s.wide = 1L << 39) < 0 && --s.whole == -1UL);
  EXPECT(s.neighbour == 'n' && s.sign == -1 && s.wide == -(1L << 39));

  struct tight t = {'<', 5, -3, OPAQUE(-65536), '>', {7, 8}, {1, 2, 3, 4}};
  t.b *= 1L << 59;
  EXPECT(t.before == '<' && t.a == 5 && t.b == -3 * (1L << 59) && t.c == -65536 && t.after == '>');
  struct point aligned = t.inner;
  t.inner = at(t.array[OPAQUE(3)], 0);
  EXPECT(aligned.y == 8 && t.inner.x == 4);

  union {
    unsigned low : 4;
    unsigned char byte;
  } u = {.byte = 0xab};
  EXPECT(u.low == 0xb);
}

int main(void) {
  values();
  bitFields();
}
