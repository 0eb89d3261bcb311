#include <sysy/sylib.h>
int main() {
  int i = 0, s = 0;
  starttime();
  while (i < 20000000) {
    s = (s + i) % 1000;
    i = i + 1;
  }
  stoptime();
  putint(s);
  return 0;
}
