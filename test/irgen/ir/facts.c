// What the optimiser is told, and the options that take it back.
// DEFINE: %{ir} = sysu-cc --target=x86_64-linux-gnu -O2 --passes=verify -S -emit-llvm %s -o -
// RUN: %{ir} | FileCheck %s
// RUN: %{ir} -fwrapv -fno-strict-aliasing -ffp-contract=off -std=c99 \
// RUN:   | FileCheck %s --check-prefix=PLAIN --implicit-check-not=nsw --implicit-check-not=tbaa \
// RUN:       --implicit-check-not=fmuladd --implicit-check-not=mustprogress
// RUN: %{ir} -ffast-math | FileCheck %s --check-prefix=FAST

// CHECK-LABEL: @arithmetic(ptr noalias noundef %{{.*}}, i32 noundef %{{.*}}, i16 noundef zeroext
// CHECK: getelementptr inbounds i32
// CHECK: add nsw i32
// CHECK: mul i32
// PLAIN-LABEL: @arithmetic(
unsigned arithmetic(int *restrict p, int i, unsigned short s) { return (p[i] + s) * 3U; }

// A product that is stored has been rounded, so it is not fused.
// CHECK-LABEL: @fusing(
// CHECK: fmul double
// CHECK: fadd double
// CHECK: fneg double
// CHECK: call double @llvm.fmuladd
// FAST-LABEL: @fusing(
// FAST: fmul fast double
// FAST-NOT: fmuladd
double fusing(double a, double b) { return ((a = a * b) + b) - a * b; }

struct inner {
  short s;
  int n;
};
struct outer {
  long l;
  struct inner in;
  union {
    float f[1];
  } u;
};
typedef int __attribute__((may_alias)) loose;

// CHECK-LABEL: @aliasing(
// CHECK: store i32 1, ptr {{.*}}, !tbaa [[PATH:![0-9]+]]
// CHECK: store i32 2, ptr {{.*}}, !tbaa [[SCALAR:![0-9]+]]
// CHECK: store float 3.0{{.*}}, align 8{{$}}
// CHECK: store i32 4, ptr {{.*}}, align 4{{$}}
void aliasing(struct outer *o, unsigned *u, loose *l) {
  o->in.n = 1;
  *u = 2;
  o->u.f[0] = 3;
  *l = 4;
}

void use(void *);

// CHECK-LABEL: @lifetimes(
// CHECK: call void @llvm.lifetime.start.p0(ptr %scoped)
// CHECK: call void @llvm.lifetime.end.p0(ptr %scoped)
// CHECK-NOT: call void @llvm.lifetime
void lifetimes(int n) {
  {
    int scoped[4];
    use(scoped);
  }
  switch (n) {
  case 0:;
    int bypassed[4];
  case 1:
    use(bypassed);
  }
}

// CHECK-LABEL: @loops(
// CHECK: br i1 {{.*}}, !prof
// CHECK: br label %while.cond, !llvm.loop [[ENDS:![0-9]+]]
// CHECK-NOT: !llvm.loop
// CHECK: }
void loops(int n) {
  while (__builtin_expect(n != 1, 1))
    n /= 2;
  while (1)
    use(0);
}

// CHECK-DAG: [[PATH]] = !{[[OUTER:![0-9]+]], [[INT:![0-9]+]], i64 12}
// CHECK-DAG: [[OUTER]] = !{!"outer",
// CHECK-DAG: [[SCALAR]] = !{[[INT]], [[INT]], i64 0}
// CHECK-DAG: [[ENDS]] = distinct !{[[ENDS]], [[PROGRESS:![0-9]+]]}
// CHECK-DAG: [[PROGRESS]] = !{!"llvm.loop.mustprogress"}
