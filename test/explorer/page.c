// REQUIRES: chromium, dot
// RUN: sysu-cc --emit=html %s -o %t.html
// RUN: %python -c "[print(f'int f{n}(int a) {{ return a + {n}; }}') for n in range(2000)]" > %t.c
// RUN: sysu-cc --emit=html -O0 %t.c -o %t.long.html
// RUN: %python -B %S/Inputs/use_page.py %t.html %t.long.html %t.profile

int printf(const char *, ...);
static int square(int x) { return x * x; }
int main(int argc, char **argv) {
  printf("</script><img src=x onerror=alert(1)>%d <!-- ]]> &amp;\n", square(argc));
  return 0;
}
