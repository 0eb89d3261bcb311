; The CHECK lines are written by utils/update-checks.
; RUN: %sysu-opt -passes=sysu-jump-threading -S %s | FileCheck %s

target datalayout = "e-m:e-i64:64-n8:16:32:64"

declare i32 @next()

define i32 @past_a_flag(i1 %c) {
entry:
  br i1 %c, label %ask, label %join
ask:
  %answer = call i32 @next()
  br label %join
join:
  %status = phi i32 [ -1, %entry ], [ %answer, %ask ]
  %twice = shl i32 %status, 1
  %failed = icmp slt i32 %status, 0
  br i1 %failed, label %fail, label %pass
fail:
  ret i32 %twice
pass:
  ret i32 0
}
; CHECK-LABEL: define {{.*}}@past_a_flag(
; CHECK-NEXT: entry:
; CHECK-NEXT:   br i1 %c, label %ask, label %join.threaded
; CHECK-EMPTY:
; CHECK-NEXT: ask:
; CHECK-NEXT:   %answer = call i32 @next()
; CHECK-NEXT:   br label %join
; CHECK-EMPTY:
; CHECK-NEXT: join.threaded:
; CHECK-NEXT:   %twice1 = shl i32 -1, 1
; CHECK-NEXT:   %failed2 = icmp slt i32 -1, 0
; CHECK-NEXT:   br label %fail
; CHECK-EMPTY:
; CHECK-NEXT: join:
; CHECK-NEXT:   %status = phi i32 [ %answer, %ask ]
; CHECK-NEXT:   %twice = shl i32 %status, 1
; CHECK-NEXT:   %failed = icmp slt i32 %status, 0
; CHECK-NEXT:   br i1 %failed, label %fail, label %pass
; CHECK-EMPTY:
; CHECK-NEXT: fail:
; CHECK-NEXT:   %twice3 = phi i32 [ %twice1, %join.threaded ], [ %twice, %join ]
; CHECK-NEXT:   ret i32 %twice3
; CHECK-EMPTY:
; CHECK-NEXT: pass:
; CHECK-NEXT:   ret i32 0
; CHECK-NEXT: }

define void @not_through_a_loop_header() {
entry:
  br label %header
header:
  %i = phi i32 [ 1, %entry ], [ %more, %body ]
  %done = icmp eq i32 %i, 0
  br i1 %done, label %exit, label %body
body:
  %more = call i32 @next()
  br label %header
exit:
  ret void
}
; CHECK-LABEL: define {{.*}}@not_through_a_loop_header(
; CHECK-NEXT: entry:
; CHECK-NEXT:   br label %header
; CHECK-EMPTY:
; CHECK-NEXT: header:
; CHECK-NEXT:   %i = phi i32 [ 1, %entry ], [ %more, %body ]
; CHECK-NEXT:   %done = icmp eq i32 %i, 0
; CHECK-NEXT:   br i1 %done, label %exit, label %body
; CHECK-EMPTY:
; CHECK-NEXT: body:
; CHECK-NEXT:   %more = call i32 @next()
; CHECK-NEXT:   br label %header
; CHECK-EMPTY:
; CHECK-NEXT: exit:
; CHECK-NEXT:   ret void
; CHECK-NEXT: }
