// A five-point stencil between two grids.

#include "common.h"

static void relax(int n, const double *from, double *to) {
  for (int i = 1; i < n - 1; i++)
    for (int j = 1; j < n - 1; j++)
      to[i * n + j] = 0.2 * (from[i * n + j] + from[i * n + j - 1] + from[i * n + j + 1] +
                             from[(i - 1) * n + j] + from[(i + 1) * n + j]);
}

int main(void) {
  int n = at_run_time(600);
  double *a = random_doubles(n * n), *b = random_doubles(n * n);
  for (int step = 0; step < 500; step++) {
    relax(n, a, b);
    relax(n, b, a);
  }
  print_checksum(a, sizeof *a * n * n);
}
