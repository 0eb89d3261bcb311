// RUN: %ir %s | %sysu-opt -passes='%canonical,sysu-nest-interchange,verify' %remarks \
// RUN:   | FileCheck %s --implicit-check-not=rewrote

float A[500][500], B[500][500], Sums[500];

void down_the_columns(int n) {
  // CHECK: :[[@LINE+2]]:{{.*}} rewrote
  // CHECK: interchanged loops
  for (int j = 0; j < n; j++)
    for (int i = 1; i < n; i++)
      A[i][j] = A[i - 1][j] + B[i][j];
}

void flattened(double *a, const double *b, int n, int m) {
  // CHECK: :[[@LINE+2]]:{{.*}} rewrote
  // CHECK: interchanged loops
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++)
      a[i * m + j] += b[i * m + j];
}

void triangular(int n) {
  // CHECK: :[[@LINE+2]]:{{.*}} rewrote
  // CHECK: interchanged loops
  for (int j = 0; j < n; j++)
    for (int i = j; i < n; i++)
      A[i][j] *= 2;
}

// The sum is expanded into Sums[j], and the outer loop distributed.
void imperfect(int n) {
  // CHECK: :[[@LINE+2]]:{{.*}} rewrote
  // CHECK: interchanged loops
  for (int j = 0; j < n; j++) {
    float sum = 0;
    for (int i = 0; i < n; i++)
      sum += A[i][j];
    Sums[j] = sum / n;
  }
}

int integer_total(int a[][500], int n) {
  int total = 0;
  // CHECK: :[[@LINE+2]]:{{.*}} rewrote
  // CHECK: interchanged loops
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      total += a[i][j];
  return total;
}

float float_total_keeps_its_order(int n) {
  float total = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} kept the nest: no legal transformation
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      total += A[i][j];
  return total;
}

void dependence_runs_against_the_inner_loop(int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} kept the nest: no legal transformation
  for (int j = 1; j < n; j++)
    for (int i = 0; i < n - 1; i++)
      A[i][j] = A[i + 1][j - 1] + 1;
}

void already_along_the_rows(int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} kept the nest: no legal transformation
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      A[i][j] += B[i][j];
}
