; RUN: %sysu-opt -passes=sysu-vectorise -pass-remarks-output=%t.yaml -S %s | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

; The first loop has no preheader, which must not stop the second from being vectorised.
; CHECK-LABEL: @entered_by_computed_jump(
; CHECK: store <4 x i32>
define i32 @entered_by_computed_jump(ptr %target, ptr %a) {
entry:
  indirectbr ptr %target, [label %counting, label %before]
counting:
  %sum = phi i32 [ 0, %entry ], [ %more, %counting ]
  %more = add i32 %sum, 3
  %enough = icmp ugt i32 %more, 100
  br i1 %enough, label %before, label %counting
before:
  %result = phi i32 [ 0, %entry ], [ %more, %counting ]
  br label %filling
filling:
  %i = phi i64 [ 0, %before ], [ %next, %filling ]
  %place = getelementptr inbounds i32, ptr %a, i64 %i
  store i32 %result, ptr %place
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 1024
  br i1 %done, label %exit, label %filling
exit:
  ret i32 %result
}
