// One function in every notation.

int a[10], g;
int f(int);

int sum(int x, int y) {
  while (x < y)
    a[x] = 5 * (x + y) - (y + x);
  return g + f(x);
}

// RUN: sysu-cc --emit=quads %s | FileCheck %s --check-prefix=QUAD
// QUAD:      0: (j>=, x, y, 7)
// QUAD-NEXT: 1: (+, x, y, t1)
// QUAD-NEXT: 2: (*, 5, t1, t2)
// QUAD-NEXT: 3: (+, y, x, t3)
// QUAD-NEXT: 4: (-, t2, t3, t4)
// QUAD-NEXT: 5: ([]=, t4, x, a)
// QUAD-NEXT: 6: (j, _, _, 0)
// QUAD-NEXT: 7: (=, g, _, t5)
// QUAD-NEXT: 8: (param, x, _, _)
// QUAD-NEXT: 9: (call, f, 1, t6)

// RUN: sysu-cc --emit=triples %s | FileCheck %s --check-prefix=TRIPLE
// TRIPLE:      0: (>=, x, y)
// TRIPLE-NEXT: 1: (jnz, (0), 9)
// TRIPLE-NEXT: 2: (+, x, y)
// TRIPLE-NEXT: 3: (*, 5, (2))
// TRIPLE-NEXT: 4: (+, y, x)
// TRIPLE-NEXT: 5: (-, (3), (4))
// TRIPLE-NEXT: 6: ([]=, a, x)
// TRIPLE-NEXT: 7: (=, (6), (5))
// TRIPLE-NEXT: 8: (j, _, 0)

// RUN: sysu-cc --emit=stack %s | tr -s ' \n' ' ' | FileCheck %s --check-prefix=STACK
// STACK:      L1: push x push y ge if goto L2
// STACK-SAME: push a push x push 5 push x push y add mul push y push x add sub store [] goto L1
// STACK-SAME: L2: push g push x call f, 1 add return end

// RUN: sysu-cc --emit=dag %s | FileCheck %s --check-prefix=DAG
// DAG:     label="sum: B2"
// DAG:     [[SUM:f0b2n[0-9]+]] [label="+\nt1, t3"];
// DAG-NOT: label="+
// DAG:     [[DIFFERENCE:f0b2n[0-9]+]] [label="-\nt4"];
// DAG:     [[DIFFERENCE]] -> [[SUM]];

// RUN: sysu-cc --emit=cfg %s | FileCheck %s --check-prefix=CFG
// CFG:      f0entry -> f0b1;
// CFG-NEXT: f0b1 [label="B1\nL1:\l if x >= y goto L2\l"];
// CFG-NEXT: f0b1 -> f0b3 [label=true];
// CFG-NEXT: f0b1 -> f0b2 [label=false];
// CFG:      f0b2 -> f0b1;
// CFG:      f0b3 -> f0exit;

// A store between two loads keeps them apart.
// DAG:         label="reload: B1"
// DAG-COUNT-2: label="=[]
int reload(int *p, int i) {
  int before = a[i];
  *p = 0;
  return before + a[i];
}
