; The CHECK lines are written by utils/update-checks.
; RUN: %sysu-opt -passes=sysu-dse -S %s | FileCheck %s

target datalayout = "e-m:e-i64:64-n8:16:32:64"

declare void @may_throw() memory(none)
declare void @use(ptr)

define void @overwritten_on_both_paths(ptr %p, i1 %c) {
entry:
  store i32 0, ptr %p
  br i1 %c, label %then, label %else
then:
  store i32 1, ptr %p
  ret void
else:
  call void @llvm.memset(ptr %p, i8 0, i64 16, i1 false)
  ret void
}
; CHECK-LABEL: define {{.*}}@overwritten_on_both_paths(
; CHECK-NEXT: entry:
; CHECK-NEXT:   br i1 %c, label %then, label %else
; CHECK-EMPTY:
; CHECK-NEXT: then:
; CHECK-NEXT:   store i32 1, ptr %p, align 4
; CHECK-NEXT:   ret void
; CHECK-EMPTY:
; CHECK-NEXT: else:
; CHECK-NEXT:   call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 16, i1 false)
; CHECK-NEXT:   ret void
; CHECK-NEXT: }

define void @local_at_return_and_local_never_read(i64 %i) {
  %shared = alloca i32
  %unread = alloca [8 x i32]
  %element = getelementptr i32, ptr %unread, i64 %i
  store i32 1, ptr %element
  call void @use(ptr %shared)
  store i32 2, ptr %shared
  ret void
}
; CHECK-LABEL: define {{.*}}@local_at_return_and_local_never_read(
; CHECK-NEXT:   %shared = alloca i32, align 4
; CHECK-NEXT:   call void @use(ptr %shared)
; CHECK-NEXT:   ret void
; CHECK-NEXT: }

define i32 @keeps_stores_that_may_be_seen(ptr %p, ptr %q) {
  store i32 1, ptr %p
  %v = load i32, ptr %q
  store i32 2, ptr %p
  call void @may_throw()
  store i32 3, ptr %p
  store atomic i32 0, ptr %q release, align 4
  store i32 4, ptr %p
  store i16 5, ptr %p
  ret i32 %v
}
; CHECK-LABEL: define {{.*}}@keeps_stores_that_may_be_seen(
; CHECK-NEXT:   store i32 1, ptr %p, align 4
; CHECK-NEXT:   %v = load i32, ptr %q, align 4
; CHECK-NEXT:   store i32 2, ptr %p, align 4
; CHECK-NEXT:   call void @may_throw()
; CHECK-NEXT:   store i32 3, ptr %p, align 4
; CHECK-NEXT:   store atomic i32 0, ptr %q release, align 4
; CHECK-NEXT:   store i32 4, ptr %p, align 4
; CHECK-NEXT:   store i16 5, ptr %p, align 2
; CHECK-NEXT:   ret i32 %v
; CHECK-NEXT: }

define i32 @keeps_a_store_that_the_next_round_reads(i64 %n) {
entry:
  %a = alloca [100 x i32]
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, 1
  %here = getelementptr i32, ptr %a, i64 %i
  %there = getelementptr i32, ptr %a, i64 %next
  %v = load i32, ptr %here
  store i32 1, ptr %there
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret i32 %v
}
; CHECK-LABEL: define {{.*}}@keeps_a_store_that_the_next_round_reads(
; CHECK-NEXT: entry:
; CHECK-NEXT:   %a = alloca [100 x i32], align 4
; CHECK-NEXT:   br label %loop
; CHECK-EMPTY:
; CHECK-NEXT: loop:
; CHECK-NEXT:   %i = phi i64 [ 0, %entry ], [ %next, %loop ]
; CHECK-NEXT:   %next = add i64 %i, 1
; CHECK-NEXT:   %here = getelementptr i32, ptr %a, i64 %i
; CHECK-NEXT:   %there = getelementptr i32, ptr %a, i64 %next
; CHECK-NEXT:   %v = load i32, ptr %here, align 4
; CHECK-NEXT:   store i32 1, ptr %there, align 4
; CHECK-NEXT:   %again = icmp ult i64 %next, %n
; CHECK-NEXT:   br i1 %again, label %loop, label %exit
; CHECK-EMPTY:
; CHECK-NEXT: exit:
; CHECK-NEXT:   ret i32 %v
; CHECK-NEXT: }
