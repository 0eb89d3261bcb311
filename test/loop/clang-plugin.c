// The passes that LLVM lacks join Clang's pipeline when it optimises for speed.
// RUN: clang --target=x86_64-linux-gnu -O2 -fpass-plugin=%lib/libSysuOpt.so -S -emit-llvm %s -o - \
// RUN:   | FileCheck %s
// RUN: clang --target=x86_64-linux-gnu -Os -fpass-plugin=%lib/libSysuOpt.so -S -emit-llvm %s -o - \
// RUN:   | not grep 'urem i64'

// CHECK-LABEL: @closed_form(
// CHECK: mul {{.*}}i64
// CHECK: urem i64
int closed_form(int n, int x) {
  int s = 0;
  while (n-- > 0)
    s = (s + x) % 1000003;
  return s;
}
