// RUN: %clang-ir %s | %sysu-opt -passes='%rotated,sysu-floor-modulo,sysu-modular-step' -S | FileCheck %s

// CHECK-LABEL: @ring(
// CHECK: @llvm.abs.i32
// CHECK: %residue = phi
void ring(volatile int *a, int n, int size) {
  for (int at = 0; n--; at = (at + 1) % size)
    a[at];
}

// CHECK-LABEL: @generator(
// CHECK: mul nuw i128
int generator(int x, int m, int n) {
  while (n--) {
    x = (x * 12345 + 7) % m;
    if (x < 0)
      x += m;
  }
  return x;
}

// CHECK-LABEL: @near_misses(
// CHECK-NOT: {{residue|i128}}
int near_misses(int *a, int x, int n) {
  for (int i = 0; i < n; i++)
    x = (x + a[i]) % 10;
  for (int i = 0; i < n; i++)
    a[i] = (a[i] % 77 + 77) % 77;
  for (int i = 0; i < n; i++)
    if ((x = x * 5 % 77) < 0)
      x += 78;
  return x;
}
