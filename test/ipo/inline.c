// RUN: clang -O2 -Xclang -disable-llvm-passes -g -emit-llvm -c %s -o %t.bc
// RUN: %sysu-opt -passes='function(sroa),sysu-inline' -S %t.bc -pass-remarks-missed=sysu 2>%t.remarks | FileCheck %s
// RUN: FileCheck %s --check-prefix=WHY < %t.remarks

#define TEN(X) X X X X X X X X X X
volatile int port;
int _setjmp(void *) __attribute__((returns_twice));
void use(void *);

int twice(int x) { return x + x; }
int middling(int x) { TEN(TEN(port = x;)) return x; }
int mostly_dead(int x) { if (x) { TEN(TEN(port = x;)) } return 1; }
static int only_call(int x) { TEN(TEN(port = x; port = x; port = x;)) return x; }

// CHECK-LABEL: define {{.*}} @small(
// CHECK-NOT: call
// CHECK: add nsw {{.*}} !dbg [[INLINED:![0-9]+]]
int small(int x) { return twice(x); }

// CHECK-LABEL: define {{.*}} @too_large(
// CHECK: call i32 @middling
// WHY-DAG: middling is not inlined: it is too large for this call
int too_large(int x) { return middling(x); }

// CHECK-LABEL: define {{.*}} @worth_it_in_a_loop(
// CHECK-NOT: call
void worth_it_in_a_loop(int n) { while (n--) middling(n); }

// CHECK-LABEL: define {{.*}} @folds_away(
// CHECK-NOT: call
// CHECK: call i32 @mostly_dead(i32 noundef 1)
// CHECK-NOT: call
int folds_away(void) { return mostly_dead(0) + mostly_dead(1); }

// CHECK-LABEL: define {{.*}} @takes_only_call(
// CHECK-NOT: @only_call
int takes_only_call(int x) { return only_call(x); }

int recursive(int n) { return n ? recursive(n - 1) * 3 : 1; }
__attribute__((weak)) int overridable(void) { return 1; }
__attribute__((noinline)) int forbidden(void) { return 1; }
int jumps(void *target) { return _setjmp(target); }
void large_frame(void) { char buffer[100000]; use(buffer); }
void growing_frame(int n) { use(__builtin_alloca(n)); }

// CHECK-LABEL: define {{.*}} @refused(
// CHECK: call i32 @recursive
// CHECK: call i32 @overridable
// CHECK: call i32 @forbidden
// CHECK: call i32 @jumps
// CHECK: call void @large_frame
// CHECK: call void @growing_frame
// WHY-DAG: recursive is not inlined: it is recursive
// WHY-DAG: overridable is not inlined: interposable
// WHY-DAG: large_frame is not inlined: its stack frame is too large
void refused(int n, void *p) {
  recursive(n), overridable(), forbidden(), jumps(p), large_frame(), growing_frame(n);
}

// A cycle is entered once, and not unrolled without end.
int pong(int);
int ping(int n) { return n ? pong(n - 1) + 1 : 0; }
int pong(int n) { return n ? ping(n - 1) + 2 : 0; }
// CHECK-LABEL: define {{.*}} @enters_cycle(
// CHECK: call i32 @p{{[io]}}ng
// CHECK-NOT: call
// CHECK: ret i32
int enters_cycle(int n) { return ping(n); }

// CHECK: [[INLINED]] = !DILocation({{.*}} inlinedAt:
