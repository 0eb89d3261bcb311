// RUN: clang -O2 -Xclang -disable-llvm-passes -g -emit-llvm -c %s -o %t.bc
// RUN: %sysu-opt -passes='function(sroa,simplifycfg),sysu-inline-recursion,sysu-inline-recursion' \
// RUN:   %t.bc -o %t.opt.bc -pass-remarks=sysu 2>&1 | FileCheck %s --implicit-check-not=inlined
// RUN: timeout 20 lli -O0 %t.opt.bc | FileCheck %s --check-prefix=RUNS

int printf(const char *, ...);
int moves[3];

// CHECK: inlined 3 levels of 'hanoi' into itself
void hanoi(int n, int from, int to, int spare) {
  if (n == 0)
    return;
  hanoi(n - 1, from, spare, to);
  moves[to]++;
  hanoi(n - 1, spare, to, from);
}

__attribute__((noinline)) int forbidden(int n) { return n < 2 ? n : forbidden(n - 1) + forbidden(n - 2); }
int has_frame(int n) { int seen[8] = {n}; return n < 2 ? seen[n] : has_frame(n - 1) + has_frame(n - 2); }

int main(void) {
  hanoi(10, 0, 1, 2);
  // RUNS: 1023
  printf("%d\n", moves[0] + moves[1] + moves[2]);
}
