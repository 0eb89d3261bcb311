// RUN: %ir %s | %sysu-opt -passes='%canonical,sysu-nest-promote,verify' %remarks \
// RUN:   | FileCheck %s --implicit-check-not=rewrote

void sum_may_be_in_the_array(int *sum, const int *a, int n) {
  // CHECK: :[[@LINE+2]]:{{.*}} rewrote
  // CHECK: kept an element in a register
  for (int i = 0; i < n; i++)
    *sum += a[i];
}

void stored_only_if_greater(int *best, const int *a, int n) {
  // CHECK: :[[@LINE+2]]:{{.*}} rewrote
  // CHECK: kept an element in a register
  for (int i = 0; i < n; i++)
    if (*best < a[i])
      *best = a[i];
}

// The pointer may be null if nothing is counted.
void loaded_only_sometimes(int *count, const int *a, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} kept the nest: no legal transformation
  for (int i = 0; i < n; i++)
    if (a[i] > 0)
      ++*count;
}

void sum_is_in_the_array(int *a, int n, int k) {
  // CHECK: :[[@LINE+1]]:{{.*}} kept the nest: no legal transformation
  for (int i = 0; i < n; i++)
    a[k] += a[i];
}
