; The CHECK lines are written by utils/update-checks.
; RUN: %sysu-opt -passes=sysu-tail-recursion,sysu-tail-calls -S %s | FileCheck %s

target datalayout = "e-m:e-i64:64-n8:16:32:64"

declare void @use(ptr)

define i32 @factorial(i32 %n) {
entry:
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %exit, label %recurse
recurse:
  %less = add nsw i32 %n, -1
  %rest = call i32 @factorial(i32 %less)
  %product = mul nsw i32 %n, %rest
  br label %exit
exit:
  %r = phi i32 [ 1, %entry ], [ %product, %recurse ]
  ret i32 %r
}
; CHECK-LABEL: define {{.*}}@factorial(
; CHECK-NEXT: entry:
; CHECK-NEXT:   br label %again
; CHECK-EMPTY:
; CHECK-NEXT: again:
; CHECK-NEXT:   %n.now = phi i32 [ %n, %entry ], [ %less, %recurse ]
; CHECK-NEXT:   %total = phi i32 [ 1, %entry ], [ %product, %recurse ]
; CHECK-NEXT:   %zero = icmp eq i32 %n.now, 0
; CHECK-NEXT:   br i1 %zero, label %exit, label %recurse
; CHECK-EMPTY:
; CHECK-NEXT: recurse:
; CHECK-NEXT:   %less = add nsw i32 %n.now, -1
; CHECK-NEXT:   %product = mul i32 %n.now, %total
; CHECK-NEXT:   br label %again
; CHECK-EMPTY:
; CHECK-NEXT: exit:
; CHECK-NEXT:   %r = phi i32 [ 1, %again ]
; CHECK-NEXT:   %0 = mul i32 %total, %r
; CHECK-NEXT:   ret i32 %0
; CHECK-NEXT: }

define i32 @subtraction_does_not_accumulate(i32 %n) {
  %rest = call i32 @subtraction_does_not_accumulate(i32 0)
  %r = sub i32 %n, %rest
  ret i32 %r
}
; CHECK-LABEL: define {{.*}}@subtraction_does_not_accumulate(
; CHECK-NEXT:   %rest = tail call i32 @subtraction_does_not_accumulate(i32 0)
; CHECK-NEXT:   %r = sub i32 %n, %rest
; CHECK-NEXT:   ret i32 %r
; CHECK-NEXT: }

define void @keeps_a_frame_that_the_callee_sees(ptr %outer) {
  %local = alloca i32
  call void @use(ptr %outer)
  call void @keeps_a_frame_that_the_callee_sees(ptr %local)
  ret void
}
; CHECK-LABEL: define {{.*}}@keeps_a_frame_that_the_callee_sees(
; CHECK-NEXT:   %local = alloca i32, align 4
; CHECK-NEXT:   call void @use(ptr %outer)
; CHECK-NEXT:   call void @keeps_a_frame_that_the_callee_sees(ptr %local)
; CHECK-NEXT:   ret void
; CHECK-NEXT: }
