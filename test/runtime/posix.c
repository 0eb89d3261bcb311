// RUN: rm -f %t && echo -n x | sysu-cc --run %s -- %t 40 | FileCheck %s
// RUN: rm -f %t && echo -n x | sysu-cc --interpret %s -- %t 40 | FileCheck %s

#include <sysu/fcntl.h>
#include <sysu/stdio.h>
#include <sysu/stdlib.h>
#include <sysu/string.h>
#include <sysu/unistd.h>

enum { ReadAndWrite = 02, Create = 0100, GetFlags = 3 };

int main(int argc, char **argv) {
  char text[8] = {0};
  int file = sysu_open(argv[1], ReadAndWrite | Create, 0600);
  sysu_write(file, "a file", sysu_strlen("a file"));
  sysu_lseek64(file, 2, 0);
  sysu_read(file, text, 7);
  if (!(sysu_fcntl(file, GetFlags) & ReadAndWrite) || sysu_close(file) || sysu_strcmp(text, "file"))
    return 1;

  int parent = sysu_getpid();
  if (sysu_fork() == 0)
    sysu_exit(sysu_getppid() != parent);

  sysu_putchar(sysu_getchar());
  sysu_putchar(sysu_atoi(argv[2]));
  sysu_puts(text);
  // CHECK: x(file
  sysu_exit(0);
}
