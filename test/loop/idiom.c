// RUN: %clang-ir %s | %sysu-opt -passes='%rotated,sysu-loop-idiom' -S | FileCheck %s
// RUN: %clang-ir -DOWN %s | %sysu-opt -passes='%rotated,sysu-loop-idiom' -S \
// RUN:   | not grep llvm.memset
// RUN: %clang-ir -fno-builtin %s | %sysu-opt -passes='%rotated,sysu-loop-idiom' -S \
// RUN:   | not grep llvm.mem

#ifdef OWN
void *memset(void *p, int byte, unsigned long size) { return p; }
#endif

// CHECK-LABEL: @fills(
// CHECK: @llvm.memset{{.*}} i8 -1
// CHECK-NOT: store
void fills(int *a, int n) {
  for (int i = n - 1; i >= 0; i--)
    a[i] = -1;
}

// CHECK-LABEL: @copies(
// CHECK: @llvm.memcpy
void copies(int *restrict a, int *b, int n) {
  for (int i = 0; i < n; i++)
    a[i] = b[i];
}

// CHECK-LABEL: @near_misses(
// CHECK-NOT: call
// CHECK: ret void
void near_misses(int *a, int *b, int n) {
  for (int i = 0; i < n; i++)
    a[i] = b[i];
  for (int i = 0; i < n; i += 2)
    a[i] = 0;
  for (int i = 0; i < n; i++)
    a[i] = 1;
  for (int i = 0; i < n; i++)
    if (b[i])
      a[i] = 0;
}
