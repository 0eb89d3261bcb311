; The CHECK lines are written by utils/update-checks.
; RUN: %sysu-opt -passes=sysu-strength-reduce -S %s | FileCheck %s

target datalayout = "e-m:e-i64:64-n8:16:32:64"
target triple = "x86_64-linux-gnu"

define i32 @unsigned_quotient(i32 %x) {
  %q = udiv i32 %x, 10
  ret i32 %q
}
; CHECK-LABEL: define {{.*}}@unsigned_quotient(
; CHECK-NEXT:   %1 = zext i32 %x to i64
; CHECK-NEXT:   %2 = mul i64 %1, 3435973837
; CHECK-NEXT:   %3 = lshr i64 %2, 35
; CHECK-NEXT:   %4 = trunc i64 %3 to i32
; CHECK-NEXT:   ret i32 %4
; CHECK-NEXT: }

define i32 @signed_remainder(i32 noundef %x) {
  %r = srem i32 %x, 7
  ret i32 %r
}
; CHECK-LABEL: define {{.*}}@signed_remainder(
; CHECK-NEXT:   %1 = sext i32 %x to i64
; CHECK-NEXT:   %2 = mul i64 %1, 2454267027
; CHECK-NEXT:   %3 = ashr i64 %2, 34
; CHECK-NEXT:   %4 = trunc i64 %3 to i32
; CHECK-NEXT:   %5 = ashr i32 %x, 31
; CHECK-NEXT:   %6 = sub i32 %4, %5
; CHECK-NEXT:   %7 = mul i32 %6, 7
; CHECK-NEXT:   %8 = sub i32 %x, %7
; CHECK-NEXT:   ret i32 %8
; CHECK-NEXT: }

define i32 @one_less_than_a_power_of_two(i32 noundef %x) {
  %r = mul i32 %x, 31
  ret i32 %r
}
; CHECK-LABEL: define {{.*}}@one_less_than_a_power_of_two(
; CHECK-NEXT:   %1 = shl i32 %x, 5
; CHECK-NEXT:   %2 = sub i32 %1, %x
; CHECK-NEXT:   ret i32 %2
; CHECK-NEXT: }

define i64 @leaves_a_product_wider_than_a_register(i64 %x) {
  %q = udiv i64 %x, 10
  ret i64 %q
}
; CHECK-LABEL: define {{.*}}@leaves_a_product_wider_than_a_register(
; CHECK-NEXT:   %q = udiv i64 %x, 10
; CHECK-NEXT:   ret i64 %q
; CHECK-NEXT: }

define i32 @signed_by_a_power_of_two(i32 noundef %x) {
  %q = sdiv i32 %x, 8
  ret i32 %q
}
; CHECK-LABEL: define {{.*}}@signed_by_a_power_of_two(
; CHECK-NEXT:   %1 = ashr i32 %x, 31
; CHECK-NEXT:   %2 = lshr i32 %1, 29
; CHECK-NEXT:   %3 = add i32 %x, %2
; CHECK-NEXT:   %4 = ashr i32 %3, 3
; CHECK-NEXT:   ret i32 %4
; CHECK-NEXT: }
