// RUN: sysu-cc --emit=tac %s | FileCheck %s --match-full-lines

struct point { int x, y; };
struct shape { struct point corner; int sides[4]; struct shape *next; };

// CHECK:      declare total = 5
// CHECK-NEXT: declare grid[3][4]
// CHECK-NEXT: declare scale : float = 1.5
int total = 5, grid[3][4];
float scale = 1.5;

// CHECK-LABEL: function arithmetic()
// CHECK-NEXT: declare a
// CHECK-NEXT: declare b
// CHECK-NEXT: declare c
// CHECK-NEXT: a = 1
// CHECK-NEXT: b = 5
// CHECK-NEXT: t1 = a + b
// CHECK-NEXT: t2 = t1 * 5
// CHECK-NEXT: c = t2
// CHECK-NEXT: return
// CHECK-NEXT: end
void arithmetic(void) { int a = 1, b = 5, c = (a + b) * 5; }

// CHECK-LABEL: function fib(n)
// CHECK:      if n >= 2 goto [[ELSE:L[0-9]]]
// CHECK:      [[ELSE]]:
// CHECK-NEXT: t1 = n - 1
// CHECK-NEXT: param t1
// CHECK-NEXT: t2 = call fib, 1
int fib(int n) {
  if (n < 2)
    return n;
  return fib(n - 1) + fib(n - 2);
}

// CHECK-LABEL: function arrays(p : int*, i, j)
// CHECK-NEXT: t1 = i * 4
// CHECK-NEXT: t2 = t1 + j
// CHECK-NEXT: t3 = grid[t2]
// CHECK-NEXT: p[i] = t3
// CHECK-NEXT: grid[6] = j
// CHECK-NEXT: *p = i
// CHECK-NEXT: t4 = &p[j]
// CHECK-NEXT: return t4
int *arrays(int *p, int i, int j) {
  p[i] = grid[i][j];
  grid[1][2] = j;
  *p = i;
  return p + j;
}

// CHECK-LABEL: function records(p : struct shape*, i)
// CHECK:      s.corner.y = i
// CHECK-NEXT: s.sides[0] = i
// CHECK-NEXT: t1 = p->next
// CHECK-NEXT: t2 = &t1->sides
// CHECK-NEXT: t2[i] = 1
// CHECK-NEXT: p->next = &s
void records(struct shape *p, int i) {
  struct shape s;
  s.corner.y = i;
  s.sides[0] = i;
  p->next->sides[i] = 1;
  p->next = &s;
}

// A value is saved only where its variable may change before it is used.
// CHECK-LABEL: function order(x)
// CHECK:      t1 = x + 1
// CHECK-NEXT: t2 = x
// CHECK-NEXT: x = t1
// CHECK-NEXT: total = t2
// CHECK-NEXT: t3 = total
// CHECK-NEXT: param 1
// CHECK-NEXT: t4 = call fib, 1
// CHECK-NEXT: t5 = t3 + t4
// CHECK-NEXT: param 2
// CHECK-NEXT: t6 = call fib, 1
// CHECK-NEXT: t7 = x * t6
int order(int x) {
  total = x++;
  return (total + fib(1)) - x * fib(2);
}

// CHECK-LABEL: function names(t1.2, total.2)
// CHECK:      again:
// CHECK-NEXT: total.3 = t1.2
// CHECK-NEXT: goto again
void names(int t1, int total) {
again:;
  { int total = t1; }
  goto again;
}

// CHECK-LABEL: function types(u : unsigned int, x : float)
// CHECK-NEXT: t1 = u >>u 1
// CHECK-NEXT: t2 = (float)(unsigned) t1
// CHECK-NEXT: t3 = -x
// CHECK-NEXT: ifFalse t2 < t3 goto L1
// CHECK-NEXT: param "a \"b\"\n"
int puts(const char *);
void types(unsigned u, float x) {
  if (u >> 1 < -x)
    puts("a \"b\"\n");
}

// RUN: sysu-cc --emit=tac --source-lines %s | FileCheck %s --check-prefix=LINES
// LINES:      t1 = n - 1 # 34: return fib(n - 1) + fib(n - 2);
// LINES-NEXT: param t1{{$}}
