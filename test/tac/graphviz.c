// A program's strings stay text in a graph.

// REQUIRES: dot
// RUN: sysu-cc --emit=cfg %s | dot -Tsvg | FileCheck %s
// RUN: sysu-cc --emit=dag %s | dot -Tsvg | FileCheck %s
// CHECK: &quot;\&quot;];{{.}}}{{.}}&amp;lt;{{.}}\\N{{.}}&lt;b&gt;{{.}}汉字&quot;

int puts(const char *);
int main(void) { puts("\"]; } &lt; \\N <b> 汉字"); }
