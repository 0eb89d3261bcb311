; RUN: %sysu-opt -passes=sysu-globals -S %s | FileCheck %s

; CHECK: @table = internal constant
; CHECK: @zeros = internal global
; CHECK: @leaked = internal global
; CHECK: @visible = global
@table = internal global [2 x i32] [i32 3, i32 4]
@zeros = internal global [100000 x i32] zeroinitializer
@leaked = internal global i32 1
@visible = global i32 1
@reset = internal global i32 5
@log = internal global [4 x i32] zeroinitializer
@port = internal global i32 0
@root = internal global ptr null
@own = internal global i32 9
@calls = internal global i32 0
declare void @keep(ptr)

; CHECK-LABEL: @never_changed
; CHECK-NOT: {{load|store}}
; CHECK: add i32 4, 0
; CHECK-NEXT: add i32 %sum, 5
define i32 @never_changed(i64 %i) {
  %a = load i32, ptr getelementptr (i32, ptr @table, i64 1)
  %any = getelementptr i32, ptr @zeros, i64 %i
  %b = load i32, ptr %any
  store i32 5, ptr @reset
  %c = load i32, ptr @reset
  %sum = add i32 %a, %b
  %all = add i32 %sum, %c
  ret i32 %all
}

; CHECK-LABEL: @may_change
; CHECK: load i32, ptr @leaked
; CHECK: load i32, ptr @visible
define void @may_change() {
  call void @keep(ptr @leaked)
  %a = load i32, ptr @leaked
  %b = load i32, ptr @visible
  ret void
}

; CHECK-LABEL: @never_read
; CHECK-NOT: store i32 1
; CHECK: store i32 2, ptr %either
; CHECK: store volatile i32 3, ptr @port
; CHECK: store ptr %other, ptr @root
define void @never_read(i1 %which, ptr %other) {
  store i32 1, ptr @log
  %either = select i1 %which, ptr @log, ptr %other
  store i32 2, ptr %either
  store volatile i32 3, ptr @port
  store ptr %other, ptr @root
  ret void
}

; CHECK-LABEL: @runs_once
; CHECK-NEXT: %own = alloca i32
; CHECK-NEXT: store i32 9, ptr %own
; CHECK-NEXT: load i32, ptr %own
define i32 @runs_once(i32 %x) "sysu-runs-once" {
  %old = load i32, ptr @own
  store i32 %x, ptr @own
  ret i32 %old
}

; CHECK-LABEL: @runs_often
; CHECK-NEXT: load i32, ptr @calls
define i32 @runs_often(i32 %x) norecurse {
  %old = load i32, ptr @calls
  store i32 %x, ptr @calls
  ret i32 %old
}
