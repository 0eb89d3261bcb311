// Conversions and operators on integers, floating numbers and pointers.
// RUN: sysu-cc -w -O0 %s -o %t && %t
// RUN: sysu-cc -w -O2 %s -o %t && %t

#include "../Inputs/expect.h"

static void integers(void) {
  unsigned char byte = 255;
  signed char small = 127;
  EXPECT(++byte == 0 && small++ == 127 && small == -128);
  EXPECT((byte -= 1) == 255 && (byte >>= 4L) == 15 && (byte *= 1.5) == 22);
  EXPECT(OPAQUE(-7) / 2 == -3 && OPAQUE(-7) % 2 == -1 && OPAQUE(-7) >> 1 == -4);
  EXPECT(OPAQUE(-7) / 2U == 0x7ffffffc && OPAQUE(-1) > 0U && OPAQUE(-1L) < 0U);
  EXPECT('\377' == (char)255 && u'\xffff' == 65535);

  _Bool flag = 0;
  EXPECT(--flag == 1 && --flag == 0 && (flag += 256) == 1 && ++flag == 1);
  EXPECT((flag = OPAQUE(0.25)) == 1 && (_Bool)OPAQUE(1L << 40) && (double)flag == 1);

  unsigned __int128 wide = (unsigned __int128)OPAQUE(-1UL) * -1UL;
  EXPECT((unsigned long)(wide >> 64) == -2UL && wide % 1000 == 225);
  EXPECT((__int128)OPAQUE(-5) / 2 == -2 && (double)((__int128)OPAQUE(1) << 100) == 0x1p100);

  enum big { Huge = 1UL << 63, Next };
  enum negative { Minus = -2 } e = Minus;
  EXPECT(Next - 1 == 1UL << 63 && ++e == -1);
}

static void floating(void) {
  double nan = OPAQUE(0.0) / 0.0;
  EXPECT(nan && nan != nan && !(nan < 1) && !(nan >= 1) && 1 / -OPAQUE(0.0) < 0);
  EXPECT((unsigned long)OPAQUE(1e19) == 10000000000000000000UL && (float)OPAQUE(-1UL) == 0x1p64f);
  long double longer = OPAQUE(1.0L);
  EXPECT(longer + 0x1p-60L > 1 && longer++ == 1 && longer == 2);
#ifdef __x86_64__
  __float128 quad = OPAQUE(1.0L);
  EXPECT(quad + 0x1p-100 > 1 && (long double)(quad / 4) == 0.25);
#endif
#ifndef __riscv // Its libgcc has no helpers for _Float16 before GCC 13.
  _Float16 half = OPAQUE(2048), one = OPAQUE(1);
  EXPECT((_Float16)(half + one) == 2048 && -one * half / 4 == -512);
#endif
#ifdef __x86_64__
  EXPECT((_Float16)(half + one + one) == 2050);
#endif
}

static void pointers(void) {
  struct item {
    char tag;
    long value;
  } items[4] = {{1, 10}, {2, 20}, {3, 30}, {4, 40}}, *p = items + 3;
  EXPECT(p - items == 3 && items - p == -3 && (p - 2U)->value == 20 && (-1)[p].tag == 3);
  EXPECT((p -= 2)->tag == 2 && p++->tag == 2 && (--p)->tag == 2 && (1 + p)->tag == 3);
  void *bytes = items;
  EXPECT(bytes + sizeof *p == p && (void *)p - bytes == sizeof *p);
  EXPECT((long)&((struct item *)0)->value == 8 && (long)((int *)0 + OPAQUE(3)) == 12);
  EXPECT((long)(void *)OPAQUE(-1) == -1 && (long)(void *)OPAQUE(-1U) == 0xffffffff);
  EXPECT(__builtin_offsetof(struct { int n; struct item a[9]; }, a[OPAQUE(2)].value) == 48);
}

static int calls;
static int next(void) { return ++calls; }

static void conditions(void) {
  EXPECT((OPAQUE(0) && next()) == 0 && (OPAQUE(2) || next()) == 1 && calls == 0);
  EXPECT((1 && next()) + (0 || next()) + (0 && next()) + (1 || next()) == 3 && calls == 2);
  EXPECT((next() ?: 9) == 3 && (OPAQUE(0) ?: next()) == 4 && calls == 4);
  OPAQUE(1) ? (void)next() : (void)0;
  EXPECT(calls == 5 && (next(), next()) == 7);
  EXPECT(_Generic(1.0f, float: 1, default: next()) == 1 && __builtin_choose_expr(0, next(), 2) == 2);
}

int main(void) {
  integers();
  floating();
  pointers();
  conditions();
}
