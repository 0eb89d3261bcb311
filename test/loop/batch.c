// RUN: %clang-ir %s | %sysu-opt -passes='%rotated,sysu-loop-batch' -S | FileCheck %s

// CHECK-LABEL: @escape_times(
// CHECK: batch.step:
// CHECK: fmul <8 x float>
// CHECK: batch.done:
void escape_times(int *out, int n) {
  for (int i = 0; i < n; i++) {
    float z = 0, c = i * 0.001f;
    int steps = 0;
    for (; steps < 500 && z * z < 4; steps++)
      z = z * z + c;
    out[i] = steps;
  }
}

// CHECK-LABEL: @digit_sums(
// CHECK: udiv <8 x i32>
unsigned digit_sums(unsigned n) {
  unsigned s = 0;
  for (unsigned i = 0; i < n; i++)
    for (unsigned x = i; x; x /= 10)
      s += x % 10;
  return s;
}

// CHECK-LABEL: @digits_in_any_base(
// CHECK: fdiv <8 x double>
unsigned digits_in_any_base(unsigned n, unsigned base) {
  unsigned s = 0;
  for (unsigned i = 0; i < n; i++)
    for (unsigned x = i; x; x /= base)
      s++;
  return s;
}

// CHECK-LABEL: @near_misses(
// CHECK-NOT: batch
unsigned near_misses(unsigned *a, unsigned n, unsigned long base) {
  unsigned s = 0;
  for (unsigned i = 0; i < n; i++)
    for (unsigned x = i + s; x; x /= 10)
      s += x % 10;
  for (unsigned i = 0; i < n; i++)
    for (unsigned long x = i; x; x /= base)
      s++;
  for (unsigned i = 0; i < n; i++)
    for (unsigned x = i; x; x = a[x])
      s++;
  return s;
}
