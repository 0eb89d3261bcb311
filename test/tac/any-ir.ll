; IR with no names and no debug records, from opt, at any point of a pipeline.

; RUN: %sysu-opt -passes='print<sysu-tac>' -disable-output %s 2>&1 | FileCheck %s
; RUN: %sysu-opt -passes='function(instnamer,print<sysu-tac>)' -disable-output %s 2>&1 | FileCheck %s --check-prefix=NAMED
; RUN: %sysu-opt -disable-output %s \
; RUN:   -passes='print<sysu-quads>,print<sysu-triples;source-lines>,print<sysu-stack>,print<sysu-dag>,print<sysu-cfg>' \
; RUN:   2>&1 | FileCheck %s --check-prefix=ALL
; NAMED: function swap(arg)
; ALL: (call, landingpad, 0, t
; ALL: (call, landingpad, 0)
; ALL: call landingpad, 0
; ALL: digraph dag
; ALL: digraph cfg

; The two phis read each other, and only one of the two edges has copies.
; CHECK-LABEL: function swap(v1)
; CHECK-NEXT:   [[A:t[0-9]+]] = 1
; CHECK-NEXT:   [[B:t[0-9]+]] = 2
; CHECK-NEXT: L1:
; CHECK-NEXT:   if [[A]] == v1 goto L2
; CHECK-NEXT:   [[OLD_B:t[0-9]+]] = [[B]]
; CHECK-NEXT:   [[OLD_A:t[0-9]+]] = [[A]]
; CHECK-NEXT:   [[A]] = [[OLD_B]]
; CHECK-NEXT:   [[B]] = [[OLD_A]]
; CHECK-NEXT:   goto L1
; CHECK-NEXT: L2:
; CHECK-NEXT:   return [[B]]
define i32 @swap(i32 %0) {
  br label %2
2:
  %3 = phi i32 [ 1, %1 ], [ %4, %2 ]
  %4 = phi i32 [ 2, %1 ], [ %3, %2 ]
  %5 = icmp ne i32 %3, %0
  br i1 %5, label %2, label %6
6:
  ret i32 %4
}

; CHECK-LABEL: function rare(p : pointer, v : <4 x i32>)
; CHECK:      call atomicrmw.add, 2
; CHECK:      param {3, 2, 1, 0}
; CHECK-NEXT: call shufflevector, 3
; CHECK:      call vector.reduce.add, 1
; CHECK:      call asm, 0
; CHECK:      call swap, 1
; CHECK-NEXT: [[EDGE:t[0-9]+]] = call outcome, 0
; CHECK-NEXT: if [[EDGE]] == 1 goto [[PAD:L[0-9]+]]
; CHECK:      [[PAD]]:
; CHECK:      call resume, 1
; CHECK-NEXT: unreachable
define i32 @rare(ptr %p, <4 x i32> %v) personality ptr null {
  %old = atomicrmw add ptr %p, i32 1 seq_cst
  %reversed = shufflevector <4 x i32> %v, <4 x i32> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  %sum = call i32 @llvm.vector.reduce.add(<4 x i32> %reversed)
  call void asm "nop", ""()
  %result = invoke i32 @swap(i32 %sum) to label %done unwind label %pad
done:
  ret i32 %result
pad:
  %exception = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %exception
dead:
  %itself = getelementptr i32, ptr %itself, i64 1
  store i32 0, ptr %itself
  br label %dead
}
