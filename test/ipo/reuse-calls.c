// RUN: clang -O2 -Xclang -disable-llvm-passes -g -emit-llvm -c %s -o %t.bc
// RUN: %sysu-opt -passes='function(sroa,simplifycfg),sysu-attributes,sysu-reuse-calls,sysu-reuse-calls' \
// RUN:   %t.bc -o %t.opt.bc -pass-remarks=sysu-reuse 2>&1 | FileCheck %s --implicit-check-not=remark
// RUN: timeout 20 lli -O0 %t.bc > %t.expected
// RUN: timeout 20 lli -O0 %t.opt.bc | diff %t.expected -

int printf(const char *, ...);
int data[8] = {1, 2, 3}, limit = 3, out[8];

int triangle(int n) { int sum = 0; while (n) sum += n--; return sum; }
int total(int n) { int sum = 0; while (n) sum += data[--n]; return sum; }
int cheap(int n) { return n + 1; }
void grow(void) { limit++; }

int main(void) {
  for (int i = 0; i < 8; i++) {
    // CHECK: remark: {{.*}}:[[@LINE+1]]:{{.*}} triangle runs again only when its arguments change
    printf("%d\n", triangle(limit + 1));
    if (i % 3 == 0)
      grow();
  }
  for (int i = 0; i < 8; i++)
    // CHECK: remark: {{.*}}:[[@LINE+1]]:{{.*}} total runs again
    out[i] = i & 1 ? total(3) : 0;

  for (int i = 0; i < 8; i++)
    data[i] = total(3) + triangle(i) + cheap(limit);
  for (int i = 0; i < 8; i++)
    printf("%d %d\n", out[i], data[i]);
}
