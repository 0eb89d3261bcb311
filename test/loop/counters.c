// RUN: %clang-ir -fwrapv -fno-finite-loops %s | %sysu-opt -passes='sroa,simplifycfg,sysu-loop-rotate,sysu-indvars,sysu-loop-widen' -S | FileCheck %s

// CHECK-LABEL: @widens_what_cannot_wrap(
// CHECK: phi i64
// CHECK-NOT: sext
// CHECK: add nsw i64
// CHECK: icmp slt i64
void widens_what_cannot_wrap(int *a, int n) {
  for (int i = 0; i < n; i = i + 1)
    a[i] = 0;
}

// CHECK-LABEL: @keeps_what_may_wrap(
// CHECK: phi i32
// CHECK: sext i32
// CHECK: add i32
void keeps_what_may_wrap(int *a, int n) {
  for (int i = 0; i <= n; i = i + 1)
    a[i] = 0;
}

// CHECK-LABEL: @uses_the_range(
// CHECK-NOT: {{icmp sge|srem|sdiv}}
// CHECK: udiv i32
// CHECK-NOT: srem
// CHECK: ret void
void uses_the_range(int *a) {
  for (int i = 0; i < 90; i++)
    if (i >= 0)
      *a++ = i / 3 + i % 100;
}

// CHECK-LABEL: @merges_equal_counters(
// CHECK: phi i32
// CHECK-NOT: phi
void merges_equal_counters(volatile int *a, int n) {
  for (int i = 0, j = 0; i < n; i++, j++)
    *a = j;
}
