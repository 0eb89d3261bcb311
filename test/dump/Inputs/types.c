// Every kind of type, under typedefs so that the tree shows its nodes.

typedef const volatile int cvi;
typedef cvi *restrict pointer;
typedef _Complex double complex;
typedef _Atomic(long) atomic;
typedef int matrix[2][3];
typedef const matrix constant_matrix;
typedef int open[];
typedef int (*row)[3];
typedef int (*(*nested)(int, ...))[4];
typedef void old();
typedef void fatal(void) __attribute__((noreturn));
typedef void (*fatal_pointer)(int) __attribute__((noreturn));
typedef void decays(int a[static const 3], int f(void), const char s[], int m[][2]);
typedef struct tag { int x; } tagged;
typedef struct tag mention;
typedef struct { int x; } nameless, *nameless_pointer;
typedef union { int x; } *only_pointer;
typedef enum colour { red } colour;
typedef enum { off } state;
typedef __typeof__(1 + 2) of_expression;
typedef __typeof__(const int *) of_type;
typedef __typeof__(sizeof(int)) size;
typedef __builtin_va_list list;
typedef __int128_t wide;
typedef unsigned __int128 unsigned_wide;
typedef int byte __attribute__((mode(QI)));
typedef int (parenthesised);
typedef int *const *volatile chain;
typedef __attribute__((stdcall)) old convention;
typedef cvi cvi;

nameless a;
const nameless_pointer b;
state c;
struct { struct { int i; } inner; union { int j; }; enum { e } k; struct named { int n; } l; } d;
constant_matrix m;
const matrix n;
int (*functions[2])(void);
int *(parens);
_Float16 half;
__float128 quad;
long double extended;
void (*handler(int, void (*)(int)))(int);
void star(int n, int a[*], int b[n][*], int c[const], int d[restrict 2][n], list l);

void variable(int n, int p[n][n + 1], tagged *t) {
  typedef int vla[n * 2];
  typedef vla grid[3];
  __auto_type deduced = &n;
  const __auto_type fixed = 1.0;
#ifndef ONLY_WHAT_JSON_CARRIES
  typedef __typeof__(deduced) again;
#endif
  __typeof__(n) copy = d.j + d.inner.i;
  struct { int q; } local;
  struct here { struct { int z; } deep; } there;
  int spelled[sizeof(int) + sizeof n + -n + (n ? 1u : 2l) + (char)'a' + '\n' + t->x + p[0][1]];
  int more[(int)1.5f + (int)2.0 + sizeof "a\n" + _Alignof(long) + (n++, !n) + (n += 1ull)];
  int calls[functions[0]() + (n ?: red) + (int){1} + __builtin_offsetof(tagged, x) + L'x'];
  int rest[_Generic(n, int: 1, default: 2) + __builtin_choose_expr(1, n, 2) + __extension__ 1];
  (void)n[m];
  (void)&local;
  (void)(p - p);
}
