// RUN: %clang-ir %s | %sysu-opt -passes='%rotated,sysu-compute-once' -S | FileCheck %s

int x[999], y[999];

// CHECK-LABEL: @same_sum(
// CHECK: br i1 %once
// CHECK: %total = add
int same_sum(int n) {
  int s = 0;
  for (int r = 0; r < n; r++) {
    x[3] = n;
    for (int i = 0; i < 999; i++)
      s += x[i];
    s %= 1000;
  }
  return s;
}

// CHECK-LABEL: @same_stores(
// CHECK: br i1 %once
void same_stores(int n) {
  for (int r = 0; r < n; r++)
    for (int i = 0; i < 999; i++)
      y[i] = x[i] * 3;
}

// CHECK-LABEL: @near_misses(
// CHECK-NOT: %once
int near_misses(int n) {
  int s = 0;
  for (int r = 0; r < n; r++)
    for (int i = 0; i < 999; i++)
      y[i] += x[i];
  for (int r = 0; r < n; r++) {
    for (int i = 0; i < 999; i++)
      s += x[i];
    x[3] = 7;
  }
  for (int r = 0; r < n; r++)
    for (int i = 0; i < 999; i++)
      s = s * 3 + x[i];
  return s;
}
