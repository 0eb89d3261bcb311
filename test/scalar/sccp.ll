; The CHECK lines are written by utils/update-checks.
; RUN: %sysu-opt -passes=sysu-global-sccp -S %s | FileCheck %s

target datalayout = "e-m:e-i64:64-n8:16:32:64"

define i32 @constant_round_a_loop(i1 %again) {
entry:
  br label %loop
loop:
  %x = phi i32 [ 1, %entry ], [ %y, %join ]
  %same = icmp eq i32 %x, 1
  br i1 %same, label %join, label %other
other:
  br label %join
join:
  %y = phi i32 [ %x, %loop ], [ 2, %other ]
  br i1 %again, label %loop, label %exit
exit:
  ret i32 %y
}
; CHECK-LABEL: define {{.*}}@constant_round_a_loop(
; CHECK-NEXT: entry:
; CHECK-NEXT:   br label %loop
; CHECK-EMPTY:
; CHECK-NEXT: loop:
; CHECK-NEXT:   br label %join
; CHECK-EMPTY:
; CHECK-NEXT: join:
; CHECK-NEXT:   br i1 %again, label %loop, label %exit
; CHECK-EMPTY:
; CHECK-NEXT: exit:
; CHECK-NEXT:   ret i32 1
; CHECK-NEXT: }

define i32 @only_a_counter_that_cannot_wrap_stays_positive(i1 %again) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next.i, %loop ]
  %j = phi i32 [ 0, %entry ], [ %next.j, %loop ]
  %next.i = add nsw i32 %i, 1
  %next.j = add i32 %j, 1
  %a = sdiv i32 %i, 3
  %b = sdiv i32 %j, 3
  br i1 %again, label %loop, label %exit
exit:
  %r = xor i32 %a, %b
  ret i32 %r
}
; CHECK-LABEL: define {{.*}}@only_a_counter_that_cannot_wrap_stays_positive(
; CHECK-NEXT: entry:
; CHECK-NEXT:   br label %loop
; CHECK-EMPTY:
; CHECK-NEXT: loop:
; CHECK-NEXT:   %i = phi i32 [ 0, %entry ], [ %next.i, %loop ]
; CHECK-NEXT:   %j = phi i32 [ 0, %entry ], [ %next.j, %loop ]
; CHECK-NEXT:   %next.i = add nuw nsw i32 %i, 1
; CHECK-NEXT:   %next.j = add i32 %j, 1
; CHECK-NEXT:   %0 = udiv i32 %i, 3
; CHECK-NEXT:   %b = sdiv i32 %j, 3
; CHECK-NEXT:   br i1 %again, label %loop, label %exit
; CHECK-EMPTY:
; CHECK-NEXT: exit:
; CHECK-NEXT:   %r = xor i32 %0, %b
; CHECK-NEXT:   ret i32 %r
; CHECK-NEXT: }

define internal i32 @local(i32 %x) {
  %r = mul i32 %x, 2
  ret i32 %r
}
; CHECK-LABEL: define {{.*}}@local(
; CHECK-NEXT:   ret i32 42
; CHECK-NEXT: }

define weak i32 @replaceable() {
  ret i32 1
}
; CHECK-LABEL: define {{.*}}@replaceable(
; CHECK-NEXT:   ret i32 1
; CHECK-NEXT: }

define i32 @through_calls() {
  %a = call i32 @local(i32 21)
  %b = call i32 @replaceable()
  %r = add i32 %a, %b
  ret i32 %r
}
; CHECK-LABEL: define {{.*}}@through_calls(
; CHECK-NEXT:   %a = call i32 @local(i32 21)
; CHECK-NEXT:   %b = call i32 @replaceable()
; CHECK-NEXT:   %r = add i32 42, %b
; CHECK-NEXT:   ret i32 %r
; CHECK-NEXT: }
