; The CHECK lines are written by utils/update-checks.
; RUN: %sysu-opt -passes=sysu-combine -S %s | FileCheck %s

target datalayout = "e-m:e-i64:64-n8:16:32:64"

; rules.test checks that these rules are right; this file, that they fire.

define i32 @constants_meet(i32 %x) {
  %a = add nsw i32 1, %x
  %b = sub nsw i32 %a, 3
  ret i32 %b
}
; CHECK-LABEL: define {{.*}}@constants_meet(
; CHECK-NEXT:   %b = add nsw i32 %x, -2
; CHECK-NEXT:   ret i32 %b
; CHECK-NEXT: }

define i8 @constants_overflow_and_lose_nsw(i8 %x) {
  %a = add nsw i8 %x, 100
  %b = add nsw i8 %a, 100
  ret i8 %b
}
; CHECK-LABEL: define {{.*}}@constants_overflow_and_lose_nsw(
; CHECK-NEXT:   %b = add i8 %x, -56
; CHECK-NEXT:   ret i8 %b
; CHECK-NEXT: }

define i32 @remainder_spelt_out(i32 %x, i32 %y) {
  %q = sdiv i32 %x, %y
  %m = mul i32 %q, %y
  %r = sub i32 %x, %m
  ret i32 %r
}
; CHECK-LABEL: define {{.*}}@remainder_spelt_out(
; CHECK-NEXT:   %r = srem i32 %x, %y
; CHECK-NEXT:   ret i32 %r
; CHECK-NEXT: }

define i1 @is_even(i32 %x) {
  %r = srem i32 %x, 2
  %c = icmp eq i32 %r, 0
  ret i1 %c
}
; CHECK-LABEL: define {{.*}}@is_even(
; CHECK-NEXT:   %1 = and i32 %x, 1
; CHECK-NEXT:   %c = icmp eq i32 %1, 0
; CHECK-NEXT:   ret i1 %c
; CHECK-NEXT: }

define i8 @promoted_arithmetic_narrows(i8 %x, i8 %y) {
  %a = zext i8 %x to i32
  %b = sext i8 %y to i32
  %s = add nsw i32 %a, %b
  %t = trunc i32 %s to i8
  ret i8 %t
}
; CHECK-LABEL: define {{.*}}@promoted_arithmetic_narrows(
; CHECK-NEXT:   %t = add i8 %x, %y
; CHECK-NEXT:   ret i8 %t
; CHECK-NEXT: }

define i1 @is_digit(i8 %c) {
  %x = sext i8 %c to i32
  %low = icmp sge i32 %x, 48
  %high = icmp sle i32 %x, 57
  %both = select i1 %low, i1 %high, i1 false
  ret i1 %both
}
; CHECK-LABEL: define {{.*}}@is_digit(
; CHECK-NEXT:   %1 = add i8 %c, -48
; CHECK-NEXT:   %both = icmp ult i8 %1, 10
; CHECK-NEXT:   ret i1 %both
; CHECK-NEXT: }

define i1 @short_circuit_still_hides_poison(i32 %x, i32 %y) {
  %a = icmp eq i32 %x, 0
  %b = icmp eq i32 %y, 0
  %both = select i1 %a, i1 %b, i1 false
  ret i1 %both
}
; CHECK-LABEL: define {{.*}}@short_circuit_still_hides_poison(
; CHECK-NEXT:   %a = icmp eq i32 %x, 0
; CHECK-NEXT:   %b = icmp eq i32 %y, 0
; CHECK-NEXT:   %both = select i1 %a, i1 %b, i1 false
; CHECK-NEXT:   ret i1 %both
; CHECK-NEXT: }

define <4 x i32> @minimum(<4 x i32> %x, <4 x i32> %y) {
  %c = icmp slt <4 x i32> %x, %y
  %m = select <4 x i1> %c, <4 x i32> %x, <4 x i32> %y
  ret <4 x i32> %m
}
; CHECK-LABEL: define {{.*}}@minimum(
; CHECK-NEXT:   %m = call <4 x i32> @llvm.smin.v4i32(<4 x i32> %x, <4 x i32> %y)
; CHECK-NEXT:   ret <4 x i32> %m
; CHECK-NEXT: }

define i32 @magnitude(i32 %x) {
  %c = icmp slt i32 %x, 0
  %n = sub nsw i32 0, %x
  %m = select i1 %c, i32 %n, i32 %x
  ret i32 %m
}
; CHECK-LABEL: define {{.*}}@magnitude(
; CHECK-NEXT:   %m = call i32 @llvm.abs.i32(i32 %x, i1 true)
; CHECK-NEXT:   ret i32 %m
; CHECK-NEXT: }

define i32 @conditional_count(i32 %n, i1 %c) {
  %more = add nsw i32 %n, 1
  %r = select i1 %c, i32 %more, i32 %n
  ret i32 %r
}
; CHECK-LABEL: define {{.*}}@conditional_count(
; CHECK-NEXT:   %1 = zext i1 %c to i32
; CHECK-NEXT:   %r = add nsw i32 %n, %1
; CHECK-NEXT:   ret i32 %r
; CHECK-NEXT: }

define i32 @rotation(i32 %x) {
  %l = shl i32 %x, 5
  %r = lshr i32 %x, 27
  %o = or i32 %l, %r
  ret i32 %o
}
; CHECK-LABEL: define {{.*}}@rotation(
; CHECK-NEXT:   %o = call i32 @llvm.fshl.i32(i32 %x, i32 %x, i32 5)
; CHECK-NEXT:   ret i32 %o
; CHECK-NEXT: }

define i32 @byte_swap(i32 %x) {
  %b0 = shl i32 %x, 24
  %m1 = and i32 %x, 65280
  %b1 = shl i32 %m1, 8
  %s2 = lshr i32 %x, 8
  %b2 = and i32 %s2, 65280
  %b3 = lshr i32 %x, 24
  %o1 = or i32 %b0, %b1
  %o2 = or i32 %o1, %b2
  %o3 = or i32 %o2, %b3
  ret i32 %o3
}
; CHECK-LABEL: define {{.*}}@byte_swap(
; CHECK-NEXT:   %o3 = call i32 @llvm.bswap.i32(i32 %x)
; CHECK-NEXT:   ret i32 %o3
; CHECK-NEXT: }

define i32 @unread_bits(i32 %x) {
  %set = or i32 %x, 256
  %sum = add nsw i32 %set, 3
  %low = and i32 %sum, 255
  ret i32 %low
}
; CHECK-LABEL: define {{.*}}@unread_bits(
; CHECK-NEXT:   %sum = add i32 %x, 3
; CHECK-NEXT:   %low = and i32 %sum, 255
; CHECK-NEXT:   ret i32 %low
; CHECK-NEXT: }

define i1 @test_of_a_phi(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %p = phi i32 [ 0, %entry ], [ %x, %then ]
  %t = icmp ne i32 %p, 0
  ret i1 %t
}
; CHECK-LABEL: define {{.*}}@test_of_a_phi(
; CHECK-NEXT: entry:
; CHECK-NEXT:   br i1 %c, label %then, label %join
; CHECK-EMPTY:
; CHECK-NEXT: then:
; CHECK-NEXT:   %0 = icmp ne i32 %x, 0
; CHECK-NEXT:   br label %join
; CHECK-EMPTY:
; CHECK-NEXT: join:
; CHECK-NEXT:   %t = phi i1 [ false, %entry ], [ %0, %then ]
; CHECK-NEXT:   ret i1 %t
; CHECK-NEXT: }
