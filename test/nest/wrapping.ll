; A subscript without nsw or nuw is read as if it did not wrap, and that is checked. The check fails
; in the second and the third call.
;
; RUN: %sysu-opt -passes=sysu-nest -pass-remarks=sysu-nest %s -o %t.bc 2>&1 | FileCheck %s
; RUN: lli %t.bc
; REQUIRES: x86_64
; CHECK: interchanged loops

target datalayout = "e-m:e-i64:64-i128:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@cells = global [4096 x i32] zeroinitializer

; for j in 0..63, for i in 0..n-1:  p[(unsigned)(start + 64 * i + j)] += 1
define void @count(ptr %p, i32 %start, i32 %n) {
entry:
  br label %columns

columns:
  %j = phi i32 [ 0, %entry ], [ %j.next, %columns.latch ]
  %top = add i32 %start, %j
  br label %rows

rows:
  %i = phi i32 [ 0, %columns ], [ %i.next, %rows ]
  %down = shl i32 %i, 6
  %index = add i32 %top, %down
  %wide = zext i32 %index to i64
  %cell = getelementptr i32, ptr %p, i64 %wide
  %old = load i32, ptr %cell
  %new = add i32 %old, 1
  store i32 %new, ptr %cell
  %i.next = add i32 %i, 1
  %more.rows = icmp slt i32 %i.next, %n
  br i1 %more.rows, label %rows, label %columns.latch

columns.latch:
  %j.next = add i32 %j, 1
  %more.columns = icmp ne i32 %j.next, 64
  br i1 %more.columns, label %columns, label %exit

exit:
  ret void
}

define i32 @main() {
  call void @count(ptr @cells, i32 0, i32 64)
  ; As an unsigned number this start is 2^32 - 4096.
  %far = getelementptr i32, ptr @cells, i64 -4294963200
  call void @count(ptr %far, i32 -4096, i32 64)
  ; The body runs once before its test.
  call void @count(ptr @cells, i32 0, i32 -5)
  %first = load i32, ptr @cells
  %last = load i32, ptr getelementptr (i32, ptr @cells, i64 4095)
  %tens = mul i32 %first, 10
  %both = add i32 %tens, %last
  %wrong = sub i32 %both, 32
  ret i32 %wrong
}
