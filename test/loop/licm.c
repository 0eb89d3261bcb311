// RUN: %clang-ir %s | %sysu-opt -passes='%plain,sysu-loop-rotate,sysu-licm' -S | FileCheck %s

int total;
void work(void);

// CHECK-LABEL: @hoists(
// CHECK: sdiv i32 %x, %y
// CHECK: phi
void hoists(int *a, int n, int x, int y) {
  for (int i = 0; i < n; i++)
    a[i] = x / y;
}

// CHECK-LABEL: @keeps_a_guarded_division(
// CHECK: phi
// CHECK: sdiv
void keeps_a_guarded_division(int *a, int n, int x, int y) {
  for (int i = 0; i < n; i++)
    if (a[i])
      a[i] = x / y;
}

// CHECK-LABEL: @keeps_a_division_after_a_call(
// CHECK: call void @work
// CHECK: sdiv
void keeps_a_division_after_a_call(int *a, int n, int x, int y) {
  for (int i = 0; i < n; i++)
    work(), a[i] = x / y;
}

// CHECK-LABEL: @sinks(
// CHECK: br i1 {{.*}}!llvm.loop
// CHECK: mul nsw i32
int sinks(int *a) {
  int last;
  do
    last = *a * 77;
  while (*a++);
  return last;
}

// CHECK-LABEL: @promotes(
// CHECK: load i32, ptr @total
// CHECK: phi i32
// CHECK: br i1 {{.*}}!llvm.loop
// CHECK: store i32 {{.*}}, ptr @total
void promotes(short *a, int n) {
  for (int i = 0; i < n; i++)
    total += a[i];
}

// CHECK-LABEL: @stores_only_if_the_loop_did(
// CHECK: br i1 {{.*}}!llvm.loop
// CHECK: br i1 %stored
// CHECK: store i32 {{.*}}, ptr @total
void stores_only_if_the_loop_did(short *a, int n) {
  for (int i = 0; i < n; i++)
    if (a[i])
      total++;
}

// CHECK-LABEL: @keeps_a_store_that_is_read(
// CHECK: store i32 {{.*}}, ptr @total
// CHECK: br i1 {{.*}}!llvm.loop
void keeps_a_store_that_is_read(int *a, int n) {
  for (int i = 0; i < n; i++)
    total += a[i];
}

// CHECK-LABEL: @keeps_ordered_accesses(
// CHECK: phi
// CHECK: load volatile
// CHECK: load atomic
// CHECK: load i32, ptr @total
int keeps_ordered_accesses(volatile int *v, int *flag, int n) {
  int s = 0;
  for (int i = 0; i < n; i++)
    s += *v + __atomic_load_n(flag, __ATOMIC_ACQUIRE) + total;
  return s;
}
