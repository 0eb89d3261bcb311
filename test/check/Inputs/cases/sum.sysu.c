#include <sysy/sylib.h>
int table[3] = {1, 2, 3};
int main() {
  putint(getint() + table[2]);
  return 7;
}
