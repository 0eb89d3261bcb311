// The lower triangle of A times its transpose.

#include "common.h"

void gram(int n, int m, const double *a, double *g) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j <= i; j++) {
      double sum = 0;
      for (int k = 0; k < m; k++)
        sum += a[i * m + k] * a[j * m + k];
      g[i * n + j] = sum;
    }
}

int main(void) {
  int n = at_run_time(900), m = at_run_time(700);
  double *a = random_doubles(n * m), *g = calloc(n * n, sizeof *g);
  gram(n, m, a, g);
  print_checksum(g, sizeof *g * n * n);
}
