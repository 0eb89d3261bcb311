// RUN: %ir %s | %sysu-opt -passes='%canonical,sysu-nest-fuse,verify' %remarks \
// RUN:   | FileCheck %s --implicit-check-not=rewrote

double A[500][500], B[500][500], Mean[500], Square[500];

void two_sums_of_a_row(int n) {
  // CHECK: :[[@LINE+2]]:{{.*}} rewrote
  // CHECK: fused loops
  for (int i = 0; i < n; i++) {
    double sum = 0, squares = 0;
    for (int j = 0; j < n; j++)
      sum += A[i][j];
    for (int j = 0; j < n; j++)
      squares += A[i][j] * A[i][j];
    Mean[i] = sum, Square[i] = squares;
  }
}

void second_needs_the_first_sum(int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} kept the nest: no legal transformation
  for (int i = 0; i < n; i++) {
    double sum = 0, squares = 0;
    for (int j = 0; j < n; j++)
      sum += A[i][j];
    for (int j = 0; j < n; j++)
      squares += (A[i][j] - sum) * A[i][j];
    Square[i] = squares;
  }
}

void second_reads_ahead(int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} kept the nest: no legal transformation
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++)
      A[i][j] += B[i][j];
    for (int j = 0; j < n; j++)
      B[i][j] += A[i][j + 1];
  }
}
