// RUN: sysu-cc --emit=symbols %s -o - | FileCheck --match-full-lines %s
// RUN: sysu-cc --emit=symbols-json %s -o - | %python -m json.tool --compact \
// RUN:   | FileCheck --check-prefix=JSON %s
#include <stdlib.h>
#line 1 "s.c"
struct pair { char tag; union { int whole; short half; }; };
enum { below = -1 };
extern int grid[][3];
int grid[2][3];
int sum(char first, int n) {
  static int calls;
  struct pair p;
  for (int i = 0; i < n; i++) {
    long n[i];
  }
done:
  return abs(n);
}

// Of the header's names only the one that is used appears, and `grid` appears once.
// CHECK:      names
// CHECK-NEXT: index name kind type block level link storage size offset value array body position
// CHECK-NEXT: 1 pair struct struct pair 1 0 - - 8 - - - 2 s.c:1:8
// CHECK-NEXT: 2 tag field char 2 1 - - 1 0 - - - s.c:1:20
// CHECK-NEXT: 3 whole field int 2 1 2 - 4 4 - - - s.c:1:37
// CHECK-NEXT: 4 half field short 2 1 3 - 2 4 - - - s.c:1:50
// CHECK-NEXT: 5 below constant int 1 0 1 - 4 - -1 - - s.c:2:8
// CHECK-NEXT: 6 grid variable int[2][3] 1 0 5 global 24 - - 2 - s.c:4:5
// CHECK-NEXT: 7 sum function int (char, int) 1 0 6 global - - - - 3 s.c:5:5
// CHECK-NEXT: 8 first parameter char 3 1 - frame 1 0 - - - s.c:5:14
// CHECK-NEXT: 9 n parameter int 3 1 8 frame 4 4 - - - s.c:5:25
// CHECK-NEXT: 10 calls variable int 3 1 9 static 4 - - - - s.c:6:14
// CHECK-NEXT: 11 p variable struct pair 3 1 10 frame 8 8 - - 2 s.c:7:15
// CHECK-NEXT: 12 i variable int 4 2 - frame 4 16 - - - s.c:8:12
// CHECK-NEXT: 13 n variable long[i] 5 3 - frame - 24 - 3 - s.c:9:10
// CHECK-NEXT: 14 done label - 3 1 11 - - - - - - s.c:11:1
// CHECK-NEXT: 15 abs function int (int) 1 0 7 extern - - - - - {{.*}}stdlib.h:{{.*}}
// CHECK-EMPTY:
// CHECK-NEXT: blocks
// CHECK-NEXT: index kind name level parent last lastParameter size position
// CHECK-NEXT: 1 file - 0 - 15 - - -
// CHECK-NEXT: 2 struct pair 1 1 4 - 8 s.c:1:8
// CHECK-NEXT: 3 function sum 1 1 14 9 32 s.c:5:5
// CHECK-NEXT: 4 block - 2 3 12 - - s.c:8:3
// CHECK-NEXT: 5 block - 3 4 13 - - s.c:8:31
// CHECK:      display
// CHECK:      5 [1, 3, 4, 5]
// CHECK:      arrays
// CHECK-NEXT: index type element elementArray low high elementSize size
// CHECK-NEXT: 1 int[3] int - 0 2 4 12
// CHECK-NEXT: 2 int[2][3] int[3] 1 0 1 12 24
// CHECK-NEXT: 3 long[i] long - 0 - 8 -

// JSON: {"index":9,"name":"n","kind":"parameter","type":"int","block":3,"level":1,"link":8,
// JSON-SAME: "storage":"frame","size":4,"offset":4,"position":"s.c:5:25"}
// JSON-SAME: {"block":5,"open":[1,3,4,5]}
