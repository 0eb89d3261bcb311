// Copies of a loop keep their variables, and remarks name the loop's line.
// RUN: %clang-ir -g %s | %sysu-opt -passes='%plain,sysu-loop-rotate,sysu-loop-unroll-full' -S \
// RUN:   -pass-remarks=sysu -pass-remarks-missed=sysu 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=REMARK <%t

// CHECK: #dbg_value(i32 1,
// CHECK: store volatile i32 1, {{.*}} !dbg
void small(volatile int *p) {
  // REMARK: debug-info.c:[[@LINE+2]]:3: moved the loop's test to its bottom
  // REMARK: debug-info.c:[[@LINE+1]]:3: unrolled all 2 iterations
  for (int i = 0; i < 2; i++)
    *p = i;
}

void large(volatile int *p) {
  // REMARK: debug-info.c:[[@LINE+1]]:3: not unrolled fully: the copies would be too large
  for (int i = 0; i < 100; i++)
    *p = *p * *p + *p;
}
