// RUN: sysu-parse -fsyntax-only -Wall -Wextra %s 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: sysu-parse -fsyntax-only -w %s 2>&1 | count 0

int table[3];
__attribute__((warn_unused_result)) int checked(void);
__attribute__((deprecated("use checked"))) int old(void);

int *mistakes(int x, int a[8], const char *s) {
  // CHECK: :[[@LINE+2]]:9: warning: this condition is an assignment{{.*}}[-Wparentheses]
  // CHECK: note: to compare, write '=='
  if (x = 0)
    // CHECK: :[[@LINE+1]]:7: warning: this expression has no effect
    x == 1;
  // CHECK: :[[@LINE+1]]:9: warning: this ';' is the whole body
  if (x);
  // CHECK: :[[@LINE+1]]:5: warning: division by zero is undefined
  x /= 2 - 2;
  // CHECK: :[[@LINE+1]]:9: warning: shifting 'int' by 32 bits
  x = x << 32;
  // CHECK: :[[@LINE+1]]:3: warning: index 3 is outside an array of type 'int[3]'
  table[3] = 0;
  // CHECK: :[[@LINE+1]]:13: warning: comparisons do not chain
  x = 0 < x < 9;
  // CHECK: :[[@LINE+1]]:9: warning: this compares addresses
  x = s == "yes";
  // CHECK: :[[@LINE+1]]:14: warning: this is the size of a pointer
  x = sizeof a;
  // CHECK: :[[@LINE+1]]:3: warning: the result of 'checked' should not be ignored
  checked();
  // CHECK: :[[@LINE+1]]:3: warning: 'old' is deprecated: use checked
  old();
  // CHECK: :[[@LINE+1]]:11: warning: the address of the local 'x' is returned
  return &x;
}

int *intended(int x) {
  if ((x = checked()))
    (void)x;
  (void)sizeof(1 / 0);
  (void)sizeof table[9];
  return &table[3];
}

// CHECK-DAG: :[[@LINE+2]]:23: warning: unused parameter 'p'
// CHECK-DAG: :[[@LINE+1]]:12: warning: unused function 'unused'
static int unused(int p, int q __attribute__((unused))) {
  // CHECK-DAG: :[[@LINE+1]]:7: warning: unused variable 'v'
  int v;
  // CHECK-DAG: :[[@LINE+1]]:1: warning: unused label 'done'
done:
  return 0;
}
