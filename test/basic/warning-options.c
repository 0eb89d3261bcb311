// The last option or pragma that covers a warning decides.
// RUN: sysu-parse -fsyntax-only %s 2>&1 | FileCheck %s --check-prefixes=DEFAULT,PRAGMA --implicit-check-not={{warning:}}
// RUN: sysu-parse -fsyntax-only -Wall %s 2>&1 | FileCheck %s --check-prefixes=DEFAULT,ALL,PRAGMA --implicit-check-not={{warning:}}
// RUN: sysu-parse -fsyntax-only -Wall -Wno-unused -Wno-division-by-zero %s 2>&1 | FileCheck %s --check-prefix=PRAGMA --implicit-check-not={{warning:}}
// RUN: not sysu-parse -fsyntax-only -Werror %s 2>&1 | FileCheck %s --check-prefix=ERROR
// RUN: not sysu-parse -fsyntax-only -Werror=division-by-zero %s 2>&1 | FileCheck %s --check-prefix=ERROR
// RUN: sysu-parse -fsyntax-only -Werror -Wno-error=division-by-zero %s
// RUN: sysu-parse -fsyntax-only -Wall -Werror -w %s 2>&1 | count 0

// DEFAULT: :[[#@LINE+2]]:{{.*}} warning: division by zero
// ERROR: :[[#@LINE+1]]:{{.*}} error: division by zero is undefined [-Werror,-Wdivision-by-zero]
int first(int n) { return n / 0; }
// ALL: :[[#@LINE+1]]:{{.*}} warning: unused variable
void second(int parameter) { int unused; }

#pragma GCC diagnostic ignored "-Wdivision-by-zero"
#pragma clang diagnostic push
#pragma GCC diagnostic warning "-Wdivision-by-zero"
// PRAGMA: :[[#@LINE+1]]:{{.*}} warning: division by zero
int third(int n) { return n / 0; }
#pragma clang diagnostic pop
int fourth(int n) { return n / 0; }

# 1 "system.h" 1 3
int fifth(int n) { int unused; return n << 99; }
