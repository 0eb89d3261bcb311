// Every kind of expression.

struct point { int x, y; };
struct shape { struct point corner; int sides[3]; unsigned bits : 3; };
union either { int i; float f; };
struct shape make(void);

void literals(void) {
  1, 4294967295u, 18446744073709551615ul, 0x7fffffffffffffffll;
  1.0, 0.1f, 1e100, 3.25l, 1e-7, 2.0i, 100000.0;
  'a', '\377', L'b', u'c', U'd', 'ab';
  "plain \"\\\n\t\a\033\0\377 é", L"wide\x1234" "a\xff", u8"eight", u"\U0001F600", U"\U0001F600";
  __func__, __FUNCTION__, __PRETTY_FUNCTION__;
}

void operators(int i, char c, double d, int *p, _Complex float z, struct shape *s) {
  i++, --c, +c, -i, -d, ~i, !d, *p, &i, __real z, __imag z, __extension__ i;
  i * c / d, i % 2 << 1 >> 1, i < c == (i >= c), i & 1 ^ 2 | 3, i && p || d;
  c += d, i <<= 1, p -= 1, z *= 2, i = c;
  i ? p : 0, c ?: d;
  (void)i, (long)p, (char *)p, (const int)d, (_Bool)p, (union either)i, (_Complex int)z;
  s->corner.x, s->bits, s->bits = 1, 1[p], make().sides[0], make().corner;
  sizeof i, sizeof(struct shape), _Alignof(int), __alignof__(d), sizeof(s->bits + 1);
  sizeof((*s).corner);
#ifndef ONLY_WHAT_JSON_CARRIES
  __builtin_offsetof(struct shape, sides[i]);
#endif
  __builtin_types_compatible_p(int, const long);
  _Generic(i, int: 1, const char *: 2, default: 3), __builtin_choose_expr(0, i, d);
  ({ int t = i; t; });
  __builtin_expect(i, 0), __builtin_strlen("s");
  (*operators)(1, 2, 3, 0, 4, 0);
}

int *shared = (int[]){1, 2};
void initialisers(struct point p) {
  int gaps[5] = {1, [2] = 3}, full[2] = {1, 2}, empty[2] = {}, range[4] = {[0 ... 2] = 7};
  int scalar = {1}, grid[2][2] = {1, 2, 3};
  char text[8] = "ab", braced[] = {"ab"};
  union either e = {.f = 1}, none = {};
  struct shape s = {.corner = p, .corner.y = 2};
  struct point *q = &(struct point){.y = 1};
}

int variadic(int n, ...) {
  __builtin_va_list list;
  __builtin_va_start(list, n);
  n = __builtin_va_arg(list, int);
  __builtin_va_end(list);
  return n;
}

void atomics(_Atomic int *a, int *p, int n) {
  *a = *a + 1;
  __c11_atomic_init(a, 1);
  __c11_atomic_load(a, 0);
  __c11_atomic_fetch_add(a, 1, 5);
  __c11_atomic_compare_exchange_weak(a, p, 2, 5, 0);
  __atomic_exchange(p, &n, p + 1, 5);
  __atomic_compare_exchange_n(p, &n, 3, 1, 5, 2);
  __atomic_test_and_set(p, 5);
  __sync_fetch_and_add(p, 1);
}
