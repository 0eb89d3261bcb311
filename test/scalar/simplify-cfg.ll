; The CHECK lines are written by utils/update-checks.
; RUN: %sysu-opt -passes=sysu-simplify-cfg -S %s | FileCheck %s

target datalayout = "e-m:e-i64:64-n8:16:32:64"

declare void @work()

define i32 @decides_joins_and_bypasses(i1 %c) {
entry:
  br i1 true, label %test, label %never
never:
  br label %join
test:
  br i1 %c, label %empty, label %busy
empty:
  br label %join
busy:
  call void @work()
  br i1 %c, label %never, label %join
join:
  %r = phi i32 [ 0, %never ], [ 1, %empty ], [ 2, %busy ]
  ret i32 %r
}
; CHECK-LABEL: define {{.*}}@decides_joins_and_bypasses(
; CHECK-NEXT: entry:
; CHECK-NEXT:   br i1 %c, label %join, label %busy
; CHECK-EMPTY:
; CHECK-NEXT: busy:
; CHECK-NEXT:   call void @work()
; CHECK-NEXT:   br label %join
; CHECK-EMPTY:
; CHECK-NEXT: join:
; CHECK-NEXT:   %r = phi i32 [ 2, %busy ], [ 1, %entry ]
; CHECK-NEXT:   ret i32 %r
; CHECK-NEXT: }

define i32 @keeps_one_of_two_edges_with_different_values(i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  br label %join
else:
  br label %join
join:
  %r = phi i32 [ 1, %then ], [ 2, %else ]
  ret i32 %r
}
; CHECK-LABEL: define {{.*}}@keeps_one_of_two_edges_with_different_values(
; CHECK-NEXT: entry:
; CHECK-NEXT:   br i1 %c, label %join, label %else
; CHECK-EMPTY:
; CHECK-NEXT: else:
; CHECK-NEXT:   br label %join
; CHECK-EMPTY:
; CHECK-NEXT: join:
; CHECK-NEXT:   %r = phi i32 [ 1, %entry ], [ 2, %else ]
; CHECK-NEXT:   ret i32 %r
; CHECK-NEXT: }

define void @keeps_a_loops_one_latch(i1 %c) {
entry:
  br label %loop
loop:
  call void @work()
  br i1 %c, label %extra, label %latch
extra:
  call void @work()
  br label %latch
latch:
  br label %loop
}
; CHECK-LABEL: define {{.*}}@keeps_a_loops_one_latch(
; CHECK-NEXT: entry:
; CHECK-NEXT:   br label %loop
; CHECK-EMPTY:
; CHECK-NEXT: loop:
; CHECK-NEXT:   call void @work()
; CHECK-NEXT:   br i1 %c, label %extra, label %latch
; CHECK-EMPTY:
; CHECK-NEXT: extra:
; CHECK-NEXT:   call void @work()
; CHECK-NEXT:   br label %latch
; CHECK-EMPTY:
; CHECK-NEXT: latch:
; CHECK-NEXT:   br label %loop
; CHECK-NEXT: }
