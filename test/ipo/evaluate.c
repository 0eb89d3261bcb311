// RUN: clang -O2 -Xclang -disable-llvm-passes -emit-llvm -c %s -o %t.bc
// RUN: %sysu-opt -passes='function(sroa),sysu-attributes,sysu-evaluate' -S %t.bc | FileCheck %s

const int primes[] = {2, 3, 5, 7};
int variable = 1;

long fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
int product(int n) { int r = 1; while (n--) r *= primes[n]; return r; }
int quotient(int x, int y) { return x / y; }
int spin(int x) { while (1) if (x == 0) return 0; }
int reads(int x) { return x + variable; }
int writes(int x) { return variable = x; }
__attribute__((weak, const)) int overridable(void) { return 1; }

// CHECK-LABEL: @recursion(
// CHECK-NEXT: ret i64 12586269025
long recursion(void) { return fibonacci(50); }

// CHECK-LABEL: @loop_over_table(
// CHECK-NEXT: ret i32 210
int loop_over_table(void) { return product(4); }

// CHECK-LABEL: @near_misses(
// CHECK: call i32 @spin
// CHECK: call i32 @quotient
// CHECK: call i32 @product
// CHECK: call i32 @reads
// CHECK: call i32 @writes
// CHECK: call i32 @overridable
int near_misses(void) {
  return spin(1) + quotient(1, 0) + product(9) + reads(1) + writes(1) + overridable();
}
