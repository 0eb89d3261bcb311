// RUN: %clang-ir %s | %sysu-opt -passes='%rotated,sysu-loop-peel' -S | FileCheck %s

void once(void), work(void);

// CHECK-LABEL: @first_iteration(
// CHECK: call void @once
// CHECK: phi
// CHECK-NOT: call void @once
void first_iteration(int n, int *a) {
  for (int i = 0; i < n; i++) {
    if (i == 0)
      once();
    a[i] = i;
  }
}

// CHECK-LABEL: @calls_hide_the_test(
// CHECK: phi
// CHECK: call void @once
void calls_hide_the_test(int n) {
  for (int i = 0; i < n; i++) {
    if (i == 0)
      once();
    work();
  }
}

// CHECK-LABEL: @counter_never_reset(
// CHECK: call void @once
// CHECK-NOT: @once
// CHECK-COUNT-2: call void @work
// CHECK-NOT: @once
void counter_never_reset(int n, int m) {
  for (int i = 0, j = 0; i < n; i++) {
    for (; j < m; j++)
      once();
    work();
  }
}

// CHECK-LABEL: @bound_moves(
// CHECK: call void @work
// CHECK-NOT: call void @work
void bound_moves(int n) {
  for (int i = 0, j = 0; i < n; i++) {
    for (; j < i; j++)
      once();
    work();
  }
}
