// RUN: %ir %s | %sysu-opt -passes='%canonical,sysu-nest-tile,verify' %remarks \
// RUN:   | FileCheck %s --implicit-check-not=rewrote

double A[500][500], B[500][500], C[500][500], X[500];
int T[500][500];

void dot_products(int n) {
  // CHECK: :[[@LINE+2]]:{{.*}} rewrote
  // CHECK: tiled the nest
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      double sum = 0;
      for (int k = 0; k < n; k++)
        sum += A[i][k] * B[k][j];
      C[i][j] = sum;
    }
}

void rows_cleared_by_memset(double *a, double *b, double *c, unsigned long n) {
  // CHECK: :[[@LINE+2]]:{{.*}} rewrote
  // CHECK: tiled the nest
  for (unsigned long i = 0; i < n; i++) {
    __builtin_memset(c + i * n, 0, n * sizeof *c);
    for (unsigned long k = 0; k < n; k++)
      for (unsigned long j = 0; j < n; j++)
        c[i * n + j] += a[i * n + k] * b[k * n + j];
  }
}

void tables_of_rows(double **a, double **b, double **c, int n) {
  // CHECK: :[[@LINE+2]]:{{.*}} rewrote
  // CHECK: tiled the nest
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++)
        c[i][j] += a[i][k] * b[k][j];
}

int Size;
void size_is_a_global(int *a, int *b, int *c) {
  // CHECK: :[[@LINE+2]]:{{.*}} rewrote
  // CHECK: tiled the nest
  for (int i = 0; i < Size; i++)
    for (int j = 0; j < Size; j++)
      for (int k = 0; k < Size; k++)
        c[i * Size + j] += a[i * Size + k] * b[k * Size + j];
}

void half_of_a_transposed_product(int n) {
  // CHECK: :[[@LINE+2]]:{{.*}} rewrote
  // CHECK: tiled the nest
  for (int i = 0; i < n; i++)
    for (int j = 0; j <= i; j++)
      for (int k = 0; k < n; k++)
        C[i][j] += A[i][k] * A[j][k];
}

void forward_substitution(int n) {
  // CHECK: :[[@LINE+2]]:{{.*}} rewrote
  // CHECK: tiled the nest
  for (int i = 0; i < n; i++) {
    double x = X[i];
    for (int k = 0; k < i; k++)
      x -= A[i][k] * X[k];
    X[i] = x / A[i][i];
  }
}

// A maximum may be regrouped, so it need not wait for its first value.
void best_split_of_an_interval(int n, int i) {
  // CHECK: :[[@LINE+2]]:{{.*}} rewrote
  // CHECK: tiled the nest
  for (int j = i + 1; j < n; j++) {
    int best = T[i][j - 1];
    for (int k = i; k < j; k++)
      if (best < T[i][k] + T[k + 1][j])
        best = T[i][k] + T[k + 1][j];
    T[i][j] = best;
  }
}

void float_sum_starts_from_the_last_result(int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} kept the nest: no legal transformation
  for (int i = 1; i < n; i++) {
    double x = X[i - 1];
    for (int k = 0; k < i; k++)
      x -= A[i][k] * X[k];
    X[i] = x;
  }
}

void product_reads_its_own_result(int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} kept the nest: no legal transformation
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++)
        C[i][j] += C[i][k] * C[k][j];
}
