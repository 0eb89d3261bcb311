// Inline assembly, on each architecture.
// RUN: sysu-cc -w -O0 %s -o %t && %t
// RUN: sysu-cc -w -O2 %s -o %t && %t

#include "../Inputs/expect.h"

#if defined __x86_64__
__asm__(".text\nseven: movl $7, %eax\nret");
int seven(void);

static int jumps(int n) {
  int doubled;
  __asm__ goto("leal (%1,%1), %0; testl %1, %1; js %l[negative]; jz %l3"
               : "=&r"(doubled)
               : "r"(n)
               : "cc"
               : negative, zero);
  return doubled;
negative:
  return -doubled;
zero:
  return 100;
}

static void specific(void) {
  unsigned long low = OPAQUE(1UL << 63), high;
  __asm__("mulq %[by]" : "+a"(low), "=d"(high) : [by] "rm"(6UL) : "cc");
  EXPECT(low == 0 && high == 3);

  int inMemory = 1;
  _Bool isZero;
  __asm__("subl %2, %0" : "+m"(inMemory), "=@ccz"(isZero) : "ir"(1));
  EXPECT(inMemory == 0 && isZero);

  unsigned char narrow;
  __asm__("{shrl $8, %k0|shr %k0, 8}" : "=q"(narrow) : "0"(0x1234));
  struct {
    short a, b;
  } pair = {1, 2};
  __asm__("roll $16, %0" : "+r"(pair));
  double root;
  __asm__("sqrtsd %1, %0" : "=x"(root) : "x"(16.0));
  EXPECT(narrow == 0x12 && pair.a == 2 && root == 4);

  register long chosen __asm__("r10") = 9;
  __asm__ volatile("jmp 1f; .L%=: ud2; 1: movq %%r10, %0" : "=r"(high) : "r"(chosen) : "%rcx", "memory");
  __asm__("movl $1, %%eax" ::: "eax");
  __asm__("nop # 100%");
  EXPECT(high == 9 && seven() == 7 && jumps(4) == 8 && jumps(-4) == 8 && jumps(0) == 100);
}
#elif defined __aarch64__
static void specific(void) {
  int sum, inMemory = 5;
  __asm__("ldr %w0, %1; add %w0, %w0, %2" : "=&r"(sum) : "Q"(inMemory), "I"(3) : "x30");
  EXPECT(sum == 8);
}
#else
static void specific(void) {
  int sum, inMemory = 5;
  __asm__("lw %0, %1; addi %0, %0, %2" : "=&r"(sum) : "m"(inMemory), "I"(3) : "t0");
  EXPECT(sum == 8);
}
#endif

int main(void) {
  int *pointer, object = 3;
  __asm__("" : "=r"(pointer) : "0"(&object));
  __asm__ volatile("" : "+r"(object) : : "memory");
  EXPECT(*pointer == 3);
  specific();
}
