// RUN: %clang-ir %s | %sysu-opt -passes='%rotated,sysu-loop-search' -S | FileCheck %s

int table[1000];

// CHECK-LABEL: @known_size(
// CHECK: @llvm.usub.sat
// CHECK: load <16 x i32>
// CHECK: @llvm.cttz.i16
long known_size(long n, int key) {
  long i = 0;
  while (i < n && table[i] != key)
    i++;
  return i;
}

// CHECK-LABEL: @down_to_the_base(
// CHECK: load <16 x i32>
long down_to_the_base(int *a, long i, int key) {
  while (i > 0 && a[i] > key)
    i--;
  return i;
}

// CHECK-LABEL: @up_to_a_sentinel(
// CHECK: load <32 x i8>
long up_to_a_sentinel(char *s, long n) {
  s[n] = 0;
  long i = 0;
  while (s[i])
    i++;
  return i;
}

// The caller may know that the key comes before the memory ends.
// CHECK-LABEL: @unknown_extent(
// CHECK-NOT: load <
long unknown_extent(int *a, long n, int key) {
  long i = 0;
  while (i < n && a[i] != key)
    i++;
  return i;
}

// CHECK-LABEL: @may_trap(
// CHECK-NOT: load <
long may_trap(long n) {
  long i = 0;
  while (i < n && n / table[i] > 3)
    i++;
  return i;
}

// CHECK-LABEL: @insertion(
// CHECK: load <16 x i32>
// CHECK: store <16 x i32>
long insertion(int *a, long i, int key) {
  for (; i > 0 && a[i] > key; i--)
    a[i + 1] = a[i];
  return i;
}

// CHECK-LABEL: @two_stores(
// CHECK-NOT: load <
long two_stores(int *a, int *b, long i, int key) {
  for (; i > 0 && a[i] > key; i--)
    a[i + 1] = b[i] = a[i];
  return i;
}

// CHECK-LABEL: @trial_division(
// CHECK: fdiv <8 x double>
int trial_division(int n) {
  for (int d = 2; d < n; d++)
    if (n % d == 0)
      return d;
  return n;
}

// Doubles are too short for these.
// CHECK-LABEL: @wide_division(
// CHECK-NOT: fdiv
long wide_division(long n) {
  for (long d = 2; d < n; d++)
    if (n % d == 0)
      return d;
  return n;
}
