// RUN: %ir %s | %sysu-opt -passes='%canonical,sysu-nest,verify' %remarks \
// RUN:   | FileCheck %s --implicit-check-not=rewrote

// Each of these would be interchanged but for one thing.

int A[500][500];
void unknown(void);

void bound_is_data(const int *length, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} kept the nest: a loop's trip count is not affine
  for (int j = 0; j < n; j++)
    for (int i = 0; i < length[j]; i++)
      A[i][j] += i;
}

void extent_is_data(int *a, const int *b, const int *row, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} kept the nest: arrays may overlap
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      a[row[i] * n + j] = b[j];
}

void calls(int n) {
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      A[i][j]++, unknown();
}

void is_volatile(volatile int a[][500], int n) {
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      a[i][j]++;
}

void leaves_early(int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} kept the nest
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      if (!A[i][j]++)
        return;
}

__attribute__((minsize)) void must_be_small(int n) {
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      A[i][j]++;
}

void programmer_says_no(int n) {
  for (int j = 0; j < n; j++)
#pragma clang loop vectorize(disable)
    for (int i = 0; i < n; i++)
      A[i][j]++;
}
