// A nine-point stencil in place: each point waits for the one before.

#include "common.h"

void relax(int steps, int n, double a[n][n]) {
  for (int t = 0; t < steps; t++)
    for (int i = 1; i <= n - 2; i++)
      for (int j = 1; j <= n - 2; j++)
        a[i][j] = (a[i - 1][j - 1] + a[i - 1][j] + a[i - 1][j + 1] + a[i][j - 1] + a[i][j] +
                   a[i][j + 1] + a[i + 1][j - 1] + a[i + 1][j] + a[i + 1][j + 1]) /
                  9.0;
}

int main(void) {
  int n = at_run_time(700);
  double *a = random_doubles(n * n);
  relax(at_run_time(50), n, (double (*)[n])a);
  print_checksum(a, sizeof *a * n * n);
}
