// RUN: %clang-ir %s | %sysu-opt -passes='%rotated,sysu-loop-unroll-full,sysu-loop-unroll' -S | FileCheck %s

// CHECK-LABEL: @fully(
// CHECK-COUNT-3: store volatile i32 {{[012]}},
// CHECK-NEXT: ret void
void fully(volatile int *p) {
  for (int i = 0; i < 3; i++)
    *p = i;
}

// CHECK-LABEL: @keeps_early_exits(
// CHECK-COUNT-3: br i1
// CHECK-NOT: !llvm.loop
int keeps_early_exits(int *a) {
  for (int i = 0; i < 3; i++)
    if (a[i])
      return i;
  return -1;
}

// CHECK-LABEL: @by_a_factor(
// CHECK: %groups = udiv i32 %{{.*}}, 8
// CHECK-COUNT-8: store volatile
// CHECK-NOT: store
// CHECK: !llvm.loop
// CHECK: store volatile
// CHECK: !llvm.loop
void by_a_factor(volatile int *p, int n) {
  for (int i = 0; i < n; i++)
    *p = i;
}

// CHECK-LABEL: @obeys_a_pragma(
// CHECK: store volatile
// CHECK-NOT: store
void obeys_a_pragma(volatile int *p) {
#pragma nounroll
  for (int i = 0; i < 3; i++)
    *p = i;
}
