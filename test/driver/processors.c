// Options choose the instructions, for every target; none of this needs a cross toolchain.

// DEFINE: %{asm} = sysu-cc -O2 --emit=asm %s
// RUN: %{asm} --target=x86_64-linux-gnu | FileCheck %s --check-prefix=UNFUSED
// RUN: %{asm} --target=x86_64-linux-gnu -march=x86-64-v3 | FileCheck %s --check-prefix=FUSED
// RUN: %{asm} --target=x86_64-linux-gnu -mfma | FileCheck %s --check-prefix=FUSED
// RUN: %{asm} --target=x86_64-linux-gnu -march=haswell -mno-fma | FileCheck %s --check-prefix=UNFUSED
// RUN: %{asm} --target=aarch64-linux-gnu -mcpu=cortex-a53 | FileCheck %s --check-prefix=FUSED
// RUN: %{asm} --target=aarch64-linux-gnu -ffp-contract=off | FileCheck %s --check-prefix=UNFUSED
// RUN: echo 'int main() { return getfloat() * getfloat() + getfloat(); }' \
// RUN:   | sysu-cc --target=aarch64-linux-gnu -O1 --emit=asm -x sysy - | FileCheck %s --check-prefix=UNFUSED
// RUN: %{asm} --target=riscv64-linux-gnu -march=rv64gc_zba -mabi=lp64d -mcmodel=medany \
// RUN:   | FileCheck %s --check-prefixes=FUSED,ZBA
// RUN: %{asm} -march=native -o /dev/null

// FUSED: fmadd
// UNFUSED-NOT: fmadd
// UNFUSED: mul
float multiply_add(float a, float b, float c) { return a * b + c; }

// ZBA: sh2add
int element(int a[], int i) { return a[i]; }

// RUN: not %{asm} --target=riscv64-linux-gnu -march=rv32i 2>&1 | FileCheck %s --check-prefix=REFUSED
// REFUSED: error: '-march=rv32i' is not supported
