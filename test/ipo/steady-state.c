// RUN: clang -O2 -Xclang -disable-llvm-passes -g -emit-llvm -c %s -o %t.bc
// RUN: %sysu-opt -passes='function(sroa,simplifycfg,loop(loop-rotate),sysu-steady-state)' %t.bc -o %t.opt.bc \
// RUN:   -pass-remarks=sysu 2>&1 | FileCheck %s --implicit-check-not=remark
// RUN: timeout 20 lli -O0 %t.opt.bc | FileCheck %s --check-prefix=RUNS

// The copy is no global.
// RUN: llvm-dis %t.opt.bc -o - | FileCheck %s --check-prefix=COPY --implicit-check-not='internal global'
// COPY: call ptr @malloc(i64 78)
// COPY: call void @free(

int printf(const char *, ...);
char ring[2][37] = {{1}};
int cell[4];
volatile int port;

// Threads may share any function but `main`.
void elsewhere(int n) { while (n--) for (int i = 0; i < 4; i++) cell[i] = 1; }

int main(int argc, char **argv) {
  // The period is that of the ring, of the buffers and of the phase together.
  int phase = 0;
  // CHECK: remark: {{.*}}:[[@LINE+1]]:{{.*}} the loop skips whole periods
  for (long t = 0; t < 1000000000000002; t++) {
    for (int i = 0; i < 37; i++)
      ring[!(t & 1)][(i + 1) % 37] = ring[t & 1][i];
    phase = (phase + 1) % 5;
  }
  // RUNS: 1 2
  printf("%d %d\n", ring[0][1000000000000002 % 37], phase);

  for (int t = 0; t < 5000; t++)
    for (int i = 0; i < 4; i++)
      cell[i] += t == 4000;
  for (int t = 0; t < 5000; t++)
    for (int i = 0; i < 4; i++)
      cell[i] += port;
  for (int t = 0; t < 5000; t++)
    for (int i = 0; i < argc; i++)
      argv[i] = 0;
  // RUNS-NEXT: 1
  printf("%d\n", cell[0]);
}
