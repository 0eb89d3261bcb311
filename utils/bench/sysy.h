// SysY's library, declared for compilers of C and C++. Its arrays may have any rank.

#pragma once

#ifdef __cplusplus
extern "C" {
#endif

int getint(void), getch(void), getarray(void *), getfarray(void *);
float getfloat(void);
void putint(int), putch(int), putfloat(float), putf(const char *, ...);
void putarray(int, const void *), putfarray(int, const void *);
void _sysy_starttime(int), _sysy_stoptime(int);

#ifdef __cplusplus
}
#endif

#define starttime() _sysy_starttime(__LINE__)
#define stoptime() _sysy_stoptime(__LINE__)
