// RUN: %clang-ir %s | %sysu-opt -passes='%rotated,sysu-reciprocal' -S | FileCheck %s

// CHECK-LABEL: @invariant(
// CHECK: freeze i32 %d
// CHECK: udiv i64
// CHECK-NOT: {{div i|rem i}}
void invariant(int *a, int n, int d) {
  for (int i = 0; i < n; i++)
    a[i] = a[i] / d + i % d;
}

// CHECK-LABEL: @wide(
// CHECK: udiv i64 -1,
// CHECK: mul nuw i128
void wide(long *a, int n, long m) {
  for (int i = 0; i < n; i++)
    a[i] = a[i] * a[i] % m;
}

// CHECK-LABEL: @power_of_two(
// CHECK: @llvm.cttz
// CHECK-NOT: sdiv
void power_of_two(int *a, int n) {
  for (int i = 0; i < n; i++)
    a[i] /= 1 << (i & 15);
}

// CHECK-LABEL: @near_misses(
// CHECK: sdiv i32
// CHECK: fdiv float
void near_misses(int *a, float *f, int n, float x) {
  for (int i = 1; i < n; i++)
    a[i] /= i, f[i] /= x;
}
