; The CHECK lines are written by utils/update-checks.
; RUN: %sysu-opt -passes=sysu-ranges -S %s | FileCheck %s

target datalayout = "e-m:e-i64:64-n8:16:32:64"

define i64 @below_a_test(i32 %x) {
entry:
  %positive = icmp sgt i32 %x, 0
  br i1 %positive, label %then, label %else
then:
  %half = sdiv i32 %x, 2
  %zero = icmp eq i32 %x, 0
  %less = add i32 %half, -1
  %chosen = select i1 %zero, i32 %less, i32 %x
  %wide = sext i32 %chosen to i64
  ret i64 %wide
else:
  %signed = sdiv i32 %x, 2
  %extended = sext i32 %signed to i64
  ret i64 %extended
}
; CHECK-LABEL: define {{.*}}@below_a_test(
; CHECK-NEXT: entry:
; CHECK-NEXT:   %positive = icmp sgt i32 %x, 0
; CHECK-NEXT:   br i1 %positive, label %then, label %else
; CHECK-EMPTY:
; CHECK-NEXT: then:
; CHECK-NEXT:   %0 = udiv i32 %x, 2
; CHECK-NEXT:   %less = add nsw i32 %0, -1
; CHECK-NEXT:   %chosen = select i1 false, i32 %less, i32 %x
; CHECK-NEXT:   %wide = sext i32 %chosen to i64
; CHECK-NEXT:   ret i64 %wide
; CHECK-EMPTY:
; CHECK-NEXT: else:
; CHECK-NEXT:   %signed = sdiv i32 %x, 2
; CHECK-NEXT:   %extended = sext i32 %signed to i64
; CHECK-NEXT:   ret i64 %extended
; CHECK-NEXT: }
