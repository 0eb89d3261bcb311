// LU decomposition by Doolittle's method, in place.

#include "common.h"

void decompose(int n, double a[n][n]) {
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < i; j++) {
      for (int k = 0; k < j; k++)
        a[i][j] -= a[i][k] * a[k][j];
      a[i][j] /= a[j][j];
    }
    for (int j = i; j < n; j++)
      for (int k = 0; k < i; k++)
        a[i][j] -= a[i][k] * a[k][j];
  }
}

int main(void) {
  int n = at_run_time(900);
  double *a = random_doubles(n * n);
  for (int i = 0; i < n; i++)
    a[i * n + i] += n;
  decompose(n, (double (*)[n])a);
  print_checksum(a, sizeof *a * n * n);
}
