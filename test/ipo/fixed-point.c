// RUN: clang -O2 -Xclang -disable-llvm-passes -g -emit-llvm -c %s -o %t.bc
// RUN: %sysu-opt -passes='function(sroa,simplifycfg,loop(loop-rotate),sysu-fixed-point)' %t.bc -o %t.opt.bc \
// RUN:   -pass-remarks=sysu 2>&1 | FileCheck %s --implicit-check-not=remark
// RUN: timeout 20 lli -O0 %t.opt.bc | FileCheck %s --check-prefix=RUNS

int printf(const char *, ...);
long last;

double root(double x, long n) {
  double guess = x;
  long i = 0;
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{.*}} the loop skips to its end
  for (; i < n; i++)
    guess = (guess + x / guess) / 2;
  last = i;
  return guess;
}

// The two zeros compare equal, but the state has changed.
float flips(float x, int n) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{.*}} the loop skips to its end
  while (n--)
    x = -x;
  return x;
}

float reads_counter(float x, int n) { for (int i = 0; i < n; i++) x += i > 5000; return x; }
float has_effect(float x, int n, float *out) { while (n--) *out += x /= 2; return x; }
float is_short(float x) { for (int i = 0; i < 20; i++) x /= 2; return x; }

int main(void) {
  // RUNS: 1.41421 1000000000000000
  double r = root(2, 1000000000000000);
  printf("%g %ld\n", r, last);
  // RUNS-NEXT: 0 -0
  printf("%g %g\n", flips(0, 5000), flips(0, 5001));
}
