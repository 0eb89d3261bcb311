; The CHECK lines are written by utils/update-checks.
; RUN: %sysu-opt -passes=sysu-pre -S %s | FileCheck %s

target datalayout = "e-m:e-i64:64-n8:16:32:64"

declare void @use(i32)

define i32 @moves_into_the_other_arm(i32 %x, i32 %y, i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  %a = mul i32 %x, %y
  call void @use(i32 %a)
  br label %join
else:
  br label %join
join:
  %b = mul i32 %y, %x
  ret i32 %b
}
; CHECK-LABEL: define {{.*}}@moves_into_the_other_arm(
; CHECK-NEXT: entry:
; CHECK-NEXT:   br i1 %c, label %then, label %else
; CHECK-EMPTY:
; CHECK-NEXT: then:
; CHECK-NEXT:   %a = mul i32 %x, %y
; CHECK-NEXT:   call void @use(i32 %a)
; CHECK-NEXT:   br label %join
; CHECK-EMPTY:
; CHECK-NEXT: else:
; CHECK-NEXT:   %0 = mul i32 %y, %x
; CHECK-NEXT:   br label %join
; CHECK-EMPTY:
; CHECK-NEXT: join:
; CHECK-NEXT:   %b = phi i32 [ %0, %else ], [ %a, %then ]
; CHECK-NEXT:   ret i32 %b
; CHECK-NEXT: }

define i32 @keeps_a_division_below_a_call(i32 %x, i32 %y, i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  %a = sdiv i32 %x, %y
  call void @use(i32 %a)
  br label %join
else:
  br label %join
join:
  call void @use(i32 0)
  %b = sdiv i32 %x, %y
  ret i32 %b
}
; CHECK-LABEL: define {{.*}}@keeps_a_division_below_a_call(
; CHECK-NEXT: entry:
; CHECK-NEXT:   br i1 %c, label %then, label %else
; CHECK-EMPTY:
; CHECK-NEXT: then:
; CHECK-NEXT:   %a = sdiv i32 %x, %y
; CHECK-NEXT:   call void @use(i32 %a)
; CHECK-NEXT:   br label %join
; CHECK-EMPTY:
; CHECK-NEXT: else:
; CHECK-NEXT:   br label %join
; CHECK-EMPTY:
; CHECK-NEXT: join:
; CHECK-NEXT:   call void @use(i32 0)
; CHECK-NEXT:   %b = sdiv i32 %x, %y
; CHECK-NEXT:   ret i32 %b
; CHECK-NEXT: }
