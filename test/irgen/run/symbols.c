// Linkage, inline functions, and the attributes that act on symbols.
// RUN: sysu-cc -w -O0 %s -o %t && %t
// RUN: sysu-cc -w -O2 %s -o %t && %t

#include "../Inputs/expect.h"

inline int promised(void) { return 1; }
extern int promised(void);
__attribute__((gnu_inline)) inline int gnu(void) { return 2; }
__attribute__((gnu_inline, always_inline)) extern inline int onlyInlined(void) { return 3; }

// As in glibc's headers, the inline body calls the real function by another name.
int realAtoi(const char *) __asm__("atoi");
__attribute__((gnu_inline)) extern inline int atoi(const char *text) { return realAtoi(text); }

static int original(void) { return 4; }
int nickname(void) __attribute__((alias("original")));
int stored = 5;
extern int sameObject __attribute__((alias("stored")));
extern int sameSymbol __asm__("stored");

extern int missing __attribute__((weak));
void absent(void) __attribute__((weak));

__attribute__((section("registry"), used)) static const int entries[] = {6, 7};
extern const int __start_registry[], __stop_registry[];

static int order;
__attribute__((constructor(102))) static void second(void) { order = order * 10 + 2; }
__attribute__((constructor(101))) static void first(void) { order = order * 10 + 1; }

static int count(void) {
  static int calls;
  return ++calls;
}

int main(void) {
  EXPECT(promised() == 1 && gnu() == 2 && onlyInlined() == 3 && atoi(OPAQUE(&"42"[0])) == 42);
  EXPECT(nickname() == 4 && sameObject == 5 && ++sameSymbol == 6 && stored == 6);
  EXPECT(!&missing && !absent && order == 12);
  EXPECT(__stop_registry - __start_registry == 2 && __start_registry[1] == 7);
  EXPECT(count() == 1 && count() == 2);

  static _Alignas(256) char fixed;
  _Alignas(128) char local;
  EXPECT(OPAQUE((long)&fixed) % 256 == 0 && OPAQUE((long)&local) % 128 == 0);
  EXPECT(memcmp(__func__, "main", 5) == 0);
}
