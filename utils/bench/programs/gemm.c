// C = alpha * A * B + beta * C, in the cache-friendly order of the loops.

#include "common.h"

void gemm(int n, double alpha, const double *a, const double *b, double beta, double *c) {
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++)
      c[i * n + j] *= beta;
    for (int k = 0; k < n; k++)
      for (int j = 0; j < n; j++)
        c[i * n + j] += alpha * a[i * n + k] * b[k * n + j];
  }
}

int main(void) {
  int n = at_run_time(1100);
  double *a = random_doubles(n * n), *b = random_doubles(n * n), *c = random_doubles(n * n);
  gemm(n, 1.5, a, b, 1.2, c);
  print_checksum(c, sizeof *c * n * n);
}
