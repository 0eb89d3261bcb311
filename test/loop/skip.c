// RUN: %clang-ir %s | %sysu-opt -passes='%rotated,sysu-loop-skip' -S | FileCheck %s

// CHECK-LABEL: @where_least(
// CHECK: fcmp {{.*}} <16 x float>
// CHECK: @llvm.vector.reduce.or.v16i1
long where_least(float *a, long n) {
  float least = 1e9f;
  long at = -1;
  for (long i = 0; i < n; i++)
    if (a[i] < least)
      least = a[i], at = i;
  return at;
}

// The second array is read only where the program reads it.
// CHECK-LABEL: @nearest_unvisited(
// CHECK: load <16 x i32>
// CHECK: @llvm.masked.load.v16i32
long nearest_unvisited(int *seen, int *distance, long n) {
  int least = 1 << 30;
  long at = -1;
  for (long i = 0; i < n; i++)
    if (!seen[i] && distance[i] < least)
      least = distance[i], at = i;
  return at;
}

// CHECK-LABEL: @compact(
// CHECK: load <16 x i32>
long compact(int *a, int *b, long n) {
  long kept = 0;
  for (long i = 0; i < n; i++)
    if (a[i] < 0)
      b[kept++] = a[i];
  return kept;
}

// Whether b[i] exists depends on earlier iterations.
// CHECK-LABEL: @read_depends_on_state(
// CHECK-NOT: load <
// CHECK-NOT: masked.load
long read_depends_on_state(int *b, long n) {
  long end = n;
  for (long i = 0; i < n; i++)
    if (i < end && b[i] == 0)
      end = i;
  return end;
}

// CHECK-LABEL: @never_idle(
// CHECK-NOT: load <
float never_idle(float *a, long n) {
  float sum = 0;
  for (long i = 0; i < n; i++)
    sum += a[i];
  return sum;
}

// CHECK-LABEL: @llvm_can_vectorise(
// CHECK-NOT: load <
int llvm_can_vectorise(int *a, long n) {
  int most = 0;
  for (long i = 0; i < n; i++)
    if (a[i] > most)
      most = a[i];
  return most;
}

// The call may end the program before the array does.
// CHECK-LABEL: @may_stop(
// CHECK-NOT: load <
void report(long);
long may_stop(float *a, long n) {
  float least = 1e9f;
  for (long i = 0; i < n; i++)
    if (a[i] < least)
      least = a[i], report(i);
  return least;
}
