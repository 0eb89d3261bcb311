// RUN: %clang-ir %s | %sysu-opt -passes='%plain,sysu-loop-rotate' -S | FileCheck %s

int more(void);
void work(int);
__attribute__((convergent)) int vote(void);

// CHECK-LABEL: @tests_at_the_bottom(
// CHECK: icmp slt i32 0, %n
// CHECK: call void @work
// CHECK-NEXT: [[NEXT:%.*]] = add nuw nsw i32
// CHECK-NEXT: icmp slt i32 [[NEXT]], %n
// CHECK-NEXT: br i1 {{.*}}!llvm.loop
void tests_at_the_bottom(int n) {
  for (int i = 0; i < n; i++)
    work(i);
}

// CHECK-LABEL: @copies_a_call(
// CHECK-COUNT-2: call i32 @more
void copies_a_call(void) {
  while (more())
    work(0);
}

// CHECK-LABEL: @keeps_a_convergent_test(
// CHECK: call i32 @vote
// CHECK-NOT: call i32 @vote
// CHECK: ret void
void keeps_a_convergent_test(void) {
  while (vote())
    work(0);
}
