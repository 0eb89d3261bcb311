; The CHECK lines are written by utils/update-checks.
; RUN: %sysu-opt -passes=sysu-merge-arms,sysu-if-convert -S %s | FileCheck %s

target datalayout = "e-m:e-i64:64-n8:16:32:64"
target triple = "x86_64-linux-gnu"

declare void @work()

define void @both_arms_load_and_store(ptr %p, i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  %a = load i32, ptr %p
  %more = add nsw i32 %a, 1
  store i32 %more, ptr %p
  br label %join
else:
  %b = load i32, ptr %p
  %less = add nsw i32 %b, -1
  store i32 %less, ptr %p
  br label %join
join:
  ret void
}
; CHECK-LABEL: define {{.*}}@both_arms_load_and_store(
; CHECK-NEXT: entry:
; CHECK-NEXT:   %a = load i32, ptr %p, align 4
; CHECK-NEXT:   %more = add nsw i32 %a, 1
; CHECK-NEXT:   %less = add nsw i32 %a, -1
; CHECK-NEXT:   %stored1 = select i1 %c, i32 %more, i32 %less
; CHECK-NEXT:   store i32 %stored1, ptr %p, align 4
; CHECK-NEXT:   ret void
; CHECK-NEXT: }

define void @two_tests(i1 %a, i32 %x) {
entry:
  br i1 %a, label %second, label %exit
second:
  %b = icmp sgt i32 %x, 0
  br i1 %b, label %body, label %exit
body:
  call void @work()
  br label %exit
exit:
  ret void
}
; CHECK-LABEL: define {{.*}}@two_tests(
; CHECK-NEXT: entry:
; CHECK-NEXT:   %b = icmp sgt i32 %x, 0
; CHECK-NEXT:   %0 = select i1 %a, i1 %b, i1 false
; CHECK-NEXT:   br i1 %0, label %body, label %exit
; CHECK-EMPTY:
; CHECK-NEXT: body:
; CHECK-NEXT:   call void @work()
; CHECK-NEXT:   br label %exit
; CHECK-EMPTY:
; CHECK-NEXT: exit:
; CHECK-NEXT:   ret void
; CHECK-NEXT: }

define i32 @keeps_the_guard_of_a_load(ptr %p, i1 %c) {
entry:
  br i1 %c, label %then, label %join
then:
  %v = load i32, ptr %p
  br label %join
join:
  %r = phi i32 [ %v, %then ], [ 0, %entry ]
  ret i32 %r
}
; CHECK-LABEL: define {{.*}}@keeps_the_guard_of_a_load(
; CHECK-NEXT: entry:
; CHECK-NEXT:   br i1 %c, label %then, label %join
; CHECK-EMPTY:
; CHECK-NEXT: then:
; CHECK-NEXT:   %v = load i32, ptr %p, align 4
; CHECK-NEXT:   br label %join
; CHECK-EMPTY:
; CHECK-NEXT: join:
; CHECK-NEXT:   %r = phi i32 [ %v, %then ], [ 0, %entry ]
; CHECK-NEXT:   ret i32 %r
; CHECK-NEXT: }

define i32 @keeps_a_predictable_branch(i32 %x, i1 %c) {
entry:
  br i1 %c, label %then, label %join, !prof !{!"branch_weights", i32 1, i32 2000}
then:
  %v = add i32 %x, 1
  br label %join
join:
  %r = phi i32 [ %v, %then ], [ 0, %entry ]
  ret i32 %r
}
; CHECK-LABEL: define {{.*}}@keeps_a_predictable_branch(
; CHECK-NEXT: entry:
; CHECK-NEXT:   br i1 %c, label %then, label %join, !prof !{{[0-9]+}}
; CHECK-EMPTY:
; CHECK-NEXT: then:
; CHECK-NEXT:   %v = add i32 %x, 1
; CHECK-NEXT:   br label %join
; CHECK-EMPTY:
; CHECK-NEXT: join:
; CHECK-NEXT:   %r = phi i32 [ %v, %then ], [ 0, %entry ]
; CHECK-NEXT:   ret i32 %r
; CHECK-NEXT: }
