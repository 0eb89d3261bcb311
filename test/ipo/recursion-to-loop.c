// RUN: clang -O2 -Xclang -disable-llvm-passes -g -emit-llvm -c %s -o %t.bc
// RUN: %sysu-opt -passes='function(sroa,simplifycfg),sysu-recursion-to-loop,sysu-recursion-to-loop' \
// RUN:   %t.bc -o %t.opt.bc -pass-remarks=sysu -pass-remarks-missed=sysu 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=turned
// RUN: timeout 20 lli -O0 %t.bc > %t.expected
// RUN: timeout 20 lli -O0 %t.opt.bc | diff %t.expected -

int printf(const char *, ...);
unsigned trace;

// CHECK: turned the recursion of 'power' into loops
unsigned power(unsigned base, unsigned n) {
  if (n == 0)
    return 1;
  unsigned root = power(base, n / 2);
  return n % 2 ? root * root * base : root * root;
}

// The base case shares its last block with the way up.
// CHECK: turned the recursion of 'both_ways' into loops
void both_ways(int n, unsigned a, unsigned b) {
  trace = trace * 3 + a;
  if (n)
    both_ways(n - 1, b, a + b);
  trace = trace * 5 + b;
}

// CHECK: 'in_loop' stays recursive: the call is in a loop
void in_loop(int n) { for (int i = 0; i < n; i++) in_loop(i), trace++; }

int tail(int n) { return n ? tail(n - 1) : 0; }
int two_calls(int n) { return n < 2 ? n : two_calls(n - 1) - two_calls(n - 2); }
int own_frame(int n, int *outer) { int mine = n; return n ? own_frame(n - 1, &mine) - mine : *outer; }

int main(void) {
  for (int depth = 0; depth < 100; depth++) {
    both_ways(depth, 1, 2);
    printf("%u %u\n", trace, power(3, trace));
  }
}
