/* Part of <stdio.h> under the prefix sysu_, in types that the course's language has. */

#pragma once

#ifdef __cplusplus
extern "C" {
#endif

int sysu_getchar(void);
int sysu_putchar(int c);
int sysu_puts(const char *text);

#ifdef __cplusplus
}
#endif
