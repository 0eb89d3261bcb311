// RUN: clang -O2 -Xclang -disable-llvm-passes -g -emit-llvm -c %s -o %t.bc
// RUN: %sysu-opt -passes='function(sroa,simplifycfg),sysu-attributes,sysu-memoise,sysu-memoise' %t.bc \
// RUN:   -o %t.opt.bc -pass-remarks=sysu-memoise -pass-remarks-missed=sysu-memoise 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not="memoised '"
// RUN: timeout 20 lli -O0 %t.opt.bc | FileCheck %s --check-prefix=RUNS
// RUN: clang -O2 -fpass-plugin=%lib/libSysuOpt.so -Rpass=sysu-memoise %s -o %t 2>&1 \
// RUN:   | FileCheck %s --check-prefix=CLANG --implicit-check-not=halves
// RUN: timeout 20 %t | FileCheck %s --check-prefix=RUNS
// CLANG: memoised 'fibonacci'

// A small tree of calls gets no table.
// RUN: llvm-dis %t.opt.bc -o - | FileCheck %s --check-prefix=SMALL
// SMALL-LABEL: define {{.*}} @fibonacci(
// SMALL: icmp ult i64 %height, 11
// SMALL: call i64 @fibonacci.plain(
// SMALL: call i64 @fibonacci.outermost(

int printf(const char *, ...);
int weight[64], calls;
struct Tree { struct Tree *left, *right; };

// CHECK: memoised 'fibonacci'
long fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

// CHECK: memoised 'subsets'
long subsets(const int *weights, int n, int sum) {
  if (n == 0 || sum < 0)
    return sum == 0;
  return subsets(weights, n - 1, sum) + subsets(weights, n - 1, sum - weights[n - 1]);
}

// CHECK: memoised 'signs'
double signs(double x, int n) {
  return n ? signs(-x, n - 1) + 2 * signs(x, n - 1) : 1 / x > 0;
}

// CHECK: memoised 'bracketings'
long bracketings(int first, int last) {
  long ways = first == last;
  for (int cut = first; cut < last; cut++)
    ways += bracketings(first, cut) * bracketings(cut + 1, last);
  return ways;
}

// No call repeats, so the table runs out of credit.
// CHECK: memoised 'scatter'
unsigned scatter(int n, unsigned x) {
  return n ? scatter(n - 1, 2 * x) + scatter(n - 1, 2 * x + 1) : x;
}

// CHECK: 'counted' is not memoised: it has effects
int counted(int n) { return calls++, n < 2 ? n : counted(n - 1) + counted(n - 2); }

// CHECK: 'halves' is not memoised: its calls are unlikely to repeat
int halves(int low, int high) {
  int middle = (low + high) / 2;
  return high - low < 2 ? weight[low] : halves(low, middle) + halves(middle, high);
}

// CHECK: 'size' is not memoised: its arguments or result do not fit in a table
int size(struct Tree *t) { return t ? 1 + size(t->left) + size(t->right) : 0; }

// CHECK: 'frames' is not memoised
int frames(int n, const int *outer) {
  int mine = *outer + 1;
  return n ? frames(n - 1, &mine) + frames(n - 1, outer) : mine;
}

int one_call(int n) { return n & 1 ? one_call(n - 1) + 1 : n ? one_call(n / 2) + 1 : 0; }
__attribute__((weak)) int overridable(int n) { return n < 2 ? n : overridable(n - 1) + overridable(n - 2); }

int main(void) {
  // RUNS: 2880067194370816120
  printf("%ld\n", fibonacci(90 + calls));
  // What was remembered does not outlive the outermost call.
  // RUNS-NEXT: 137846528820
  // RUNS-NEXT: 847660528
  for (int each = 1; each <= 2; each++) {
    for (int i = 0; i < 40; i++)
      weight[i] = each;
    printf("%ld\n", subsets(weight, 40, 20));
  }
  // The two zeros are different keys.
  // RUNS-NEXT: 7174454
  printf("%.0f\n", signs(calls, 15));
  // RUNS-NEXT: 6564120420
  printf("%ld\n", bracketings(calls, 20));
  // RUNS-NEXT: 2147450880
  printf("%u\n", scatter(16 + calls, 0));
}
