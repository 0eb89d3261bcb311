; The CHECK lines are written by utils/update-checks.
; RUN: %sysu-opt -passes=sysu-gvn -S %s | FileCheck %s

target datalayout = "e-m:e-i64:64-n8:16:32:64"

declare void @clobber()
declare void @may_not_return() memory(none)
declare i64 @length(ptr) memory(read) nounwind willreturn
declare noalias ptr @calloc(i64, i64) allockind("alloc,zeroed") allocsize(0, 1)

define i32 @commuted_and_flags_dropped(i32 %x, i32 %y) {
  %a = add nsw i32 %x, %y
  %b = add i32 %y, %x
  %r = mul i32 %a, %b
  ret i32 %r
}
; CHECK-LABEL: define {{.*}}@commuted_and_flags_dropped(
; CHECK-NEXT:   %a = add i32 %x, %y
; CHECK-NEXT:   %r = mul i32 %a, %a
; CHECK-NEXT:   ret i32 %r
; CHECK-NEXT: }

define i1 @implied_by_a_branch(i32 %x, i32 %y) {
entry:
  %less = icmp slt i32 %x, %y
  br i1 %less, label %then, label %else
then:
  %differ = icmp ne i32 %y, %x
  ret i1 %differ
else:
  %open = icmp ne i32 %y, %x
  ret i1 %open
}
; CHECK-LABEL: define {{.*}}@implied_by_a_branch(
; CHECK-NEXT: entry:
; CHECK-NEXT:   %less = icmp slt i32 %x, %y
; CHECK-NEXT:   br i1 %less, label %then, label %else
; CHECK-EMPTY:
; CHECK-NEXT: then:
; CHECK-NEXT:   ret i1 true
; CHECK-EMPTY:
; CHECK-NEXT: else:
; CHECK-NEXT:   %open = icmp ne i32 %y, %x
; CHECK-NEXT:   ret i1 %open
; CHECK-NEXT: }

define i8 @part_of_a_store(ptr %p, ptr noalias %q, i32 %x) {
  store i32 %x, ptr %p
  store i32 0, ptr %q
  %v = load i8, ptr %p
  ret i8 %v
}
; CHECK-LABEL: define {{.*}}@part_of_a_store(
; CHECK-NEXT:   store i32 %x, ptr %p, align 4
; CHECK-NEXT:   store i32 0, ptr %q, align 4
; CHECK-NEXT:   %1 = trunc i32 %x to i8
; CHECK-NEXT:   ret i8 %1
; CHECK-NEXT: }

define i64 @reading_call_until_a_write(ptr %p) {
  %a = call i64 @length(ptr %p)
  %b = call i64 @length(ptr %p)
  store i8 0, ptr %p
  %c = call i64 @length(ptr %p)
  %ab = add i64 %a, %b
  %abc = add i64 %ab, %c
  ret i64 %abc
}
; CHECK-LABEL: define {{.*}}@reading_call_until_a_write(
; CHECK-NEXT:   %a = call i64 @length(ptr %p)
; CHECK-NEXT:   store i8 0, ptr %p, align 1
; CHECK-NEXT:   %c = call i64 @length(ptr %p)
; CHECK-NEXT:   %ab = add i64 %a, %a
; CHECK-NEXT:   %abc = add i64 %ab, %c
; CHECK-NEXT:   ret i64 %abc
; CHECK-NEXT: }

define i32 @partly_redundant_load(ptr %p, i1 %c) {
entry:
  br i1 %c, label %then, label %join
then:
  store i32 1, ptr %p
  br label %join
join:
  %v = load i32, ptr %p
  ret i32 %v
}
; CHECK-LABEL: define {{.*}}@partly_redundant_load(
; CHECK-NEXT: entry:
; CHECK-NEXT:   br i1 %c, label %then, label %entry.join_crit_edge
; CHECK-EMPTY:
; CHECK-NEXT: entry.join_crit_edge:
; CHECK-NEXT:   %v1 = load i32, ptr %p, align 4
; CHECK-NEXT:   br label %join
; CHECK-EMPTY:
; CHECK-NEXT: then:
; CHECK-NEXT:   store i32 1, ptr %p, align 4
; CHECK-NEXT:   br label %join
; CHECK-EMPTY:
; CHECK-NEXT: join:
; CHECK-NEXT:   %v2 = phi i32 [ %v1, %entry.join_crit_edge ], [ 1, %then ]
; CHECK-NEXT:   ret i32 %v2
; CHECK-NEXT: }

define i32 @adds_no_load_that_might_not_have_run(ptr %p, i1 %c) {
entry:
  br i1 %c, label %then, label %join
then:
  store i32 1, ptr %p
  br label %join
join:
  call void @may_not_return()
  %v = load i32, ptr %p
  ret i32 %v
}
; CHECK-LABEL: define {{.*}}@adds_no_load_that_might_not_have_run(
; CHECK-NEXT: entry:
; CHECK-NEXT:   br i1 %c, label %then, label %join
; CHECK-EMPTY:
; CHECK-NEXT: then:
; CHECK-NEXT:   store i32 1, ptr %p, align 4
; CHECK-NEXT:   br label %join
; CHECK-EMPTY:
; CHECK-NEXT: join:
; CHECK-NEXT:   call void @may_not_return()
; CHECK-NEXT:   %v = load i32, ptr %p, align 4
; CHECK-NEXT:   ret i32 %v
; CHECK-NEXT: }

define i32 @keeps_loads_past_calls_and_fences(ptr %p) {
  %a = load i32, ptr %p
  call void @clobber()
  %b = load i32, ptr %p
  fence acquire
  %c = load i32, ptr %p
  %d = load volatile i32, ptr %p
  %ab = add i32 %a, %b
  %cd = add i32 %c, %d
  %r = add i32 %ab, %cd
  ret i32 %r
}
; CHECK-LABEL: define {{.*}}@keeps_loads_past_calls_and_fences(
; CHECK-NEXT:   %a = load i32, ptr %p, align 4
; CHECK-NEXT:   call void @clobber()
; CHECK-NEXT:   %b = load i32, ptr %p, align 4
; CHECK-NEXT:   fence acquire
; CHECK-NEXT:   %c = load i32, ptr %p, align 4
; CHECK-NEXT:   %d = load volatile i32, ptr %p, align 4
; CHECK-NEXT:   %ab = add i32 %a, %b
; CHECK-NEXT:   %cd = add i32 %c, %d
; CHECK-NEXT:   %r = add i32 %ab, %cd
; CHECK-NEXT:   ret i32 %r
; CHECK-NEXT: }

define ptr @keeps_a_load_whose_address_changes_each_round(ptr %keys) {
entry:
  %counts = call ptr @calloc(i64 16, i64 4)
  br label %loop
loop:
  %key = load volatile i64, ptr %keys
  %done = icmp eq i64 %key, 0
  br i1 %done, label %exit, label %count
count:
  %slot = getelementptr i32, ptr %counts, i64 %key
  %old = load i32, ptr %slot
  %new = add i32 %old, 1
  store i32 %new, ptr %slot
  br label %loop
exit:
  ret ptr %counts
}
; CHECK-LABEL: define {{.*}}@keeps_a_load_whose_address_changes_each_round(
; CHECK-NEXT: entry:
; CHECK-NEXT:   %counts = call ptr @calloc(i64 16, i64 4)
; CHECK-NEXT:   br label %loop
; CHECK-EMPTY:
; CHECK-NEXT: loop:
; CHECK-NEXT:   %key = load volatile i64, ptr %keys, align 8
; CHECK-NEXT:   %done = icmp eq i64 %key, 0
; CHECK-NEXT:   br i1 %done, label %exit, label %count
; CHECK-EMPTY:
; CHECK-NEXT: count:
; CHECK-NEXT:   %slot = getelementptr i32, ptr %counts, i64 %key
; CHECK-NEXT:   %old = load i32, ptr %slot, align 4
; CHECK-NEXT:   %new = add i32 %old, 1
; CHECK-NEXT:   store i32 %new, ptr %slot, align 4
; CHECK-NEXT:   br label %loop
; CHECK-EMPTY:
; CHECK-NEXT: exit:
; CHECK-NEXT:   ret ptr %counts
; CHECK-NEXT: }
