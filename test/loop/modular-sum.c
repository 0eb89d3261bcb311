// RUN: %clang-ir %s | %sysu-opt -passes='%rotated,sysu-modular-sum' -S | FileCheck %s

// CHECK-LABEL: @checks_afterwards(
// CHECK: @llvm.umax.i32
// CHECK-NOT: rem
// CHECK: br i1 {{.*}}!llvm.loop
// CHECK: urem i64 %{{.*}}, 1000000007
// CHECK: icmp ule i32 %{{.*}}, 1147483641
int checks_afterwards(int *a, int n) {
  int s = 0;
  for (int i = 0; i < n; i++)
    s = (s + a[i]) % 1000000007;
  return s;
}

// CHECK-LABEL: @checks_beforehand(
// CHECK-NOT: %most
// CHECK: %wide = phi i64
// CHECK-NOT: %most
int checks_beforehand(volatile int *p, int n, int x) {
  int s = 0;
  for (int i = 0; i < n; i++)
    *p = i, s = (s + x) % 65535;
  return s;
}

// CHECK-LABEL: @wide_terms(
// CHECK: lshr i64 %mul{{.*}}, 32
int wide_terms(int *a, int *b, int n, int m) {
  int s = 0;
  for (int i = 0; i < n; i++)
    s = (s + (long)a[i] * b[i] % m) % m;
  return s;
}

// CHECK-LABEL: @near_misses(
// CHECK-NOT: %wide
int near_misses(int *a, int n) {
  int s = 0;
  for (int i = 0; i < n; i++)
    s = (s * 31 + a[i]) % 1000003;
  for (int i = 0; i < n; i++)
    a[i] = s = (s + a[i]) % 1000003;
  for (int i = 0; i < n; i++)
    s = (s + a[i]++) % 1000003;
  return s;
}
