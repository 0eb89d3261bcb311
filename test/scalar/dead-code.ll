; The CHECK lines are written by utils/update-checks.
; RUN: %sysu-opt -passes=sysu-adce -S %s | FileCheck %s

target datalayout = "e-m:e-i64:64-n8:16:32:64"

define void @keeps_the_loop_but_not_its_sum(i1 %again) {
entry:
  br label %loop
loop:
  %sum = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %sum, 1
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
; CHECK-LABEL: define {{.*}}@keeps_the_loop_but_not_its_sum(
; CHECK-NEXT: entry:
; CHECK-NEXT:   br label %loop
; CHECK-EMPTY:
; CHECK-NEXT: loop:
; CHECK-NEXT:   br i1 %again, label %loop, label %exit
; CHECK-EMPTY:
; CHECK-NEXT: exit:
; CHECK-NEXT:   ret void
; CHECK-NEXT: }

define void @branch_that_decides_nothing(i32 %x) {
entry:
  %c = icmp eq i32 %x, 0
  br i1 %c, label %then, label %join
then:
  %y = mul i32 %x, %x
  br label %join
join:
  %unused = phi i32 [ %y, %then ], [ 0, %entry ]
  ret void
}
; CHECK-LABEL: define {{.*}}@branch_that_decides_nothing(
; CHECK-NEXT: entry:
; CHECK-NEXT:   br label %then
; CHECK-EMPTY:
; CHECK-NEXT: then:
; CHECK-NEXT:   br label %join
; CHECK-EMPTY:
; CHECK-NEXT: join:
; CHECK-NEXT:   ret void
; CHECK-NEXT: }

define void @keeps_the_branch_into_an_endless_loop(i1 %c) {
entry:
  br i1 %c, label %spin, label %exit
spin:
  br label %spin
exit:
  ret void
}
; CHECK-LABEL: define {{.*}}@keeps_the_branch_into_an_endless_loop(
; CHECK-NEXT: entry:
; CHECK-NEXT:   br i1 %c, label %spin, label %exit
; CHECK-EMPTY:
; CHECK-NEXT: spin:
; CHECK-NEXT:   br label %spin
; CHECK-EMPTY:
; CHECK-NEXT: exit:
; CHECK-NEXT:   ret void
; CHECK-NEXT: }
