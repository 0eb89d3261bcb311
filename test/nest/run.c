// Each kernel runs where the new nest's assumptions hold, and where each of them fails. Every byte
// must be as without optimisation.
//
// RUN: clang -O0 -ffp-contract=off %s -o %t.plain && %t.plain >%t.expected
// RUN: clang -O2 -ffp-contract=off -fpass-plugin=%lib/libSysuOpt.so %s -o %t.plugin
// RUN: %t.plugin | diff - %t.expected
// RUN: clang -O2 -ffp-contract=off %if x86_64 %{ -march=native %} -Xclang -disable-llvm-passes \
// RUN:   -emit-llvm -c %s -o %t.bc
// RUN: %sysu-opt -passes=sysu-opt -pass-remarks=sysu-nest %t.bc -o %t.opt.bc 2>&1 | FileCheck %s
// RUN: clang %t.opt.bc -o %t.opt && %t.opt | diff - %t.expected
//
// CHECK-DAG: interchanged
// CHECK-DAG: tiled
// CHECK-DAG: jammed
// CHECK-DAG: split

int printf(const char *, ...);

enum { SIDE = 140, SIZE = (SIDE + 2) * SIDE };
typedef void Kernel(float *a, float *b, float *c, int n, int m, int stride);

void product(float *a, float *b, float *c, int n, int m, int stride) {
  for (int i = 0; i < m; i++)
    for (int j = i; j < n; j++) {
      float sum = 0;
      for (int k = 0; k < n; k++)
        sum += a[i * stride + k] * b[j * stride + k];
      c[i * stride + j] = sum;
    }
}

void product_of_rows(float *a, float *b, float *c, int n, int m, int stride) {
  float *x[SIDE], *y[SIDE], *z[SIDE];
  for (int i = 0; i < SIDE; i++)
    x[i] = a + i * stride, y[i] = b + i * stride, z[i] = c + i * stride;
  for (int k = 0; k < n; k++)
    for (int i = 0; i < m; i++)
      for (int j = 0; j < n; j++)
        z[i][j] -= x[i][k] * y[k][j] / 256;
}

void columns(float *a, float *b, float *c, int n, int m, int stride) {
  for (int j = 0; j < n; j++)
    for (int i = 1; i < m; i++)
      if (a[i * stride + j] > 0.3f)
        c[i * stride + j] = c[(i - 1) * stride + j] / 2 + b[j];
}

void substitution(float *a, float *b, float *c, int n, int m, int stride) {
  for (int j = 0; j < n; j++) {
    for (int k = 0; k < j; k++)
      c[j] -= c[k] * a[k * stride + j] / 16;
    c[j] /= b[j] + 1;
  }
}

void closure(float *a, float *b, float *c, int n, int m, int stride) {
  for (int k = 0; k < m; k++)
    for (int i = 0; i < m; i++)
      for (int j = 0; j < n; j++)
        if (c[i * stride + j] > c[i * stride + k] + c[k * stride + j] - 0.01f)
          c[i * stride + j] = c[i * stride + k] * 0.9f + c[k * stride + j];
}

void wavefront(float *a, float *b, float *c, int n, int m, int stride) {
  for (int i = 1; i < m; i++)
    for (int j = 1; j < n; j++)
      c[i * stride + j] = (c[i * stride + j - 1] + c[(i - 1) * stride + j + 1] + a[j]) / 3;
}

void echo(float *a, float *b, float *c, int n, int m, int stride) {
  for (int i = stride; i < n * m; i++)
    c[i] += c[i - stride] / 2;
}

// Sums of these wrap, so that the scan's first answer is often wrong.
void scan(float *a, float *b, float *c, int n, int m, int stride) {
  unsigned least = m;
  for (int i = 0; i < n * m; i++) {
    unsigned step = (int)(a[i] * 64) * 0x4000001u, fresh = (int)(b[i] * 64) * 0x3000001u;
    least = least + step < fresh ? least + step : fresh;
    c[i] = (int)(least >> 8);
  }
}

float Store[3][SIZE];

static void try(Kernel *kernel, float *a, float *b, int n, int m, int stride) {
  for (unsigned at = 0; at < 3 * SIZE; at++)
    Store[at / SIZE][at % SIZE] = (at * 2654435761u >> 20) / 4096.0f;
  kernel(a, b, Store[2], n, m, stride);
  unsigned sum = 0;
  for (unsigned at = 0; at < 3 * SIZE; at++) {
    union {
      float value;
      unsigned bits;
    } cell = {Store[at / SIZE][at % SIZE]};
    sum = sum * 31 + (cell.value == cell.value ? cell.bits : 1);
  }
  printf("%08x\n", sum);
}

Kernel *Kernels[] = {product, product_of_rows, columns, substitution, closure, wavefront, echo,
                     scan,    0};

int main(void) {
  for (Kernel **kernel = Kernels; *kernel; kernel++) {
    try(*kernel, Store[0], Store[1], 135, 43, SIDE);
    try(*kernel, Store[0], Store[0], 64, 64, 64);          // Inputs may overlap each other.
    try(*kernel, Store[2] + 1, Store[2], 70, 30, SIDE);    // The output overlaps them.
    try(*kernel, Store[0], Store[1], 70, 30, 5);           // Subscripts run past a row.
    try(*kernel, Store[0], Store[1], 3, 2, SIDE);
    try(*kernel, Store[0], Store[1], 0, -4, SIDE);
  }
}
