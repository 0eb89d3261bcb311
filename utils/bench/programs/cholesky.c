// Cholesky decomposition, row by row.

#include "common.h"

#include <math.h>

void decompose(int n, double *a) {
  for (int i = 0; i < n; i++) {
    double *row = a + (size_t)i * n;
    for (int j = 0; j < i; j++) {
      double sum = row[j];
      for (int k = 0; k < j; k++)
        sum -= row[k] * a[j * n + k];
      row[j] = sum / a[j * n + j];
    }
    for (int k = 0; k < i; k++)
      row[i] -= row[k] * row[k];
    row[i] = sqrt(row[i]);
  }
}

int main(void) {
  int n = at_run_time(1200);
  double *a = random_doubles(n * n);
  for (int i = 0; i < n; i++)
    a[i * n + i] += n;
  decompose(n, a);
  print_checksum(a, sizeof *a * n * n);
}
