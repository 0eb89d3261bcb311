; The CHECK lines are written by utils/update-checks.
; RUN: %sysu-opt -passes=sysu-reassociate -S %s | FileCheck %s

target datalayout = "e-m:e-i64:64-n8:16:32:64"

define i32 @terms_cancel(i32 %a, i32 %b) {
  %x = add nsw i32 %a, 1
  %y = sub nsw i32 %b, %a
  %s = add nsw i32 %x, %y
  %r = add nsw i32 %s, 2
  ret i32 %r
}
; CHECK-LABEL: define {{.*}}@terms_cancel(
; CHECK-NEXT:   %1 = add i32 %b, 3
; CHECK-NEXT:   ret i32 %1
; CHECK-NEXT: }

define i32 @invariants_first_and_the_sum_last(ptr %p, i32 %n, i32 %m, i1 %again) {
entry:
  br label %loop
loop:
  %sum = phi i32 [ 0, %entry ], [ %c, %loop ]
  %v = load volatile i32, ptr %p
  %a = add i32 %sum, %n
  %b = add i32 %a, %v
  %c = add i32 %b, %m
  br i1 %again, label %loop, label %exit
exit:
  ret i32 %c
}
; CHECK-LABEL: define {{.*}}@invariants_first_and_the_sum_last(
; CHECK-NEXT: entry:
; CHECK-NEXT:   br label %loop
; CHECK-EMPTY:
; CHECK-NEXT: loop:
; CHECK-NEXT:   %sum = phi i32 [ 0, %entry ], [ %2, %loop ]
; CHECK-NEXT:   %v = load volatile i32, ptr %p, align 4
; CHECK-NEXT:   %0 = add i32 %n, %m
; CHECK-NEXT:   %1 = add i32 %0, %v
; CHECK-NEXT:   %2 = add i32 %1, %sum
; CHECK-NEXT:   br i1 %again, label %loop, label %exit
; CHECK-EMPTY:
; CHECK-NEXT: exit:
; CHECK-NEXT:   ret i32 %2
; CHECK-NEXT: }

define i32 @keeps_flags_when_nothing_is_gained(i32 %a, i32 %b, i32 %c) {
  %x = add nsw i32 %a, %b
  %r = add nsw i32 %x, %c
  ret i32 %r
}
; CHECK-LABEL: define {{.*}}@keeps_flags_when_nothing_is_gained(
; CHECK-NEXT:   %x = add nsw i32 %a, %b
; CHECK-NEXT:   %r = add nsw i32 %x, %c
; CHECK-NEXT:   ret i32 %r
; CHECK-NEXT: }

define float @keeps_the_order_of_floats(float %a) {
  %x = fadd float %a, 1.0
  %r = fadd float %x, 2.0
  ret float %r
}
; CHECK-LABEL: define {{.*}}@keeps_the_order_of_floats(
; CHECK-NEXT:   %x = fadd float %a, 1.000000e+00
; CHECK-NEXT:   %r = fadd float %x, 2.000000e+00
; CHECK-NEXT:   ret float %r
; CHECK-NEXT: }
