// RUN: sysu-cc --emit=asg-dot %s -o %t.dot
// RUN: FileCheck --input-file=%t.dot %s
// RUN: %if dot %{ dot -Tsvg %t.dot | FileCheck --check-prefix=DRAWN %s %}
#include <stdio.h>

void repeat(int count) {
again:
  puts("\"]; &lt; \\l");
  if (count)
    goto again;
}

// CHECK-NOT: printf
// CHECK: [[COUNT:n[0-9]+]] [label="ParmVarDecl\ncount\nint"
// CHECK: [[LABEL:n[0-9]+]] [label="LabelStmt\n'again'"
// CHECK: [[CALLEE:n[0-9]+]] [label="DeclRefExpr\nputs\n
// CHECK: [[USE:n[0-9]+]] [label="DeclRefExpr\nlvalue count\nint"
// CHECK: [[GOTO:n[0-9]+]] [label="GotoStmt
// CHECK: [[PUTS:n[0-9]+]] [label="FunctionDecl\nputs\n{{.*}}dashed
// CHECK-NEXT: [[CALLEE]] -> [[PUTS]] [style=dashed
// CHECK-NEXT: [[USE]] -> [[COUNT]] [style=dashed
// CHECK-NEXT: [[GOTO]] -> [[LABEL]] [style=dashed

// The literal stays text.
// DRAWN: &quot;\&quot;]; &amp;lt; \\l&quot;
