// RUN: not sysu-parse -fsyntax-only %s 2>&1 | FileCheck %s --implicit-check-not=error:

typedef unsigned long Length;
struct Point { int width, height; };
int counter;
int measure(int);

// CHECK: :[[@LINE+1]]:1: error: unknown type name 'Lenght'; did you mean 'Length'?
Lenght a;
// CHECK: :[[@LINE+1]]:1: error: unknown type name 'Point'; did you mean 'struct Point'?
Point *b;
// CHECK: :[[@LINE+2]]:6: error: conflicting types for 'counter': 'long' here and 'int' before
// CHECK: :5:5: note: previous declaration is here
long counter;

void f(struct Point *p, Length n) {
  // CHECK: :[[@LINE+2]]:3: error: use of undeclared identifier 'countr'; did you mean 'counter'?
  // CHECK: note: 'counter' is declared here
  countr = 1;
  // CHECK: :[[@LINE+1]]:3: error: call to undeclared function 'mesure'; did you mean 'measure'?
  mesure(1);
  // CHECK: :[[@LINE+1]]:6: error: 'struct Point' has no member named 'heigth'; did you mean 'height'?
  p->heigth = 1;
  // CHECK: :[[@LINE+1]]:4: error: 'struct Point *' is a pointer; did you mean '->'?
  p.width = 1;
  // CHECK: :[[@LINE+1]]:3: error: invalid operand to unary '*': 'Length' (aka 'unsigned long')
  *n;
  // A name whose declaration was wrong raises nothing more.
  a = b->anything;
}
