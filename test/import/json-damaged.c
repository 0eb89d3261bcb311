// A damaged tree gets an error at its place in the JSON.
// RUN: sysu-parse %s %t.good.json
// DEFINE: %{refused} = %t.json && not sysu-cc -c %t.json -o %t.o 2>&1 | FileCheck %s --check-prefix

// RUN: head -n 40 %t.good.json > %{refused}=SHORT
// SHORT: .json:4{{[01]}}:{{.*}} error: not a JSON tree: the file ends too early
// RUN: sed '3s/:/=/' %t.good.json > %{refused}=SYNTAX
// SYNTAX: .json:3:9: error: not a JSON tree: missing a colon
// RUN: echo '[1]' > %{refused}=OTHER
// OTHER: error: not a JSON tree: the outermost value is not a TranslationUnitDecl
// RUN: sed s/opcode/operator/ %t.good.json > %{refused}=MISSING
// MISSING: .json:{{[0-9:]+}} error: damaged tree: 'opcode' is missing
// RUN: sed s/LValueToRValue/FloatingCast/ %t.good.json > %{refused}=CAST
// CAST: .json:{{[0-9:]+}} error: damaged tree: this node and its children do not agree
// RUN: sed s/ReturnStmt/BreakStmt/ %t.good.json > %{refused}=BREAK
// BREAK: error: damaged tree: this BreakStmt is outside every loop

// As Windows saves it, it is whole.
// RUN: sed -e '1s/^/\xef\xbb\xbf/' -e 's/$/\r/' %t.good.json > %t.json
// RUN: sysu-parse %t.json | cmp - %t.good.json

int next(int n) { return n + 1; }
