/* What a SysY program may use without an include, for a C compiler that reads a .sy file:
     clang -xc -include sysy/prelude.h -fwrapv -cl-single-precision-constant f.sy */

#pragma once

/* The library takes arrays of any rank, hence void *. */
int getint(void);
int getch(void);
float getfloat(void);
int getarray(void *a);
int getfarray(void *a);

void putint(int value);
void putch(int value);
void putfloat(float value);
void putarray(int n, const void *a);
void putfarray(int n, const void *a);
void putf(const char *format, ...);

void _sysy_starttime(int line);
void _sysy_stoptime(int line);
#define starttime() _sysy_starttime(__LINE__)
#define stoptime() _sysy_stoptime(__LINE__)

#undef unix
#undef linux
