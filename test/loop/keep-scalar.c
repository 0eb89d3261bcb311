// RUN: %clang-ir -gline-tables-only %s | %sysu-opt -passes='%rotated,sysu-keep-scalar' \
// RUN:   -pass-remarks=sysu -disable-output 2>&1 | FileCheck %s --implicit-check-not=remark

void strike(int *a, long step, long n) {
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{.*}} kept a strided fill scalar
  for (long j = 0; j < n; j += step)
    a[j] = 0;
}

void adjacent(int *a, long n) {
  for (long j = 0; j < n; j++)
    a[j] = 1;
}

void computes(int *a, int *b, long step, long n) {
  for (long j = 0; j < n; j++)
    a[j * step] = b[j] * b[j];
}
