// Every kind of statement, and locations in macros.

#define TWICE(x) ((x) + (x))
#define GLUE(a, b) a##b
#define LIMIT 10

int statements(int n) {
  int GLUE(to, tal) = TWICE(LIMIT) + __LINE__;
  ;
  if (n)
    total++;
  else if (TWICE(n)) {
  }
  switch (n) {
  case 1:
  case 'a' ... 'z':
    break;
  case 2l:
  default:
    return 0;
  }
  while (n--)
    continue;
  do
    n++;
  while (n < LIMIT);
  for (;;)
    break;
  for (int i = 0; i < n; i++)
    goto end;
  void *where = &&end;
  goto *where;
#ifndef ONLY_WHAT_JSON_CARRIES
  __asm__("nop");
  __asm__ volatile("add %1, %[sum]" : [sum] "+r"(total) : "r"(n), "m"(n) : "cc");
  __asm__ goto("jmp %l0" : : : : end);
#endif
#line 100 "other.c"
end:
  return total;
}

void nothing(void) { return; }
