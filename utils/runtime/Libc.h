// The part of libc that the runtime calls. It is the same on every 64-bit Linux, and declaring it
// here lets the runtime be built for a target whose headers are not installed yet.

#pragma once

#include <stdarg.h>
#include <stddef.h>

typedef struct _IO_FILE FILE;
extern FILE *stdin, *stderr;

int getchar();
int getchar_unlocked();
int ungetc(int, FILE *);
int scanf(const char *, ...) __asm__("__isoc99_scanf");
int putchar(int);
int putchar_unlocked(int);
int puts(const char *);
int printf(const char *, ...);
int vprintf(const char *, va_list);
int fprintf(FILE *, const char *, ...);
int fflush(FILE *);

int atoi(const char *);
void *realloc(void *, size_t);
[[noreturn]] void exit(int);
size_t strlen(const char *);
int strcmp(const char *, const char *);

struct timespec {
  long tv_sec, tv_nsec;
};
enum { CLOCK_MONOTONIC = 1 };
int clock_gettime(int, struct timespec *);

int open(const char *, int, ...);
int fcntl(int, int, ...);
int close(int);
long read(int, void *, size_t);
long write(int, const void *, size_t);
long lseek(int, long, int);
int fork();
int getpid();
int getppid();
