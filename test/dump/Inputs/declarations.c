// Every kind of declaration.

;
_Static_assert(sizeof(int) == 4, "int");
_Static_assert(1);
__asm__(".globl marker");

struct list;
struct list { struct list *next; unsigned flag : 1, : 0; struct later *other; char tail[]; };
struct list;
union number { int i; struct { short low, high; }; _Static_assert(1, ""); };
enum sign { minus = -1, zero, plus = 1u };
enum big { huge = 1ul << 40, larger };
enum small : short { tiny };
enum sign;

extern int counter;
int counter;
int counter = 1;
static const char greeting[] = "hello";
_Thread_local int first;
static __thread int second;
int table[];
int unused_table[2];

int declared();
int declared(int);
int declared(int x) { return x; }
static inline int twice(register int x) { return 2 * x; }
int old(a, b) char a; float b; { return a + b; }
int variadic(const char *, ...);
#ifndef ONLY_WHAT_JSON_CARRIES
int takes(struct inside { int i; } *p, enum { one } e) { return p->i + one; }
#endif
typedef int function(int);
function through_typedef;
#ifndef ONLY_WHAT_JSON_CARRIES
int sized = sizeof(struct measured { int m; });
#endif

struct pair { long a, b, c; };
struct pair make(void) {
  struct pair result = {0};
  return result;
}

int scopes(void) {
  __label__ out;
  extern int counter;
  int declared(int);
  static int calls;
  auto int x = sizeof(second), y;
  struct list;
  struct local { int i; } l;
  struct local;
  enum { inner = 2 };
  _Static_assert(inner, "inner");
  (void)(struct cast { int c; } *)0;
  goto out;
out:
  return twice(counter) + inner + declared(x) + table[0];
}
