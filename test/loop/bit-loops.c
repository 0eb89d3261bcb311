// RUN: %clang-ir %s | %sysu-opt -passes='%plain,sysu-bit-loops' -S | FileCheck %s

// CHECK-LABEL: @exclusive_or(
// CHECK: icmp sgt i32 %{{.*}}, -1
// CHECK: xor i32
int exclusive_or(int a, int b) {
  int r = 0;
  for (int p = 1; a || b; a /= 2, b /= 2, p *= 2)
    if (a % 2 != b % 2)
      r += p;
  return r;
}

// CHECK-LABEL: @and_by_signs(
// CHECK: and i32
// CHECK-NOT: br
int and_by_signs(int a, int b) {
  int r = 0;
  for (int i = 0; i < 32; i++, a += a, b += b)
    r = r + r + (a < 0 && b < 0);
  return r;
}

// CHECK-LABEL: @reversed(
// CHECK: @llvm.bitreverse.i32
// CHECK-NOT: br
unsigned reversed(unsigned x) {
  unsigned r = 0;
  for (int i = 0; i < 12; i++, x /= 2)
    r = r * 2 + x % 2;
  return r;
}

// CHECK-LABEL: @ones(
// CHECK: @llvm.ctpop.i32
int ones(int x, int count) {
  for (; x > 0; x /= 2)
    count += x % 2;
  return count;
}

// CHECK-LABEL: @length(
// CHECK: @llvm.ctlz.i64
int length(unsigned long x) {
  int n = 0;
  for (; x; x >>= 1)
    n++;
  return n;
}

// CHECK-LABEL: @trailing_zeros(
// CHECK: @llvm.cttz.i32
int trailing_zeros(int x) {
  int n = 0;
  for (; x % 2 == 0; x /= 2)
    n++;
  return n;
}

// CHECK-LABEL: @powers_from_a_table(
// CHECK: or i32
// CHECK: and i32 %{{.*}}, 15
int powers_from_a_table(int a, int b) {
  static const int powers[] = {1, 2, 4, 8};
  int r = 0;
  for (int i = 0; i < 4; i++)
    if (a / powers[i] % 2 || b / powers[i] % 2)
      r += powers[i];
  return r;
}

// The loop stops with `a`, so that it drops the high bits of `b`.
// CHECK-LABEL: @stops_early(
// CHECK-NEXT: entry:
// CHECK-NEXT: br label
int stops_early(int a, int b) {
  int r = 0;
  for (int p = 1; a; a /= 2, b /= 2, p *= 2)
    if (a % 2 != b % 2)
      r += p;
  return r;
}
