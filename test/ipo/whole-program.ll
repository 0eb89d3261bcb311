; RUN: split-file %s %t
; RUN: %sysu-opt -passes=sysu-whole-program -S %t/kept.ll | FileCheck %s --check-prefix=KEPT
; RUN: %sysu-opt -passes='sysu-opt<whole-program>' -S %t/closed.ll | FileCheck %s --check-prefix=CLOSED
; RUN: %sysu-opt -passes=sysu-opt -S %t/closed.ll | FileCheck %s --check-prefix=DEFAULT
; RUN: %sysu-opt -passes=sysu-whole-program -S %t/setjmp.ll | FileCheck %s --check-prefix=OPEN
; RUN: %sysu-opt -passes=sysu-whole-program -S %t/library.ll | FileCheck %s --check-prefix=LIBRARY

;--- kept.ll
target triple = "x86_64-unknown-linux-gnu"
module asm "call from_assembly"
$group = comdat any

; KEPT: @plain = internal global
; KEPT: @used = global
; KEPT: @placed = global
; KEPT: @opterr = global
; KEPT: @__reserved = global
@plain = global i32 0
@used = global i32 0
@placed = global i32 0, section "table"
@opterr = global i32 0
@__reserved = global i32 0
@llvm.used = appending global [1 x ptr] [ptr @used], section "llvm.metadata"

; KEPT: define internal void @group() {
define linkonce_odr void @group() comdat {
  ret void
}
; KEPT: define void @from_assembly
define void @from_assembly() {
  ret void
}
; KEPT: define ptr @malloc
define ptr @malloc(i64 %size) {
  ret ptr null
}
; The name alone does not make a function the library's.
; KEPT: define internal i32 @memmove
define i32 @memmove(i32 %x) {
  ret i32 %x
}
; KEPT: define i32 @main
; KEPT-NOT: nocallback
define i32 @main() {
  ret i32 0
}
declare void @print()

;--- closed.ll
@count = global i32 0
declare void @print(i32)

; CLOSED-NOT: @count
; CLOSED: ret i32 7
; DEFAULT: @count = global
; DEFAULT: call void @print
; DEFAULT-NEXT: load i32, ptr @count
define i32 @main() {
  store i32 7, ptr @count
  call void @print(i32 1)
  %value = load i32, ptr @count
  ret i32 %value
}

;--- setjmp.ll
; OPEN-NOT: nocallback
declare i32 @_setjmp(ptr) returns_twice
define i32 @main() {
  %second = call i32 @_setjmp(ptr null)
  ret i32 %second
}

;--- library.ll
; LIBRARY: define void @entry_point
define void @entry_point() {
  ret void
}
