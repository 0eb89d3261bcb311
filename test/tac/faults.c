// The interpreter stops at a fault, says where it is, and exits with 1.

// DEFINE: %{check} = not sysu-cc -w --interpret %s -DFAULT
void *malloc(unsigned long), free(void *), *memset(void *, int, unsigned long);
int puts(const char *), printf(const char *, ...), rand(void);
extern int elsewhere;

int zero, grid[2][3];
int divide(int a, int b) { return a % b; }
int *local(void) { int gone = 1; return &gone; }
int forever(int n) { int room[1 << 16]; return forever(room[0] = n); }

int main(void) {
  int row[4], *p = 0;
  char unended[2] = "ab";
  switch (FAULT) {
  // RUN: %{check}=1 2>&1 | FileCheck %s --check-prefix=DIVIDE
  // DIVIDE:      printed first
  // DIVIDE-NEXT: faults.c:9:37: error: division by zero
  // DIVIDE-NEXT: faults.c:[[@LINE+1]]:{{[0-9]+}}: note: in 'divide', called from 'main'
  case 1: return puts("printed first"), divide(1, zero);
  // RUN: %{check}=2 2>&1 | FileCheck %s --check-prefix=PAST
  // PAST: faults.c:[[@LINE+1]]:{{[0-9]+}}: error: write out of bounds: element 4 of 'row', which has 4
  case 2: return row[zero + 4] = 1;
  // RUN: %{check}=3 2>&1 | FileCheck %s --check-prefix=BEFORE
  // BEFORE: error: read out of bounds: element -1 of 'grid', which has 6
  case 3: return p = grid[1], p[-4];
  // RUN: %{check}=4 2>&1 | FileCheck %s --check-prefix=NULL
  // NULL: error: read through a null pointer
  case 4: return p[3];
  // RUN: %{check}=5 2>&1 | FileCheck %s --check-prefix=DANGLING
  // DANGLING: error: read of 'gone' after the end of its life
  case 5: return *local();
  // RUN: %{check}=6 2>&1 | FileCheck %s --check-prefix=HEAP
  // HEAP: error: write out of bounds: 9 bytes at offset 0 of an allocated block, which has 8
  case 6: return !memset(malloc(8), 0, 9);
  // RUN: %{check}=7 2>&1 | FileCheck %s --check-prefix=TWICE
  // TWICE: error: this pointer is not one that malloc gave, or it is freed already
  case 7: return p = malloc(4), free(p), free(p), 0;
  // RUN: %{check}=8 2>&1 | FileCheck %s --check-prefix=CONSTANT
  // CONSTANT: error: write to an object, which is constant
  case 8: return *(char *)"text" = 0;
  // RUN: %{check}=9 2>&1 | FileCheck %s --check-prefix=STRING
  // STRING: error: read out of bounds: element 2 of 'unended', which has 2
  case 9: return printf("%s", unended);
  // RUN: %{check}=10 2>&1 | FileCheck %s --check-prefix=STACK
  // STACK: error: stack overflow in the call of 'forever'
  case 10: return forever(0);
  // RUN: %{check}=11 2>&1 | FileCheck %s --check-prefix=FUNCTION
  // FUNCTION: faults.c:[[@LINE+1]]:{{[0-9]+}}: error: the interpreter has no function 'rand'; use --run
  case 11: return rand();
  // RUN: %{check}=12 2>&1 | FileCheck %s --check-prefix=VARIABLE
  // VARIABLE: error: 'elsewhere' is not defined in this file
  case 12: return elsewhere;
  // RUN: %{check}=13 2>&1 | FileCheck %s --check-prefix=CALL
  // CALL: error: call through a null pointer
  case 13: return ((int (*)(void))p)();
  }
  // A pointer may stray, as long as it comes back before it is used.
  // RUN: sysu-cc -w --interpret %s -DFAULT=0
  p = row - 100;
  return p[100] = 0;
}
