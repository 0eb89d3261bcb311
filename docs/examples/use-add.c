#include <stdio.h>

int add(int a, int b);

int main(int argc, char **argv) {
  printf("%d, with %d arguments\n", add(40, 2), argc - 1);
  return 0;
}
