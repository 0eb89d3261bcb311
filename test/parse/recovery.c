// Each mistake gets one error, and the parser finds its place again after it.
// RUN: not sysu-parse -fsyntax-only -w %s 2>&1 | FileCheck %s --implicit-check-not=error:

// CHECK: :[[@LINE+1]]:10: error: expected ';' after a declaration
int a = 1
struct S {
  // CHECK: :[[@LINE+1]]:8: error: expected ';' after a member
  int x
  int y;
  // CHECK: :[[@LINE+1]]:2: error: expected ';' after this definition
}
// CHECK: :[[@LINE+1]]:14: error: expected '}'
int b[] = {1 2, 3};

int f(struct S s) {
  // CHECK: :[[@LINE+2]]:13: error: expected ')'
  // CHECK: :[[@LINE+1]]:7: note: to match this '('
  a = (1 + 2;
  // CHECK: :[[@LINE+1]]:10: error: expected expression
  if (a +) {
    // CHECK: :[[@LINE+1]]:5: error: use of undeclared identifier 'inside'
    inside = 1;
  }
  // CHECK: :[[@LINE+1]]:14: error: expected ';' in the head of 'for'
  for (a = 0 a < 1; a++)
    // CHECK: :[[@LINE+1]]:10: error: expected ';' after a statement
    break
  // CHECK: :[[@LINE+1]]:3: error: this 'else' has no 'if'
  else a = 2;
  // CHECK: :[[@LINE+1]]:3: error: 'continue' is not inside a loop
  continue;
  return s.x + s.y;
}
// CHECK: :[[@LINE+1]]:1: error: this '}' has no '{'
}

// CHECK: :[[@LINE+1]]:1: error: '_BitInt' is not supported
_BitInt(7) c;
// CHECK: :[[@LINE+1]]:28: error: the attribute 'vector_size' is not supported
typedef int __attribute__((vector_size(16))) V;
// CHECK: :[[@LINE+1]]:22: error: use of undeclared identifier 'last'
int g(void) { return last; }
