// RUN: sysu-parse -fsyntax-only  %s 2>&1 | FileCheck %s --implicit-check-not={{warning:}}
// RUN: sysu-parse -fsyntax-only -Wno-format %s 2>&1 | count 0

#include <inttypes.h>
#include <stdio.h>
#include <wchar.h>

enum colour { RED };
void report(int level, const char *format, ...) __attribute__((format(printf, 2, 3)));

void right(char c, short h, unsigned u, long l, float f, char *s, void *p, const char *format) {
  char text[9];
  double d;
  printf("%d %c %hhd %hu %x %ld %zu %" PRId64 "%%\n", c, c, c, h, -1, l, sizeof l, (int64_t)l);
  printf("%-+08.3f %lf %Lg %*.*s %p %p %ls %m %d", f, f, 1.0L, 1, u, s, p, s, L"wide", RED);
  printf("%2$d %1$s", s, 1);
  printf(format, l);
  scanf("%d %hd %ld %f %lf %8s %c %*d %[]a-z] %[^\n] %ms %p", &u, &h, &l, &f, &d, text, &c, s, s, &s, &p);
}

void wrong(int i, long l, double d, char *s) {
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: warning: format specifies type 'int' but the argument has type 'long'; did you mean '%ld'?
  printf("%d", l);
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: warning: format specifies type 'char *' but the argument has type 'int'
  fprintf(stderr, "%s", i);
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: warning: format specifies type 'double' but the argument has type 'int'
  report(0, "%f", i);
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: warning: '*' takes an 'int'
  printf("%*d", l, i);
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: warning: more '%' conversions than data arguments
  printf("%d %d", i);
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: warning: data argument not used
  printf("%d", i, i);
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: warning: invalid conversion specifier '%y'
  printf("%y", i);
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: warning: incomplete conversion specifier '%'
  printf("100%");
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: warning: format specifies type 'int *' but the argument has type 'int'; take its address with '&'
  scanf("%d", i);
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: warning: format specifies type 'float *' but the argument has type 'double *'; did you mean '%lf'?
  sscanf(s, "%f", &d);
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: warning: format specifies type 'char *' but the argument has type 'char **'
  scanf("%s", &s);
}
