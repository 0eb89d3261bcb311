// DEFINE: %{blame} = sysu-check blame --load-pass-plugin=%lib/libSysuWrongPasses.so --input=%t.in
// RUN: echo 10 > %t.in

// RUN: %{blame} %s | FileCheck %s --check-prefix=RIGHT
// RIGHT: no pass to blame: {{.*}} the program behaves the same

// RUN: not %{blame} %s --passes='function(sysu-promote,wrong-result),sysu-opt' \
// RUN:   | FileCheck %s --check-prefix=RESULT
// RESULT:      step {{[0-9]+}}: wrong-result on function 'difference'
// RESULT-NEXT: line 2 of the output is "-7"; unoptimised, it is "7"
// RESULT:      {{^}}- %sub = sub nsw i32 %a, %b
// RESULT-NEXT: {{^}}+ %sub = sub nsw i32 %b, %a

// RUN: not %{blame} %s --passes=sroa,wrong-ir,gvn | FileCheck %s --check-prefix=INVALID
// INVALID:      wrong-ir on function 'difference'
// INVALID-NEXT: the IR is invalid: Only PHI nodes may reference their own value
// INVALID:      {{^}}+ %sub = sub nsw i32 %sub, %b

// RUN: not %{blame} %s --passes=sroa,wrong-crash | FileCheck %s --check-prefix=CRASH
// CRASH:      wrong-crash on function 'difference'
// CRASH-NEXT: the pass crashes (Aborted)

// The earlier of two faults is the one to name.
// RUN: not %{blame} %s --passes=sroa,wrong-result,wrong-crash | FileCheck %s --check-prefix=RESULT

// RUN: not %{blame} %s --passes=nonesuch 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: sysu-check: error: unknown pass name 'nonesuch'

// RUN: not sysu-check blame %t.missing.c 2>&1 | FileCheck %s --check-prefix=MISSING
// MISSING: sysu-check: error: cannot {{.*}}missing.c

int printf(const char *, ...);
int scanf(const char *, ...);

int sum(int a, int b) { return a + b; }
int difference(int a, int b) { return a - b; }

int main(void) {
  int n = 0;
  scanf("%d", &n);
  printf("%d\n%d\n", sum(n, 3), difference(n, 3));
  return 0;
}
