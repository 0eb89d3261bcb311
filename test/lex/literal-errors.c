// RUN: not sysu-parse -fsyntax-only -ferror-limit=0 %s 2>&1 | FileCheck %s --implicit-check-not={{error:}} --implicit-check-not={{warning:}}

// CHECK: :[[#@LINE+1]]:11: error: invalid digit '8' in octal constant
int a = 018;
// CHECK: :[[#@LINE+1]]:10: error: invalid suffix 'lL' on integer constant
int b = 1lL;
// CHECK: :[[#@LINE+1]]:12: error: invalid suffix 'u' on floating constant
int c = 1.0u;
// CHECK: :[[#@LINE+1]]:10: error: exponent has no digits
int d = 1e+;
// CHECK: :[[#@LINE+1]]:14: error: hexadecimal floating constant requires an exponent
int e = 0x1.8;
// CHECK: :[[#@LINE+1]]:9: error: integer literal is too large
int f = 18446744073709551616;
// CHECK: :[[#@LINE+1]]:11: warning: magnitude of floating-point constant too large for type 'float'
float g = 1e39f;
// CHECK: :[[#@LINE+1]]:13: error: hex escape sequence out of range
char *h = "a\x100";
// CHECK: :[[#@LINE+1]]:12: error: incomplete universal character name
char *i = "\u12";
// CHECK: :[[#@LINE+1]]:12: error: invalid universal character
char *j = "\ud800";
// CHECK: :[[#@LINE+1]]:12: warning: unknown escape sequence '\d'
char *k = "\d";
// CHECK: :[[#@LINE+1]]:9: error: character too large for enclosing character literal type
int l = '汉';
// CHECK: :[[#@LINE+1]]:9: warning: multi-character character constant
int m = 'ab';
// CHECK: :[[#@LINE+1]]:16: error: unsupported non-standard concatenation
void *n = u"a" L"b";
// CHECK: :[[#@LINE+1]]:9: error: empty character constant
int o = '';
// CHECK: :[[#@LINE+1]]:11: error: missing terminating '"' character
char *p = "unclosed;
;
// CHECK: :[[#@LINE+1]]:1: error: unterminated /* comment
/* unclosed
