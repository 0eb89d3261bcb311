; Every pass must leave valid IR, and these loops' effects, where control flow is unusual.
; RUN: %sysu-opt -verify-each -S %s -passes='sysu-bit-loops,sysu-loop-rotate,sysu-licm,sysu-loop-unswitch,sysu-indvars,sysu-exit-values,sysu-loop-delete,sysu-loop-peel,sysu-compute-once,sysu-loop-no-wrap,sysu-loop-widen,sysu-loop-idiom,sysu-modular-sum,sysu-loop-search,sysu-loop-carry,sysu-loop-batch,sysu-halving,sysu-floor-modulo,sysu-modular-step,sysu-reciprocal,sysu-loop-unroll-full,sysu-loop-unroll' \
; RUN:   | FileCheck %s

@count = global i32 0

declare void @may_throw() memory(none)
declare i32 @personality(...)

; The handler must see the store of the iteration that threw.
; CHECK-LABEL: @unwinds(
; CHECK: store i32 {{.*}}, ptr @count
; CHECK-NEXT: invoke void @may_throw
define i32 @unwinds(i32 %n) personality ptr @personality {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  store i32 %i, ptr @count
  invoke void @may_throw() to label %latch unwind label %handler
latch:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
handler:
  %thrown = landingpad { ptr, i32 } catch ptr null
  ret i32 %i
done:
  ret i32 0
}

; The counted loop holds a cycle with two entries, which may never end.
; CHECK-LABEL: @irreducible(
; CHECK: br i1 %spin
define void @irreducible(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %odd = trunc i32 %i to i1
  br i1 %odd, label %left, label %right
left:
  br label %right
right:
  %spin = icmp eq i32 %i, %n
  br i1 %spin, label %left, label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 1000
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @computed_goto(
; CHECK: indirectbr
; CHECK-NOT: indirectbr
define void @computed_goto(ptr %table, i1 %c) {
entry:
  br label %loop
loop:
  br i1 %c, label %bump, label %jump
bump:
  store volatile i32 1, ptr @count
  br label %jump
jump:
  %target = load volatile ptr, ptr %table
  indirectbr ptr %target, [label %loop, label %done]
done:
  ret void
}
