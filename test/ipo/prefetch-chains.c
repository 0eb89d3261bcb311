// RUN: clang -O2 -Xclang -disable-llvm-passes -emit-llvm -c %s -o %t.bc
// RUN: %sysu-opt -passes='function(sroa),sysu-prefetch-chains' -S %t.bc | FileCheck %s

int next[100000], small[100];

// CHECK-LABEL: @follows_links(
// CHECK: [[LINK:%[0-9]+]] = getelementptr {{.*}} ptr @next
// CHECK: [[HINT:%[0-9]+]] = getelementptr i8, ptr [[LINK]],
// CHECK-NEXT: call void @llvm.prefetch.p0(ptr [[HINT]], i32 0, i32 3, i32 1)
int follows_links(int p) { int n = 0; for (; p; p = next[p]) n++; return n; }

// CHECK-LABEL: @fits_in_cache(
// CHECK-NOT: call void @llvm.prefetch
int fits_in_cache(int p) { int n = 0; for (; p; p = small[p]) n++; return n; }
int counts(int n) { int sum = 0; while (n--) sum += next[n]; return sum; }
