// RUN: %clang-ir %s | %sysu-opt -passes='%rotated,sysu-exit-values,sysu-loop-delete' -S | FileCheck %s

// CHECK-LABEL: @triangle(
// CHECK-NOT: !llvm.loop
unsigned triangle(unsigned n) {
  unsigned s = 0;
  for (unsigned i = 0; i < n; i++)
    s += i;
  return s;
}

// CHECK-LABEL: @shift_by_halving(
// CHECK: lshr i32
// CHECK-NOT: !llvm.loop
int shift_by_halving(int x, int n) {
  for (int i = 0; i < n; i++)
    x /= 2;
  return x;
}

// CHECK-LABEL: @no_formula(
// CHECK: !llvm.loop
int no_formula(int x, int n) {
  for (int i = 0; i < n; i++)
    x /= 3;
  return x;
}

// CHECK-LABEL: @may_not_end(
// CHECK: br i1
void may_not_end(unsigned x) {
  while (1)
    if ((x = x * x + 1) == 7)
      break;
}

// CHECK-LABEL: @has_an_effect(
// CHECK: load volatile
// CHECK: !llvm.loop
void has_an_effect(volatile int *p, int n) {
  while (n--)
    *p;
}
