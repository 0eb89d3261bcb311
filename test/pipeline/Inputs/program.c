int printf(const char *, ...);

struct point {
  int x, y;
};

static int distance(struct point a, struct point b) {
  int dx = a.x - b.x, dy = a.y - b.y;
  return (dx < 0 ? -dx : dx) + (dy < 0 ? -dy : dy);
}

static int gcd(int a, int b) { return b ? gcd(b, a % b) : a; }

static int days(int month) {
  if (month == 2)
    return 28;
  if (month == 4 || month == 6 || month == 9 || month == 11)
    return 30;
  return 31;
}

int main(int argc, char **argv) {
  struct point here = {argc, 2}, there = here;
  int total = 0;
  for (int i = 1; i <= 500 * argc; i++) {
    there.x += days(i % 12 + 1);
    if (__builtin_expect(there.x > 1000, 0))
      there = here;
    total += distance(here, there) / 7 + gcd(i, 360);
  }
  printf("%d\n", total);
  return 0;
}
