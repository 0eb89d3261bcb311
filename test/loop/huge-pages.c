// RUN: %clang-ir %s | %sysu-opt -passes='%rotated,sysu-huge-pages' -S | FileCheck %s
// RUN: %clang-ir -DOWN %s | %sysu-opt -passes='%rotated,sysu-huge-pages' -S | not grep __errno_location

#ifdef OWN
int madvise(int x) { return x; }
#endif
int swept[1 << 25], scattered[1 << 25], small[1 << 20];

// CHECK: [[SAVED:%[0-9]+]] = load i32, ptr [[ERRNO:%[0-9]+]]
// CHECK: ptrtoint (ptr @swept
// CHECK: call i32 @madvise(
// CHECK-NEXT: store i32 [[SAVED]], ptr [[ERRNO]]
// CHECK-NOT: call i32 @madvise(
int main(int n) {
  for (long i = 0; i < n; i++)
    swept[i] = scattered[i * i] = small[i] = 1;
}
