// The functions of <sysu/*.h>: libc's, under the prefix sysu_.

#include "Libc.h"
#include "Runtime.h"

#include <sysu/fcntl.h>
#include <sysu/stdio.h>
#include <sysu/stdlib.h>
#include <sysu/string.h>
#include <sysu/unistd.h>

REPORT_AT_EXIT;

REPLACEABLE int sysu_getchar() { return getchar(); }
REPLACEABLE int sysu_putchar(int C) { return putchar(C); }
REPLACEABLE int sysu_puts(const char *Text) { return puts(Text); }

REPLACEABLE int sysu_atoi(const char *Text) { return atoi(Text); }
REPLACEABLE void sysu_exit(int Code) { exit(Code); }

REPLACEABLE long long sysu_strlen(const char *Text) { return (long long)strlen(Text); }
REPLACEABLE int sysu_strcmp(const char *Left, const char *Right) { return strcmp(Left, Right); }

REPLACEABLE int sysu_close(int Descriptor) { return close(Descriptor); }
REPLACEABLE int sysu_fork() { return fork(); }
REPLACEABLE int sysu_getpid() { return getpid(); }
REPLACEABLE int sysu_getppid() { return getppid(); }

REPLACEABLE long long sysu_read(int Descriptor, void *Buffer, long long Size) {
  return read(Descriptor, Buffer, (size_t)Size);
}

REPLACEABLE long long sysu_write(int Descriptor, const void *Buffer, long long Size) {
  return write(Descriptor, Buffer, (size_t)Size);
}

REPLACEABLE long long sysu_lseek64(int Descriptor, long long Offset, int Whence) {
  return lseek(Descriptor, Offset, Whence);
}

// On every target the optional third argument of these two travels in a register, so it can be
// passed on whether or not it was given; libc looks at it only if the second calls for it.

REPLACEABLE int sysu_open(const char *Path, int Flags, ...) {
  va_list Rest;
  va_start(Rest, Flags);
  int Mode = va_arg(Rest, int);
  va_end(Rest);
  return open(Path, Flags, Mode);
}

REPLACEABLE int sysu_fcntl(int Descriptor, int Command, ...) {
  va_list Rest;
  va_start(Rest, Command);
  void *Argument = va_arg(Rest, void *);
  va_end(Rest);
  return fcntl(Descriptor, Command, Argument);
}
