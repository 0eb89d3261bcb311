typedef struct { struct { int x; } in; union { int y; }; } T;
struct { enum { a, b } e; } u = {b};
int main(void) {
  T t[2] = {{{1}, {2}}};
  return t->in.x + t->y + u.e != sizeof(int);
}
