// Zeros cost nothing, lists are copied or cleared in bulk, and a bit-field's neighbours are left alone.
// RUN: sysu-cc --target=x86_64-linux-gnu -S -emit-llvm %s -o - | FileCheck %s

// CHECK: @.init = private unnamed_addr constant [9 x i32]
// CHECK: @cleared = dso_local global [100000000 x i32] zeroinitializer, align 16
// CHECK: @head = dso_local global <{ [2 x i32], [3999992 x i8] }> <{ [2 x i32] [i32 1, i32 2],
// CHECK: @few = dso_local constant [4 x i16] [i16 0, i16 5, i16 0, i16 0], align 2
// CHECK: @text = dso_local global <{ [2 x i8], [999998 x i8] }>
int cleared[100000000] = {0};
int head[1000000] = {1, 2};
const short few[4] = {[1] = 5};
char text[1000000] = "hi";

// CHECK-LABEL: @locals(
// CHECK: call void @llvm.memcpy{{.*}} %copied, {{.*}} @.init, i64 36,
// CHECK: call void @llvm.memset{{.*}} %sparse, i8 0, i64 400000,
// CHECK-NEXT: getelementptr inbounds [100000 x i32], ptr %sparse, i64 0, i64 2
// CHECK-NEXT: store i32 7
// CHECK-NOT: memset
// CHECK-COUNT-2: store i32
// CHECK-NEXT: ret void
void locals(void) {
  int copied[] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
  int sparse[100000] = {0, 0, 7};
  int whole[2] = {0, 1};
}

struct flags {
  int mode : 9;
  char shared;
};

// CHECK-LABEL: @setMode(
// CHECK: load i16
// CHECK: store i16
void setMode(struct flags *f) { f->mode = 1; }
