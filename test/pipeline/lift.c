// The output of clang -O0 is optimised, by every kind of pipeline.
// RUN: clang -O0 -S -emit-llvm %s -o %t.ll
// DEFINE: %{lifted} = -S %t.ll | FileCheck %s --implicit-check-not='{{alloca|optnone|noinline}}'
// RUN: %sysu-opt -passes=sysu-opt %{lifted} --check-prefixes=CHECK,WRAPS
// RUN: %sysu-opt -passes=sysu-promote %{lifted} --check-prefixes=CHECK,ALONE
// RUN: %sysu-opt -passes='function(sysu-promote)' %{lifted}
// RUN: %sysu-opt -passes='cgscc(sysu-inline,sysu-promote)' %{lifted}
// RUN: %sysu-opt -passes=sysu-promote,sysu-inline,sysu-dead-globals,sysu-dce %{lifted}
// RUN: %sysu-opt -passes='sysu-promote,loop-mssa(licm,loop-deletion),instcombine' %{lifted}

// The programmer's own optnone is honoured.
// RUN: clang -O2 -Xclang -disable-llvm-passes -DMARK='__attribute__((optnone))' -S -emit-llvm %s -o %t.ll
// RUN: %sysu-opt -passes=sysu-opt -S %t.ll | FileCheck %s --check-prefix=KEPT
// RUN: %sysu-opt -passes=sysu-promote -S %t.ll | FileCheck %s --check-prefix=KEPT

#ifndef MARK
#define MARK
#endif

// CHECK-LABEL: define {{.*}} @product(
// WRAPS: mul i32
// ALONE: mul nsw i32
// KEPT-LABEL: define {{.*}} @product(
// KEPT: alloca
MARK int product(int a, int b) { return a * b; }

// KEPT-LABEL: define {{.*}} @same(
// KEPT-NOT: alloca
// KEPT: ret i32
int same(int a) { return a; }

__attribute__((always_inline)) int exempt(int a) { return a; }
