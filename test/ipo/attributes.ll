; RUN: %sysu-opt -passes=sysu-attributes -S %s | FileCheck %s

@global = global ptr null
declare void @unknown()
declare noalias ptr @allocate()

; CHECK: Function Attrs: nofree norecurse nosync nounwind willreturn memory(argmem: readwrite)
; CHECK-NEXT: @copy(ptr writeonly captures(none) %to, ptr readonly captures(none) %from)
define void @copy(ptr %to, ptr %from) {
  %value = load i32, ptr %from
  store i32 %value, ptr %to
  ret void
}

; CHECK: Function Attrs: {{.*}} willreturn memory(argmem: read)
; CHECK-NEXT: @own_frame_is_unseen(ptr readonly captures(none) %from)
define void @own_frame_is_unseen(ptr %from) {
  %slot = alloca i32
  call void @copy(ptr %slot, ptr %from)
  ret void
}

; CHECK: Function Attrs: nofree nosync nounwind memory(none)
; CHECK-NEXT: @recursion_may_not_end
define i32 @recursion_may_not_end(i32 %n) {
  %r = call i32 @recursion_may_not_end(i32 %n)
  ret i32 %r
}

; The recursive call makes the global an argument.
; CHECK: Function Attrs: {{.*}} memory(write,
; CHECK-NEXT: @passes_global
define void @passes_global(ptr %p) {
  store i32 0, ptr %p
  call void @passes_global(ptr @global)
  ret void
}

; CHECK: @leaks(ptr %p)
define void @leaks(ptr %p) {
  store ptr %p, ptr @global
  ret void
}

; CHECK: @compares(ptr readnone %p)
define i1 @compares(ptr %p) {
  %same = icmp eq ptr %p, @global
  ret i1 %same
}

; CHECK: Function Attrs: nofree norecurse nosync nounwind memory(none)
; CHECK-NEXT: @loop_may_not_end
define void @loop_may_not_end(i1 %again) {
entry:
  br label %loop
loop:
  br i1 %again, label %loop, label %done
done:
  ret void
}

; CHECK: Function Attrs: nofree norecurse nounwind willreturn{{$}}
; CHECK-NEXT: @atomic(ptr captures(none) %p)
define i32 @atomic(ptr %p) {
  %value = load atomic i32, ptr %p acquire, align 4
  ret i32 %value
}

; CHECK-NOT: Function Attrs
; CHECK: define noalias ptr @fresh()
define ptr @fresh() {
  %block = call ptr @allocate()
  ret ptr %block
}

; CHECK-NOT: Function Attrs
; CHECK: define ptr @shared()
define ptr @shared() {
  %block = call ptr @allocate()
  store ptr %block, ptr @global
  ret ptr %block
}

; The linker may pick another body for these.
; CHECK-NOT: Function Attrs
; CHECK: @overridable(ptr %p) {
; CHECK-NOT: Function Attrs
; CHECK: @one_of_many(ptr %p) {
define weak void @overridable(ptr %p) {
  ret void
}
define linkonce_odr void @one_of_many(ptr %p) {
  ret void
}
