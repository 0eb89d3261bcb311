; RUN: %sysu-opt -passes=sysu-dead-arguments -S %s | FileCheck %s

@sink = global i32 0
@pointer = global ptr @address_taken
declare i32 @personality(...)

; CHECK-LABEL: define internal void @leaf(i32 noundef %used)
; CHECK: ret void
define internal noundef i32 @leaf(i32 %unread, i32 noundef returned %used) {
  store i32 %used, ptr @sink
  ret i32 %used
}

; CHECK-LABEL: define internal void @hands_on(i32 %used)
; CHECK-NEXT: call void @leaf(i32 %used)
; CHECK-NEXT: call void @hands_on(i32 %used)
define internal i32 @hands_on(i32 %for_leaf, i32 %used, i32 %circles) {
  call i32 @leaf(i32 %for_leaf, i32 %used)
  %r = call i32 @hands_on(i32 0, i32 %used, i32 %circles)
  ret i32 %r
}

; CHECK-LABEL: define internal void @swaps(i32 %a, i32 %b)
define internal void @swaps(i32 %a, i32 %b) {
  store i32 %a, ptr @sink
  call void @swaps(i32 %b, i32 %a)
  ret void
}

; CHECK-LABEL: define internal void @address_taken(i32 %unread)
define internal void @address_taken(i32 %unread) {
  ret void
}

; CHECK-LABEL: define internal void @variadic(i32 %unread, ...)
define internal void @variadic(i32 %unread, ...) {
  ret void
}

; CHECK-LABEL: define internal void @tail_called(i32 %unread)
define internal void @tail_called(i32 %unread) {
  ret void
}

; CHECK-LABEL: define void @visible(i32 %unread)
; CHECK: invoke void @hands_on(i32 2)
define void @visible(i32 %unread) personality ptr @personality {
  call void @swaps(i32 1, i32 2)
  call void (i32, ...) @variadic(i32 1)
  invoke i32 @hands_on(i32 1, i32 2, i32 3) to label %next unwind label %caught
next:
  musttail call void @tail_called(i32 1)
  ret void
caught:
  landingpad { ptr, i32 } cleanup
  ret void
}
