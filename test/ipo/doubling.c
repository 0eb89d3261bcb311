// RUN: clang -O2 -Xclang -disable-llvm-passes -g -emit-llvm -c %s -o %t.bc
// RUN: %sysu-opt -passes='function(sroa,early-cse,simplifycfg,sysu-doubling,sysu-doubling)' %t.bc -o %t.opt.bc \
// RUN:   -pass-remarks=sysu 2>&1 | FileCheck %s --implicit-check-not=remark
// RUN: timeout 20 lli -O0 %t.bc > %t.expected
// RUN: timeout 20 lli -O0 %t.opt.bc | diff %t.expected -
// RUN: %sysu-opt -passes=sysu-opt %t.bc -o %t.opt.bc -pass-remarks=sysu-doubling 2>&1 | FileCheck %s --check-prefix=PIPELINE
// RUN: timeout 20 lli -O0 %t.opt.bc | diff %t.expected -
// PIPELINE-DAG: doubles_result is a modular product
// PIPELINE-DAG: the loop is a modular product

int printf(const char *, ...);
enum { Prime = 1000000007 };

// CHECK: remark: {{.*}} doubles_result is a modular product
int doubles_result(int a, int n) {
  if (n == 0)
    return 0;
  int half = doubles_result(a, n / 2) * 2 % Prime;
  return n % 2 == 1 ? (half + a) % Prime : half;
}

// CHECK: remark: {{.*}} doubles_factor is a modular product
long doubles_factor(long m, long n, long a) {
  return n ? (doubles_factor(m, n / 2, (a + a) % m) + a * (n & 1)) % m : 0;
}

// CHECK: remark: {{.*}} steps_down_when_odd is a modular product
unsigned steps_down_when_odd(unsigned a, unsigned n) {
  if (n & 1)
    return (steps_down_when_odd(a, n - 1) + a) % 97;
  return n ? (steps_down_when_odd(a, n >> 1) << 1) % 97 : 0;
}

// CHECK: remark: {{.*}}:[[@LINE+3]]:{{.*}} the loop is a modular product
unsigned subtracts(unsigned a, unsigned n, unsigned m) {
  unsigned sum = 0;
  for (; n; n >>= 1) {
    if (n & 1) {
      sum += a;
      sum = sum >= m ? sum - m : sum;
    }
    a = a * 2 % m;
  }
  return sum;
}

// CHECK: remark: {{.*}}:[[@LINE+2]]:{{.*}} the loop is a modular product
int starts_from(int sum, int a, int n) {
  for (; n > 0; n /= 2, a = 2 * a % Prime)
    if (n % 2)
      sum = (sum + a) % Prime;
  return sum;
}

unsigned wrong_base(unsigned a, unsigned n) { return n ? (2 * wrong_base(a, n / 2) + n % 2 * a) % 97 : 1; }
unsigned two_moduli(unsigned a, unsigned n) { return n ? (2 * two_moduli(a, n / 2) % 89 + n % 2 * a) % 97 : 0; }
unsigned unreduced(unsigned a, unsigned n) { return n ? 2 * unreduced(a, n / 2) % 97 + n % 2 * a : 0; }
unsigned overflows(unsigned a, unsigned n) { return n ? (2 * overflows(a, n / 2) + n % 2 * a) % 2000000011 : 0; }

int main(void) {
  static volatile const int values[] = {0, 1, 2, 96, 97, -5, 123456789, Prime - 1, Prime};
  for (int i = 0; i < 81; i++) {
    int a = values[i / 9], n = values[i % 9];
    printf("%d %ld %ld %u ", doubles_result(a, n), doubles_factor(Prime, n, a),
           doubles_factor(1L << 40, n, a), steps_down_when_odd(a, n));
    printf("%d %d ", starts_from(96, a, n), starts_from(-1, a, n));
    printf("%u %u %u\n", subtracts(a, n, Prime), subtracts(a, n, -5), subtracts(a, n, 1));
  }
}
