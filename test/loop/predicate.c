// RUN: %clang-ir %s | %sysu-opt -passes='sroa,early-cse,sysu-loop-predicate' -S | FileCheck %s

// CHECK-LABEL: @merge(
// CHECK-NOT: alloca
// CHECK: select {{.*}} !unpredictable
// CHECK: store
// CHECK-NOT: store
void merge(int *a, int *to, long i, long middle, long end) {
  for (long j = middle; i < middle && j < end; to++)
    if (a[i] < a[j])
      *to = a[i++];
    else
      *to = a[j++];
}

// CHECK-LABEL: @partition(
// CHECK: [[PLACE:%.*]] = select i1 {{.*}}, ptr %spare{{[0-9]*}}, !unpredictable
// CHECK-NEXT: load i32, ptr [[PLACE]]
long partition(int *a, long n) {
  long low = 0;
  int pivot = a[n];
  for (long j = 0; j < n; j++)
    if (a[j] < pivot) {
      int old = a[low];
      a[low++] = a[j];
      a[j] = old;
    }
  return low;
}

// CHECK-LABEL: @no_order(
// CHECK-NOT: !unpredictable
long no_order(int *a, int *to, long n) {
  long kept = 0;
  for (long j = 0; j < n; j++)
    if (a[j] < 0)
      to[kept++] = a[j];
  return kept;
}

// CHECK-LABEL: @arm_may_trap(
// CHECK-NOT: !unpredictable
// CHECK: ret
long arm_may_trap(int *a, int *to, long n) {
  long kept = 0;
  for (long j = 0; j < n; j++)
    if (a[j] < a[n])
      to[kept++] = 100 / a[j];
  return kept;
}
