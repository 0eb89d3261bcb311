// DEFINE: %{plugin} = clang -fplugin=libSysuAst.so

// The IR runs, as text and as bitcode, with Clang's knowledge of the library and without.
// RUN: %{plugin} -fsyntax-only %s -fplugin-arg-sysu-emit=llvm | lli | FileCheck %s
// RUN: %{plugin} -fsyntax-only -fno-builtin %s -fplugin-arg-sysu-emit=bc -fplugin-arg-sysu-out=%t.bc
// RUN: lli %t.bc | FileCheck %s

// That knowledge leaves no trace in the tree.
// RUN: %{plugin} -fsyntax-only %s > %t.json
// RUN: sysu-parse %s | cmp - %t.json

// A link is written through, not replaced.
// RUN: rm -f %t.link && touch %t.target && ln -s %t.target %t.link
// RUN: %{plugin} -fsyntax-only %s -fplugin-arg-sysu-out=%t.link && cmp %t.target %t.json

// Clang's own compilation goes on.
// RUN: %{plugin} %s -o %t -fplugin-arg-sysu-emit=symbols | FileCheck --check-prefix=SYMBOLS %s
// RUN: %t | FileCheck %s

// CHECK: 6 2 7
// SYMBOLS: total parameter
int printf(const char *, ...);

#pragma pack(2)
struct packed { char c; int i; };

static int add(int total, ...) {
  __builtin_va_list rest;
  __builtin_va_start(rest, total);
  total += __builtin_va_arg(rest, int);
  __builtin_va_end(rest);
  return total;
}

int main(void) {
  printf("%zu %zu %d\n", sizeof(struct packed), __builtin_offsetof(struct packed, i), add(3, 4));
}
