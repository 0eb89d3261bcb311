; The CHECK lines are written by utils/update-checks.
; RUN: %sysu-opt -passes=sysu-promote -S %s | FileCheck %s

target datalayout = "e-m:e-i64:64-n8:16:32:64"

declare void @use(ptr)

define i32 @phi_only_where_live(i1 %c) {
entry:
  %x = alloca i32
  %unread = alloca i32
  br i1 %c, label %then, label %else
then:
  store i32 1, ptr %x
  store i32 1, ptr %unread
  br label %join
else:
  store i32 2, ptr %x
  br label %join
join:
  %v = load i32, ptr %x
  ret i32 %v
}
; CHECK-LABEL: define {{.*}}@phi_only_where_live(
; CHECK-NEXT: entry:
; CHECK-NEXT:   br i1 %c, label %then, label %else
; CHECK-EMPTY:
; CHECK-NEXT: then:
; CHECK-NEXT:   br label %join
; CHECK-EMPTY:
; CHECK-NEXT: else:
; CHECK-NEXT:   br label %join
; CHECK-EMPTY:
; CHECK-NEXT: join:
; CHECK-NEXT:   %x1 = phi i32 [ 1, %then ], [ 2, %else ]
; CHECK-NEXT:   ret i32 %x1
; CHECK-NEXT: }

define i32 @through_a_promoted_pointer() {
  %x = alloca i32
  %p = alloca ptr
  store ptr %x, ptr %p
  %q = load ptr, ptr %p
  store i32 7, ptr %q
  %v = load i32, ptr %x
  ret i32 %v
}
; CHECK-LABEL: define {{.*}}@through_a_promoted_pointer(
; CHECK-NEXT:   ret i32 7
; CHECK-NEXT: }

define i32 @irreducible_loop(i1 %c, i1 %d) {
entry:
  %x = alloca i32
  store i32 0, ptr %x
  br i1 %c, label %a, label %b
a:
  store i32 1, ptr %x
  br label %b
b:
  %v = load i32, ptr %x
  br i1 %d, label %a, label %exit
unreachable:
  store i32 2, ptr %x
  br label %b
exit:
  ret i32 %v
}
; CHECK-LABEL: define {{.*}}@irreducible_loop(
; CHECK-NEXT: entry:
; CHECK-NEXT:   br i1 %c, label %a, label %b
; CHECK-EMPTY:
; CHECK-NEXT: a:
; CHECK-NEXT:   br label %b
; CHECK-EMPTY:
; CHECK-NEXT: b:
; CHECK-NEXT:   %x1 = phi i32 [ 0, %entry ], [ 1, %a ], [ poison, %unreachable ]
; CHECK-NEXT:   br i1 %d, label %a, label %exit
; CHECK-EMPTY:
; CHECK-NEXT: unreachable:
; CHECK-NEXT:   br label %b
; CHECK-EMPTY:
; CHECK-NEXT: exit:
; CHECK-NEXT:   ret i32 %x1
; CHECK-NEXT: }

define i32 @keeps_escaped_and_volatile() {
  %escaped = alloca i32
  %volatile = alloca i32
  call void @use(ptr %escaped)
  %v = load volatile i32, ptr %volatile
  ret i32 %v
}
; CHECK-LABEL: define {{.*}}@keeps_escaped_and_volatile(
; CHECK-NEXT:   %escaped = alloca i32, align 4
; CHECK-NEXT:   %volatile = alloca i32, align 4
; CHECK-NEXT:   call void @use(ptr %escaped)
; CHECK-NEXT:   %v = load volatile i32, ptr %volatile, align 4
; CHECK-NEXT:   ret i32 %v
; CHECK-NEXT: }
