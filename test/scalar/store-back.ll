; RUN: %sysu-opt -passes=sysu-cse -S %s | FileCheck %s

; Whether or not %q is %p, %p still holds %x.
; CHECK-LABEL: @after_a_copy(
; CHECK:      store i32 %x, ptr %q
; CHECK-NEXT: ret void
define void @after_a_copy(ptr %p, ptr %q) {
  %x = load i32, ptr %p, align 4
  store i32 %x, ptr %q, align 4
  store i32 %x, ptr %p, align 4
  ret void
}

; CHECK-LABEL: @copy_may_straddle(
; CHECK: store i32 %x, ptr %p
define void @copy_may_straddle(ptr %p, ptr %q) {
  %x = load i32, ptr %p, align 4
  store i32 %x, ptr %q, align 1
  store i32 %x, ptr %p, align 4
  ret void
}

; CHECK-LABEL: @another_value(
; CHECK: store i32 %x, ptr %p
define void @another_value(ptr %p, ptr %q) {
  %x = load i32, ptr %p, align 4
  store i32 0, ptr %q, align 4
  store i32 %x, ptr %p, align 4
  ret void
}
