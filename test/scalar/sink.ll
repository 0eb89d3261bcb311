; The CHECK lines are written by utils/update-checks.
; RUN: %sysu-opt -passes=sysu-sink -S %s | FileCheck %s

target datalayout = "e-m:e-i64:64-n8:16:32:64"

define i32 @division_moves_but_not_a_load_past_a_store(ptr %p, i32 %x, i1 %c) {
entry:
  %v = load i32, ptr %p
  %q = sdiv i32 %v, %x
  store i32 0, ptr %p
  br i1 %c, label %then, label %else
then:
  ret i32 %q
else:
  ret i32 0
}
; CHECK-LABEL: define {{.*}}@division_moves_but_not_a_load_past_a_store(
; CHECK-NEXT: entry:
; CHECK-NEXT:   %v = load i32, ptr %p, align 4
; CHECK-NEXT:   store i32 0, ptr %p, align 4
; CHECK-NEXT:   br i1 %c, label %then, label %else
; CHECK-EMPTY:
; CHECK-NEXT: then:
; CHECK-NEXT:   %q = sdiv i32 %v, %x
; CHECK-NEXT:   ret i32 %q
; CHECK-EMPTY:
; CHECK-NEXT: else:
; CHECK-NEXT:   ret i32 0
; CHECK-NEXT: }

define i32 @nothing_moves_into_a_loop(i32 %x, i1 %c) {
entry:
  %square = mul i32 %x, %x
  br i1 %c, label %loop, label %exit
loop:
  %again = icmp eq i32 %square, 0
  br i1 %again, label %loop, label %exit
exit:
  ret i32 0
}
; CHECK-LABEL: define {{.*}}@nothing_moves_into_a_loop(
; CHECK-NEXT: entry:
; CHECK-NEXT:   %square = mul i32 %x, %x
; CHECK-NEXT:   br i1 %c, label %loop, label %exit
; CHECK-EMPTY:
; CHECK-NEXT: loop:
; CHECK-NEXT:   %again = icmp eq i32 %square, 0
; CHECK-NEXT:   br i1 %again, label %loop, label %exit
; CHECK-EMPTY:
; CHECK-NEXT: exit:
; CHECK-NEXT:   ret i32 0
; CHECK-NEXT: }
