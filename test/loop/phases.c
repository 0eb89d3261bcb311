// RUN: %clang-ir %s | %sysu-opt -passes='%rotated,sysu-loop-phases' -S | FileCheck %s

// CHECK-LABEL: @rounds(
// CHECK-NOT: select
// CHECK: icmp ne i32 %{{.*}}, 19
// CHECK: phi i32 [ 20,
// CHECK-NOT: select
// CHECK: ret i32
unsigned rounds(unsigned h) {
  for (int i = 0; i < 80; i++)
    h = i < 20 ? h * 5 : h ^ h >> 3;
  return h;
}

// The counter crosses zero, so that the unsigned test changes twice.
// CHECK-LABEL: @not_monotonic(
// CHECK: !llvm.loop
// CHECK-NOT: !llvm.loop
// CHECK: ret i32
unsigned not_monotonic(unsigned h) {
  for (int i = -40; i < 40; i++)
    h = (unsigned)i < 20 ? h * 5 : h ^ h >> 3;
  return h;
}
