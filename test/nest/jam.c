// RUN: %ir %s | %sysu-opt -passes='%canonical,sysu-nest-jam,verify' %remarks \
// RUN:   | FileCheck %s --implicit-check-not=rewrote

double A[500][500], X[500], Y[500];

void matrix_times_vector(int n) {
  // CHECK: :[[@LINE+2]]:{{.*}} rewrote
  // CHECK: unrolled and jammed
  for (int i = 0; i < n; i++) {
    double sum = 0;
    for (int j = 0; j < n; j++)
      sum += A[i][j] * X[j];
    Y[i] = sum;
  }
}

double rows_are_added_up_in_order(int n) {
  double total = 0;
  // CHECK: :[[@LINE+2]]:{{.*}} rewrote
  // CHECK: unrolled and jammed
  for (int i = 0; i < n; i++) {
    double sum = 0;
    for (int j = 0; j <= i; j++)
      sum += A[i][j];
    total += sum * sum;
  }
  return total;
}

void rows_walked_by_pointer(const double *a, long n) {
  // CHECK: :[[@LINE+2]]:{{.*}} rewrote
  // CHECK: unrolled and jammed
  for (long i = 0; i < n; i++) {
    double sum = 0;
    for (const double *p = a + i * n; p < a + i * n + n; p++)
      sum += *p;
    Y[i] = sum;
  }
}

void wavefront(int n) {
  // CHECK: :[[@LINE+2]]:{{.*}} rewrote
  // CHECK: unrolled and jammed
  for (int i = 1; i < n; i++)
    for (int j = 1; j < n - 1; j++)
      A[i][j] = (A[i][j - 1] + A[i - 1][j + 1]) / 3;
}

void nine_point_wavefront(int n, double a[n][n]) {
  // CHECK: :[[@LINE+2]]:{{.*}} rewrote
  // CHECK: unrolled and jammed
  for (int i = 1; i < n - 1; i++)
    for (int j = 1; j < n - 1; j++)
      a[i][j] = (a[i - 1][j - 1] + a[i - 1][j] + a[i - 1][j + 1] + a[i][j - 1] + a[i][j] +
                 a[i][j + 1] + a[i + 1][j - 1] + a[i + 1][j] + a[i + 1][j + 1]) / 9;
}

double one_sum_for_all_rows(int n) {
  double sum = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} kept the nest: no legal transformation
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      sum += A[i][j];
  return sum;
}

void row_needs_the_whole_row_before(int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} kept the nest: no legal transformation
  for (int i = 1; i < n; i++)
    for (int j = 1; j < n; j++)
      A[i][j] = (A[i][j - 1] + A[i - 1][n - j]) / 3;
}
