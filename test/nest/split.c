// RUN: %ir %s | %sysu-opt -passes='%canonical,sysu-nest-split,verify' %remarks \
// RUN:   | FileCheck %s --implicit-check-not=rewrote

int D[500][500];

// Only where j is k does the store change what later iterations load.
void row_of_floyd_warshall(int n, int i, int k) {
  // CHECK: :[[@LINE+2]]:{{.*}} rewrote
  // CHECK: split a loop's range
  for (int j = 0; j < n; j++)
    if (D[i][j] > D[i][k] + D[k][j])
      D[i][j] = D[i][k] + D[k][j];
}

void recurrence_in_the_first_part_only(int *a, int n) {
  // CHECK: :[[@LINE+2]]:{{.*}} rewrote
  // CHECK: split a loop's range
  for (int i = 1; i < n; i++)
    if (i < 10)
      a[i] *= a[i - 1];
    else
      a[i] *= 3;
}

void test_depends_on_the_data(int *a, int n, int k) {
  // CHECK: :[[@LINE+1]]:{{.*}} kept the nest: no legal transformation
  for (int i = 1; i < n; i++)
    if (a[i] < k)
      a[i] *= a[i - 1];
    else
      a[i] *= 3;
}
