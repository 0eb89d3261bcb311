/* The SysY library for C programs. Its symbols start with _sysy_; macros give the plain names. */

#pragma once

#ifdef __cplusplus
extern "C" {
#endif

int _sysy_getint(void);
int _sysy_getch(void);
float _sysy_getfloat(void);
int _sysy_getarray(int a[]);
int _sysy_getfarray(float a[]);

void _sysy_putint(int value);
void _sysy_putch(int value);
void _sysy_putfloat(float value);
void _sysy_putarray(int n, int a[]);
void _sysy_putfarray(int n, float a[]);
void _sysy_putf(const char *format, ...);

void _sysy_starttime(int line);
void _sysy_stoptime(int line);

#ifdef __cplusplus
}
#endif

#define getint() _sysy_getint()
#define getch() _sysy_getch()
#define getfloat() _sysy_getfloat()
#define getarray(a) _sysy_getarray(a)
#define getfarray(a) _sysy_getfarray(a)
#define putint(value) _sysy_putint(value)
#define putch(value) _sysy_putch(value)
#define putfloat(value) _sysy_putfloat(value)
#define putarray(n, a) _sysy_putarray(n, a)
#define putfarray(n, a) _sysy_putfarray(n, a)
#define putf(...) _sysy_putf(__VA_ARGS__)
#define starttime() _sysy_starttime(__LINE__)
#define stoptime() _sysy_stoptime(__LINE__)
