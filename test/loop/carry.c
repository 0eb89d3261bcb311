// RUN: %clang-ir %s | %sysu-opt -passes='%rotated,sysu-loop-carry' -S | FileCheck %s

// CHECK-LABEL: @prefix_sums(
// CHECK: %carried = phi i32
// CHECK: [[SUM:%.*]] = add i32 {{.*}}%carried
// CHECK: store i32 [[SUM]]
void prefix_sums(int *restrict a, int *b, int *c, long n) {
  for (long i = 1; i < n; i++)
    a[i] = a[i - 1] + b[i] + c[i];
}

// CHECK-LABEL: @near_misses(
// CHECK-NOT: %carried
void near_misses(int *a, int *b, long n) {
  for (long i = 2; i < n; i++)
    a[i] = a[i - 2] + 1;
  for (long i = 1; i < n; i++)
    a[i] = a[i - 1] + 1, b[i] = 0;
  for (long i = 1; i < n; i++)
    if (a[i - 1] & 1)
      a[i] = 5;
}
