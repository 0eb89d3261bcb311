/* An old program that calls the C library without declaring it gets whole pointers and doubles.
   RUN: sysu-cc -std=c89 %s -lm -o %t && %t | FileCheck %s
   CHECK: old 3
*/

main() {
  char *text = malloc(4);
  strcpy(text, "old");
  printf("%s %g\n", text, sqrt(9));
  return 0;
}
