// RUN: %ir %s | %sysu-opt -passes='%canonical,sysu-nest' -S -o %t.ll
// RUN: FileCheck %s <%t.ll

// A second run finds nothing to do.
// RUN: %sysu-opt -passes=sysu-nest %t.ll %remarks | count 0

// Without masks, the columns that are left over run one by one.
// RUN: %ir -march=x86-64 %s | %sysu-opt -passes='%canonical,sysu-nest' -S \
// RUN:   | FileCheck %s --check-prefix=SSE2 --implicit-check-not=llvm.masked
// SSE2: fadd <{{[0-9]+}} x float>

// CHECK-LABEL: @column_sums(
// CHECK: ptrtoint ptr %a
// CHECK: ptrtoint ptr %sums
// CHECK: br i1 %{{.*}}, label %nest.start, label %nest.original
// CHECK: fadd <{{[0-9]+}} x float> {{.*}}, !dbg [[ADD:![0-9]+]]
// CHECK: call {{.*}} @llvm.masked.store
// CHECK: nest.original:
// CHECK: fadd float {{.*}}, !dbg [[ADD]]
void column_sums(const float *a, float *sums, int n) {
  for (int j = 0; j < n; j++) {
    float sum = 0;
    for (int i = 0; i < n; i++)
      sum += a[i * n + j];
    sums[j] = sum;
  }
}

// The buffer is on the stack only while the nest runs.
// CHECK-LABEL: @product(
// CHECK: nest.start:
// CHECK-NEXT: call ptr @llvm.stacksave
// CHECK-NEXT: %nest.buffer = alloca [32768 x i8], align 64
// CHECK: call void @llvm.stackrestore
// CHECK: nest.original:
void product(const float *a, const float *b, float *c, int n) {
  for (int i = 0; i < n; i++)
    for (int k = 0; k < n; k++)
      for (int j = 0; j < n; j++)
        c[i * n + j] += a[i * n + k] * b[k * n + j];
}
