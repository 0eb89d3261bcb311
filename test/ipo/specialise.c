// RUN: clang -O2 -Xclang -disable-llvm-passes -fno-discard-value-names -emit-llvm -c %s -o %t.bc
// RUN: %sysu-opt -passes='function(sroa),sysu-attributes,sysu-specialise' -S %t.bc | FileCheck %s

int a[100], b[100], *leaked;

void add(int *to, int *from, int n) {
  for (int i = 0; i < n; i++)
    to[i] += from[i];
}
int digits(int x, int base) { return x ? 1 + digits(x / base, base) : 0; }
int apply(int (*f)(int), int x) { return f(x); }
int negate(int x) { return -x; }
int first(int *array) { return array[0]; }
__attribute__((weak)) void overridable(int *to, int n) { while (n--) to[n] = 0; }

// CHECK-LABEL: define {{.*}} @globals(
// CHECK: call void [[ON_GLOBALS:@add.specialised[.0-9]*]](
// CHECK: call void [[ON_GLOBALS]](
void globals(int n) { add(a, b, n); add(a, b, 5); }

// CHECK-LABEL: define {{.*}} @locals(
// CHECK: call void [[DISTINCT:@add.specialised[.0-9]*]](
int locals(int n) { int x[100] = {1}, y[100] = {2}; add(x, y, n); return x[0]; }

// CHECK-LABEL: define {{.*}} @constants(
// CHECK: call i32 @digits.specialised(
// CHECK: call i32 @apply.specialised(
int constants(int x) { return digits(x, 10) + apply(negate, x); }

// CHECK-LABEL: define {{.*}} @near_misses(
// CHECK-NOT: specialised
// CHECK: ret i32
int near_misses(int *unknown, int n) {
  int overlapping[100] = {1}, escaped[100] = {2};
  add(overlapping + 1, overlapping, n);
  leaked = escaped;
  add(escaped, unknown, n);
  overridable(a, n);
  return digits(1000, n) + first(a);
}

// The copy now writes a global, and must say so.
// CHECK: Function Attrs: {{.*}} memory(readwrite,
// CHECK-NEXT: define internal void [[ON_GLOBALS]](
// CHECK: getelementptr {{.*}} ptr @b
// CHECK: define internal void [[DISTINCT]](ptr noalias {{.*}} %to, ptr noalias {{.*}} %from
// CHECK: define internal i32 @digits.specialised(
// CHECK: sdiv i32 %x, 10
// CHECK: call i32 @digits.specialised(
// CHECK: define internal i32 @apply.specialised(
// CHECK: call i32 @negate(
