; The CHECK lines are written by utils/update-checks.
; RUN: %sysu-opt -passes=sysu-combine -S %s | FileCheck %s

target datalayout = "e-m:e-i64:64-n8:16:32:64"
target triple = "x86_64-linux-gnu"

@hello = constant [7 x i8] c"hello\0A\00"
@bang = constant [2 x i8] c"!\00"

declare i64 @strlen(ptr)
declare i32 @printf(ptr, ...)
declare ptr @strcpy(ptr, ptr)

define i32 @putchar(i32 %c) {
  ret i32 %c
}
; CHECK-LABEL: define {{.*}}@putchar(
; CHECK-NEXT:   ret i32 %c
; CHECK-NEXT: }

define ptr @offsets_in_bytes(ptr %p) {
  %a = getelementptr inbounds { i64, [4 x i32] }, ptr %p, i64 0, i32 1
  %b = getelementptr inbounds [4 x i32], ptr %a, i64 0, i64 2
  ret ptr %b
}
; CHECK-LABEL: define {{.*}}@offsets_in_bytes(
; CHECK-NEXT:   %b = getelementptr inbounds i8, ptr %p, i64 16
; CHECK-NEXT:   ret ptr %b
; CHECK-NEXT: }

define i64 @pointer_difference(ptr %p, i64 %i) {
  %q = getelementptr inbounds i32, ptr %p, i64 %i
  %a = ptrtoint ptr %q to i64
  %b = ptrtoint ptr %p to i64
  %bytes = sub i64 %a, %b
  %n = sdiv exact i64 %bytes, 4
  ret i64 %n
}
; CHECK-LABEL: define {{.*}}@pointer_difference(
; CHECK-NEXT:   ret i64 %i
; CHECK-NEXT: }

define void @small_copy_unless_volatile(ptr %p, ptr %q) {
  call void @llvm.memcpy(ptr %p, ptr %q, i64 4, i1 false)
  call void @llvm.memcpy(ptr %p, ptr %q, i64 4, i1 true)
  ret void
}
; CHECK-LABEL: define {{.*}}@small_copy_unless_volatile(
; CHECK-NEXT:   %1 = load i32, ptr %q, align 1
; CHECK-NEXT:   store i32 %1, ptr %p, align 1
; CHECK-NEXT:   call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 4, i1 true)
; CHECK-NEXT:   ret void
; CHECK-NEXT: }

define i64 @known_strings(ptr %p) {
  %copy = call ptr @strcpy(ptr %p, ptr @hello)
  %unused = call i32 (ptr, ...) @printf(ptr @hello)
  %n = call i64 @strlen(ptr @hello)
  ret i64 %n
}
; CHECK-LABEL: define {{.*}}@known_strings(
; CHECK-NEXT:   call void @llvm.memcpy.p0.p0.i64(ptr align 1 %p, ptr align 1 @hello, i64 7, i1 false)
; CHECK-NEXT:   %puts = call i32 @puts(ptr @line)
; CHECK-NEXT:   ret i64 6
; CHECK-NEXT: }

define i32 @keeps_printf_whose_result_is_used() {
  %n = call i32 (ptr, ...) @printf(ptr @hello)
  ret i32 %n
}
; CHECK-LABEL: define {{.*}}@keeps_printf_whose_result_is_used(
; CHECK-NEXT:   %n = call i32 (ptr, ...) @printf(ptr @hello)
; CHECK-NEXT:   ret i32 %n
; CHECK-NEXT: }

define void @never_calls_the_programs_own_putchar() {
  %unused = call i32 (ptr, ...) @printf(ptr @bang)
  ret void
}
; CHECK-LABEL: define {{.*}}@never_calls_the_programs_own_putchar(
; CHECK-NEXT:   %unused = call i32 (ptr, ...) @printf(ptr @bang)
; CHECK-NEXT:   ret void
; CHECK-NEXT: }

define float @exact_reciprocals_only(float %x) {
  %a = fdiv float %x, 4.0
  %b = fdiv float %a, 3.0
  ret float %b
}
; CHECK-LABEL: define {{.*}}@exact_reciprocals_only(
; CHECK-NEXT:   %a = fmul float %x, 2.500000e-01
; CHECK-NEXT:   %b = fdiv float %a, 3.000000e+00
; CHECK-NEXT:   ret float %b
; CHECK-NEXT: }

define float @one_operation_needs_no_double(float %x) {
  %wide = fpext float %x to double
  %sum = fadd double %wide, 0.5
  %r = fptrunc double %sum to float
  ret float %r
}
; CHECK-LABEL: define {{.*}}@one_operation_needs_no_double(
; CHECK-NEXT:   %r = fadd float %x, 5.000000e-01
; CHECK-NEXT:   ret float %r
; CHECK-NEXT: }

define float @keeps_a_constant_that_float_cannot_hold(float %x) {
  %wide = fpext float %x to double
  %sum = fadd double %wide, 0.1
  %r = fptrunc double %sum to float
  ret float %r
}
; CHECK-LABEL: define {{.*}}@keeps_a_constant_that_float_cannot_hold(
; CHECK-NEXT:   %wide = fpext float %x to double
; CHECK-NEXT:   %sum = fadd double %wide, 1.000000e-01
; CHECK-NEXT:   %r = fptrunc double %sum to float
; CHECK-NEXT:   ret float %r
; CHECK-NEXT: }

declare double @sqrt(double)

define double @square_root_keeps_errno_unless_it_cannot_fail(double %x, double %y) {
  %square = fmul double %x, %x
  %sum = call double @llvm.fmuladd(double %y, double %y, double %square)
  %length = call double @sqrt(double %sum)
  %any = call double @sqrt(double %x)
  %r = fadd double %length, %any
  ret double %r
}
; CHECK-LABEL: define {{.*}}@square_root_keeps_errno_unless_it_cannot_fail(
; CHECK-NEXT:   %square = fmul double %x, %x
; CHECK-NEXT:   %sum = call double @llvm.fmuladd.f64(double %y, double %y, double %square)
; CHECK-NEXT:   %length = call double @llvm.sqrt.f64(double %sum)
; CHECK-NEXT:   %any = call double @sqrt(double %x)
; CHECK-NEXT:   %r = fadd double %length, %any
; CHECK-NEXT:   ret double %r
; CHECK-NEXT: }
