// -E keeps tokens apart and on their lines, and keeps the pragmas that the compiler needs.
// RUN: sysu-cc -E %s | FileCheck %s --strict-whitespace
// RUN: sysu-cc -E -P %s | not grep '^# '
// RUN: sysu-cc -E -dM -O2 -std=c99 %s | FileCheck %s --check-prefix=MACROS
// RUN: sysu-cc -E -dM --target=aarch64-linux-gnu %s | FileCheck %s --check-prefix=ARM
// RUN: env SOURCE_DATE_EPOCH=86400 sysu-cc -E %s | FileCheck %s --check-prefix=DATE
// RUN: echo 'unix linux __linux__' > %t.sy && sysu-cc -E -P %t.sy | FileCheck %s --check-prefix=SYSY

#define ID(x) x
#define TWO 2
#define MANY(a, ...) a  +  __VA_ARGS__

// CHECK: # [[#@LINE+2]] "{{.*}}output.c"
// CHECK-NEXT: {{^}}  + + a b / * . . . 1 .5 L "s" -(x);{{$}}
  ID(+)+ ID(a)b ID(/)* ID(.)ID(.). ID(1).5 ID(L)"s" ID(-)(x);

// CHECK: {{^}}#pragma pack(push, 2){{$}}
// CHECK: {{^}}#pragma weak name{{$}}
#pragma pack(push, TWO)
before _Pragma("weak name") after
__DATE__ __TIME__

// MACROS: #define MANY(a,...) a + __VA_ARGS__
// MACROS-DAG: #define __OPTIMIZE__ 1
// MACROS-DAG: #define __STDC_VERSION__ 199901L
// MACROS: #define __STRICT_ANSI__ 1
// MACROS: #define __sysu__ 1
// ARM-NOT: __ARM_NEON
// ARM: #define __CHAR_UNSIGNED__ 1
// ARM: #define __aarch64__ 1
// DATE: "Jan  2 1970" "00:00:00"
// SYSY: unix linux 1
