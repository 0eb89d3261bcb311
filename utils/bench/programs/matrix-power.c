// Textbook products of matrices that are arrays of pointers to rows.

#include "common.h"

static double **new_matrix(int n) {
  double **rows = malloc(n * sizeof *rows);
  for (int i = 0; i < n; i++)
    rows[i] = random_doubles(n);
  return rows;
}

void multiply(int n, double **a, double **b, double **c) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      c[i][j] = 0;
      for (int k = 0; k < n; k++)
        c[i][j] += a[i][k] * b[k][j];
    }
}

int main(void) {
  int n = at_run_time(400);
  double **base = new_matrix(n), **power = new_matrix(n), **next = new_matrix(n);
  for (int step = 0; step < 5; step++) {
    multiply(n, power, base, next);
    double **old = power;
    power = next;
    next = old;
  }
  for (int i = 0; i < n; i += 100)
    print_checksum(power[i], sizeof **power * n);
}
