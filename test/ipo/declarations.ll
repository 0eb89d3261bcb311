; RUN: %sysu-opt -passes=sysu-declarations -S %s | FileCheck %s
target triple = "x86_64-unknown-linux-gnu"

; CHECK: declare i64 @strlen(ptr captures(none))
declare i64 @strlen(ptr)
; CHECK: declare i32 @atoi(ptr){{$}}
declare i32 @atoi(ptr)
; CHECK: declare void @strcmp(ptr){{$}}
declare void @strcmp(ptr)

define void @caller(ptr %text) {
  call i64 @strlen(ptr %text)
  call i32 @atoi(ptr %text) nobuiltin
  call void @strcmp(ptr %text)
  ret void
}
