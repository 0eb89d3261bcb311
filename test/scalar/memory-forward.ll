; The CHECK lines are written by utils/update-checks.
; RUN: %sysu-opt -passes=sysu-memory-forward,sysu-dse -S %s | FileCheck %s

target datalayout = "e-m:e-i64:64-n8:16:32:64"
target triple = "x86_64-linux-gnu"

@primes = private constant [4 x i32] [i32 2, i32 3, i32 5, i32 7], align 4

define void @through_a_temporary(ptr noalias %to, ptr noalias %from) {
  %temporary = alloca [64 x i8]
  call void @llvm.memcpy(ptr %temporary, ptr %from, i64 64, i1 false)
  call void @llvm.memcpy(ptr %to, ptr %temporary, i64 64, i1 false)
  ret void
}
; CHECK-LABEL: define {{.*}}@through_a_temporary(
; CHECK-NEXT:   call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 64, i1 false)
; CHECK-NEXT:   ret void
; CHECK-NEXT: }

define void @copy_of_a_fill(ptr %to) {
  %zeros = alloca [64 x i8]
  call void @llvm.memset(ptr %zeros, i8 0, i64 64, i1 false)
  call void @llvm.memcpy(ptr %to, ptr %zeros, i64 48, i1 false)
  ret void
}
; CHECK-LABEL: define {{.*}}@copy_of_a_fill(
; CHECK-NEXT:   call void @llvm.memset.p0.i64(ptr %to, i8 0, i64 48, i1 false)
; CHECK-NEXT:   ret void
; CHECK-NEXT: }

define i32 @local_table(i64 %i) {
  %table = alloca [4 x i32], align 4
  call void @llvm.memcpy(ptr %table, ptr @primes, i64 16, i1 false)
  %element = getelementptr i32, ptr %table, i64 %i
  %v = load i32, ptr %element
  ret i32 %v
}
; CHECK-LABEL: define {{.*}}@local_table(
; CHECK-NEXT:   %element = getelementptr i32, ptr @primes, i64 %i
; CHECK-NEXT:   %v = load i32, ptr %element, align 4
; CHECK-NEXT:   ret i32 %v
; CHECK-NEXT: }

define void @keeps_the_temporary_of_a_swap(ptr noalias %a, ptr noalias %b) {
  %temporary = alloca [64 x i8]
  call void @llvm.memcpy(ptr %temporary, ptr %a, i64 64, i1 false)
  call void @llvm.memcpy(ptr %a, ptr %b, i64 64, i1 false)
  call void @llvm.memcpy(ptr %b, ptr %temporary, i64 64, i1 false)
  ret void
}
; CHECK-LABEL: define {{.*}}@keeps_the_temporary_of_a_swap(
; CHECK-NEXT:   %temporary = alloca [64 x i8], align 1
; CHECK-NEXT:   call void @llvm.memcpy.p0.p0.i64(ptr %temporary, ptr %a, i64 64, i1 false)
; CHECK-NEXT:   call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr %b, i64 64, i1 false)
; CHECK-NEXT:   call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %temporary, i64 64, i1 false)
; CHECK-NEXT:   ret void
; CHECK-NEXT: }
