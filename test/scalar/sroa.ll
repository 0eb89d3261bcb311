; The CHECK lines are written by utils/update-checks.
; RUN: %sysu-opt -passes=sysu-sroa,sysu-combine -S %s | FileCheck %s

target datalayout = "e-m:e-i64:64-n8:16:32:64"

declare void @use(ptr)

define i32 @field_of_a_copy(ptr %q) {
  %p = alloca { i32, i32 }
  call void @llvm.memcpy(ptr %p, ptr %q, i64 8, i1 false)
  %field = getelementptr i8, ptr %p, i64 4
  %y = load i32, ptr %field
  ret i32 %y
}
; CHECK-LABEL: define {{.*}}@field_of_a_copy(
; CHECK-NEXT:   %1 = getelementptr inbounds i8, ptr %q, i64 4
; CHECK-NEXT:   %2 = load i32, ptr %1, align 1
; CHECK-NEXT:   ret i32 %2
; CHECK-NEXT: }

define i64 @wide_load_of_two_fields(i32 %a, i32 %b) {
  %p = alloca { i32, i32 }
  %second = getelementptr i8, ptr %p, i64 4
  store i32 %a, ptr %p
  store i32 %b, ptr %second
  %both = load i64, ptr %p
  ret i64 %both
}
; CHECK-LABEL: define {{.*}}@wide_load_of_two_fields(
; CHECK-NEXT:   %1 = zext i32 %a to i64
; CHECK-NEXT:   %2 = zext i32 %b to i64
; CHECK-NEXT:   %3 = shl nuw i64 %2, 32
; CHECK-NEXT:   %4 = or disjoint i64 %1, %3
; CHECK-NEXT:   ret i64 %4
; CHECK-NEXT: }

define i32 @union_member(float %f) {
  %u = alloca float
  store float %f, ptr %u
  %bits = load i32, ptr %u
  ret i32 %bits
}
; CHECK-LABEL: define {{.*}}@union_member(
; CHECK-NEXT:   %1 = bitcast float %f to i32
; CHECK-NEXT:   ret i32 %1
; CHECK-NEXT: }

define double @filled() {
  %a = alloca [100 x double]
  call void @llvm.memset(ptr %a, i8 0, i64 800, i1 false)
  %last = getelementptr double, ptr %a, i64 99
  %v = load double, ptr %last
  ret double %v
}
; CHECK-LABEL: define {{.*}}@filled(
; CHECK-NEXT:   %a.0 = alloca [792 x i8], align 8
; CHECK-NEXT:   call void @llvm.memset.p0.i64(ptr align 8 %a.0, i8 0, i64 792, i1 false)
; CHECK-NEXT:   ret double 0.000000e+00
; CHECK-NEXT: }

define i64 @returned_structure({ ptr, i64 } %s) {
  %p = alloca { ptr, i64 }
  store { ptr, i64 } %s, ptr %p
  %field = getelementptr i8, ptr %p, i64 8
  %v = load i64, ptr %field
  ret i64 %v
}
; CHECK-LABEL: define {{.*}}@returned_structure(
; CHECK-NEXT:   %1 = extractvalue { ptr, i64 } %s, 1
; CHECK-NEXT:   ret i64 %1
; CHECK-NEXT: }

define i32 @keeps_variable_index(i64 %i) {
  %a = alloca [2 x i32]
  store i32 1, ptr %a
  %element = getelementptr i32, ptr %a, i64 %i
  %v = load i32, ptr %element
  ret i32 %v
}
; CHECK-LABEL: define {{.*}}@keeps_variable_index(
; CHECK-NEXT:   %a = alloca [2 x i32], align 4
; CHECK-NEXT:   store i32 1, ptr %a, align 4
; CHECK-NEXT:   %element = getelementptr i32, ptr %a, i64 %i
; CHECK-NEXT:   %v = load i32, ptr %element, align 4
; CHECK-NEXT:   ret i32 %v
; CHECK-NEXT: }

define void @keeps_escaped() {
  %a = alloca [2 x i32]
  store i32 1, ptr %a
  call void @use(ptr %a)
  ret void
}
; CHECK-LABEL: define {{.*}}@keeps_escaped(
; CHECK-NEXT:   %a = alloca [2 x i32], align 4
; CHECK-NEXT:   store i32 1, ptr %a, align 4
; CHECK-NEXT:   call void @use(ptr %a)
; CHECK-NEXT:   ret void
; CHECK-NEXT: }
