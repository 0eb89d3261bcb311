// The largest singular vector, by products with a matrix and its transpose.

#include "common.h"

void step(int n, const double *a, double *x, double *y) {
  for (int i = 0; i < n; i++) {
    y[i] = 0;
    for (int j = 0; j < n; j++)
      y[i] += a[i * n + j] * x[j];
  }
  for (int j = 0; j < n; j++) {
    double sum = 0;
    for (int i = 0; i < n; i++)
      sum += a[i * n + j] * y[i];
    x[j] = sum / n;
  }
}

int main(void) {
  int n = at_run_time(700);
  double *a = random_doubles(n * n), *x = random_doubles(n), *y = random_doubles(n);
  for (int round = 0; round < 300; round++)
    step(n, a, x, y);
  print_checksum(x, sizeof *x * n);
}
