// --trace shows each activation record, at the offsets that the symbol tables give.

// RUN: sysu-cc --trace %s 2> %t.trace && FileCheck %s < %t.trace
// RUN: sysu-cc --emit=symbols %s > %t.symbols
// RUN: %python %S/Inputs/same_offsets.py %t.trace %t.symbols

struct pair { char c; double d; };
struct __attribute__((packed)) tight { char c; int i; };
struct big { long a[3]; };

int mixed(char c, struct pair p, _Bool b, int *out, struct big large) {
  char text[17];
  short s;
  { _Alignas(32) int aligned; struct tight t; }
  int n = 2, varying[n], last;
  static int elsewhere;
  return *out = c;
}

struct big returned(int k) {
  struct big made = {{k}};
  int after = k;
  return made;
  int unreached;
}

int down(int depth) { return depth ? down(depth - 1) : 7; }

int main(void) {
  int results[2];
  mixed(1, (struct pair){2, 0.5}, 1, &results[1], returned(3));
  return down(9) - 7;
}

// CHECK:      call main
// CHECK-NEXT:   stack: main
// CHECK-NEXT:   frame: 8 bytes
// CHECK-NEXT:     +0 results[2]
// CHECK:      call mixed at {{.*}}trace.c:31
// CHECK-NEXT:   stack: main > mixed
// CHECK:          +0 c : char = 1
// CHECK:          +32 out : int* = &results + 4 bytes
// CHECK:      return 1 from mixed
// CHECK:        stack: (3 more) > down > down > down > down > down > down > down > down
// CHECK-NEXT:   frame: 8 bytes
// CHECK-NEXT:     +0 depth = 0
// CHECK-NEXT: return 7 from down
// CHECK:      return 0 from main
