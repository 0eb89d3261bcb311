// RUN: %clang-ir %s | %sysu-opt -passes='%rotated,sysu-halving' -S | FileCheck %s

// CHECK-LABEL: @orbit(
// CHECK: @llvm.cttz.i64
int orbit(long n) {
  int steps = 0;
  for (; n > 1; steps++)
    n = n % 2 ? 3 * n + 1 : n / 2;
  return steps;
}

// CHECK-LABEL: @near_misses(
// CHECK-NOT: call {{.*}}cttz
int near_misses(int n, int m, volatile int *p) {
  int s = 0;
  for (; n > 10; s++)
    n = n % 2 ? 3 * n + 1 : n / 2;
  for (; m > 1; s += m)
    m = m % 2 ? 3 * m + 1 : m / 2;
  for (; s > 1; *p = 0)
    s = s % 2 ? 3 * s + 1 : s / 2;
  return n;
}
