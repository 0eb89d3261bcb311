; RUN: %sysu-opt -passes=sysu-hints -S %s | FileCheck %s --implicit-check-not='call i64'

; CHECK: %rare = icmp ne i64 %x, 0
; CHECK-NEXT: br i1 %rare, label %then, label %else, !prof [[WEIGHTS:![0-9]+]]
; CHECK: [[WEIGHTS]] = !{!"branch_weights", i32 1, i32 2000}
define i32 @unlikely(i64 %x) {
  %hint = call i64 @llvm.expect(i64 %x, i64 0)
  %rare = icmp ne i64 %hint, 0
  br i1 %rare, label %then, label %else
then:
  ret i32 1
else:
  ret i32 0
}
