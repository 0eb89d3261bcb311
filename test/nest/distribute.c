// RUN: %ir %s | %sysu-opt -passes='%canonical,sysu-nest-distribute,verify' %remarks \
// RUN:   | FileCheck %s --implicit-check-not=rewrote

float A[500], B[500], C[500], D[500];

void recurrence_beside_parallel_work(int n) {
  // CHECK: :[[@LINE+2]]:{{.*}} rewrote
  // CHECK: distributed a loop
  for (int i = 1; i < n; i++) {
    A[i] = B[i] / C[i] + C[i] / (B[i] + 1) + 1 / (B[i] * C[i]);
    D[i] += D[i - 1];
  }
}

void first_statement_needs_the_second(int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} kept the nest: no legal transformation
  for (int i = 1; i < n; i++) {
    A[i] = B[i] / C[i] + C[i] / (B[i] + 1) + 1 / D[i - 1];
    D[i] = A[i] * 2;
  }
}
