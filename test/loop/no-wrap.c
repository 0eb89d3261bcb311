// RUN: %clang-ir -fwrapv %s | %sysu-opt -passes='%rotated,sysu-loop-no-wrap' -S | FileCheck %s

// CHECK-LABEL: @one_test_for_a_nest(
// CHECK-COUNT-2: add nsw i32 %{{[ij]}}
// CHECK-COUNT-2: add i32 %{{[ij]}}
// CHECK-NOT: store
void one_test_for_a_nest(int a[][64], int n, int m) {
  for (int i = 1; i <= n; i++)
    for (int j = 1; j <= m; j++)
      a[i][j] = 0;
}

// CHECK-LABEL: @unknown_stride(
// CHECK: [[STRIDE:%.*]] = call i32 @llvm.smax.i32(i32 %d, i32 1)
// CHECK: add nsw i32 %{{.*}}, [[STRIDE]]
void unknown_stride(int *a, int n, int d) {
  for (int i = 0; i < n; i += d)
    a[i] = 0;
}

// CHECK-LABEL: @runs_away_from_its_bound(
// CHECK-NOT: add nsw
// CHECK: llvm.loop.disable_nonforced
void runs_away_from_its_bound(int *a, int n) {
  for (int i = 0; i < n; i -= 2)
    a[i] = 0;
}
