// A size that is a multiple of a variable, or a product of two, is as good as any other.
//
// RUN: %ir %s | %sysu-opt -passes='%canonical,sysu-nest' %remarks | FileCheck %s
// RUN: %ir %s | %sysu-opt -passes='%canonical,sysu-nest' -S | FileCheck %s --check-prefix=CHECKED

// It is the size that must be large enough to gain, and not the scale.
// CHECKED-LABEL: @scaled(
// CHECKED: [[SIZE:%[0-9]+]] = mul i64 %{{.*}}, 1000
// CHECKED-NEXT: add i64 [[SIZE]], -16
// CHECKED: nest.start:
void scaled(int scale, double *restrict cells, double *restrict sums) {
  int n = 1000 * scale;
  double(*a)[n] = (void *)cells;
  // CHECK: :[[@LINE+1]]:{{.*}} rewrote the nest
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      sums[i] += a[j][i];
}

void flattened(int rows, int columns, int count, float *restrict images, float *restrict sums) {
  int area = rows * columns;
  // CHECK: :[[@LINE+1]]:{{.*}} rewrote the nest
  for (int i = 0; i < area; i++)
    for (int j = 0; j < count; j++)
      sums[i] += images[(long)j * 65536 + i];
}
