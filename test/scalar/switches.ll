; The CHECK lines are written by utils/update-checks.
; RUN: %sysu-opt -passes=sysu-form-switch,sysu-simplify-cfg,sysu-switch-table -S %s | FileCheck %s

target datalayout = "e-m:e-i64:64-n8:16:32:64"
target triple = "x86_64-linux-gnu"

declare void @work()

define void @chain_of_tests(i32 %x) {
entry:
  %a = icmp eq i32 %x, 1
  br i1 %a, label %yes, label %second
second:
  %b = icmp ne i32 %x, 5
  br i1 %b, label %third, label %yes
third:
  %c = icmp eq i32 %x, 9
  br i1 %c, label %yes, label %no
yes:
  call void @work()
  ret void
no:
  ret void
}
; CHECK-LABEL: define {{.*}}@chain_of_tests(
; CHECK-NEXT: entry:
; CHECK-NEXT:   switch i32 %x, label %default [
; CHECK-NEXT:     i32 1, label %yes
; CHECK-NEXT:     i32 5, label %yes
; CHECK-NEXT:     i32 9, label %yes
; CHECK-NEXT:   ]
; CHECK-EMPTY:
; CHECK-NEXT: default:
; CHECK-NEXT:   ret void
; CHECK-EMPTY:
; CHECK-NEXT: yes:
; CHECK-NEXT:   call void @work()
; CHECK-NEXT:   ret void
; CHECK-NEXT: }

define i32 @table_with_a_gap(i32 %month) {
entry:
  switch i32 %month, label %join [ i32 1, label %long i32 2, label %short i32 3, label %long i32 5, label %long ]
long:
  br label %join
short:
  br label %join
join:
  %days = phi i32 [ 30, %entry ], [ 31, %long ], [ 28, %short ]
  ret i32 %days
}
; CHECK-LABEL: define {{.*}}@table_with_a_gap(
; CHECK-NEXT: entry:
; CHECK-NEXT:   %0 = sub i32 %month, 1
; CHECK-NEXT:   %1 = icmp ule i32 %0, 4
; CHECK-NEXT:   br i1 %1, label %switch.lookup, label %join
; CHECK-EMPTY:
; CHECK-NEXT: switch.lookup:
; CHECK-NEXT:   %2 = zext i32 %0 to i64
; CHECK-NEXT:   %3 = getelementptr inbounds i32, ptr @switch.table, i64 %2
; CHECK-NEXT:   %4 = load i32, ptr %3, align 4
; CHECK-NEXT:   br label %join
; CHECK-EMPTY:
; CHECK-NEXT: join:
; CHECK-NEXT:   %days = phi i32 [ 30, %entry ], [ %4, %switch.lookup ]
; CHECK-NEXT:   ret i32 %days
; CHECK-NEXT: }

define i32 @constants_on_a_line(i8 %x) {
entry:
  switch i8 %x, label %join [ i8 -1, label %a i8 0, label %b i8 1, label %c i8 2, label %d ]
a:
  br label %join
b:
  br label %join
c:
  br label %join
d:
  br label %join
join:
  %r = phi i32 [ 0, %entry ], [ 10, %a ], [ 13, %b ], [ 16, %c ], [ 19, %d ]
  ret i32 %r
}
; CHECK-LABEL: define {{.*}}@constants_on_a_line(
; CHECK-NEXT: entry:
; CHECK-NEXT:   %0 = sub i8 %x, -1
; CHECK-NEXT:   %1 = icmp ule i8 %0, 3
; CHECK-NEXT:   br i1 %1, label %switch.lookup, label %join
; CHECK-EMPTY:
; CHECK-NEXT: switch.lookup:
; CHECK-NEXT:   %2 = zext i8 %0 to i32
; CHECK-NEXT:   %3 = mul i32 %2, 3
; CHECK-NEXT:   %4 = add i32 %3, 10
; CHECK-NEXT:   br label %join
; CHECK-EMPTY:
; CHECK-NEXT: join:
; CHECK-NEXT:   %r = phi i32 [ 0, %entry ], [ %4, %switch.lookup ]
; CHECK-NEXT:   ret i32 %r
; CHECK-NEXT: }

define i32 @keeps_a_sparse_switch(i32 %x) {
entry:
  switch i32 %x, label %join [ i32 1, label %a i32 10, label %a i32 100, label %a i32 1000, label %a ]
a:
  br label %join
join:
  %r = phi i32 [ 0, %entry ], [ 1, %a ]
  ret i32 %r
}
; CHECK-LABEL: define {{.*}}@keeps_a_sparse_switch(
; CHECK-NEXT: entry:
; CHECK-NEXT:   switch i32 %x, label %join [
; CHECK-NEXT:     i32 1, label %a
; CHECK-NEXT:     i32 10, label %a
; CHECK-NEXT:     i32 100, label %a
; CHECK-NEXT:     i32 1000, label %a
; CHECK-NEXT:   ]
; CHECK-EMPTY:
; CHECK-NEXT: a:
; CHECK-NEXT:   br label %join
; CHECK-EMPTY:
; CHECK-NEXT: join:
; CHECK-NEXT:   %r = phi i32 [ 0, %entry ], [ 1, %a ]
; CHECK-NEXT:   ret i32 %r
; CHECK-NEXT: }
