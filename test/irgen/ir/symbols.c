// Which definitions are emitted, and how they bind.
// DEFINE: %{ir} = sysu-cc --target=x86_64-linux-gnu -w --passes=verify -S -emit-llvm %s -o -
// RUN: %{ir} | FileCheck %s --implicit-check-not=unused
// RUN: %{ir} -O2 -fPIC -fcommon -fvisibility=hidden | FileCheck %s --check-prefix=LIBRARY
// RUN: %{ir} -fno-builtin | FileCheck %s --check-prefix=NO-BUILTIN

// CHECK: @tentative = dso_local global i32 0
// CHECK: @exported = dso_local thread_local(initialexec) global i32 1
// CHECK: @kept = internal global i32 0
// LIBRARY: @tentative = common hidden global i32 0
// LIBRARY: @exported = thread_local(initialexec) global i32 1
int tentative;
int tentative;
__attribute__((visibility("default"), tls_model("initial-exec"))) __thread int exported = 1;
__attribute__((used)) static int kept;
static int unusedVariable;

static int unusedStatic(void) { return unusedVariable; }
inline int unusedInline(void) { return unusedStatic(); }
int unusedDeclaration(const char *);

// CHECK-DAG: declare i32 @forInlining()
// LIBRARY: define available_externally i32 @forInlining()
inline int forInlining(void) { return 1; }

// CHECK-DAG: declare i32 @_setjmp(ptr noundef) [[TWICE:#[0-9]+]]
// CHECK-DAG: attributes [[TWICE]] = { nounwind returns_twice }
int _setjmp(void *);
// CHECK-DAG: declare i32 @peek() [[PURE:#[0-9]+]]
// CHECK-DAG: attributes [[PURE]] = { nounwind willreturn memory(read) }
__attribute__((pure)) int peek(void);
// CHECK-DAG: declare noalias ptr @obtain(i64 noundef) [[SIZED:#[0-9]+]]
// CHECK-DAG: attributes [[SIZED]] = { nounwind allocsize(0) }
__attribute__((malloc, alloc_size(1))) void *obtain(long);
// CHECK-DAG: call void @llvm.memset
// NO-BUILTIN: call ptr @memset(
void *memset(void *, int, unsigned long);

// CHECK-DAG: define weak dso_local i32 @user()
__attribute__((weak)) int user(void) {
  if (0)
    unusedStatic(), unusedDeclaration("unused text");
  return forInlining() + _setjmp(memset(obtain(200), 0, 200)) + peek();
}
