// RUN: %clang-ir %s | %sysu-opt -passes='%rotated,sysu-loop-unswitch' -S | FileCheck %s

void one(void), other(void);
__attribute__((convergent)) void barrier(void);

// CHECK-LABEL: @branch(
// CHECK: br i1 %tobool
// CHECK: call void @other
// CHECK-NOT: @one
// CHECK: br i1 {{.*}}!llvm.loop
// CHECK: call void @one
void branch(int n, int c) {
  for (int i = 0; i < n; i++)
    c ? one() : other();
}

// CHECK-LABEL: @cases(
// CHECK-NOT: switch
// CHECK: ret void
void cases(int n, int c) {
  for (int i = 0; i < n; i++)
    switch (c) {
    case 1:
      one();
      break;
    case 7:
      other();
    }
}

// CHECK-LABEL: @freezes(
// CHECK: freeze i1
void freezes(int *a, int n, int x, int y) {
  for (int i = 0; i < n; i++)
    if (a[i]) {
      one();
      if (x << y)
        other();
    }
}

// CHECK-LABEL: @keeps_a_convergent_call(
// CHECK: call void @barrier
// CHECK-NOT: call void @barrier
void keeps_a_convergent_call(int n, int c) {
  for (int i = 0; i < n; i++) {
    barrier();
    if (c)
      one();
  }
}
