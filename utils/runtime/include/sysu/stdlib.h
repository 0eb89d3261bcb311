/* Part of <stdlib.h> under the prefix sysu_, in types that the course's language has. */

#pragma once

#ifdef __cplusplus
extern "C" {
#endif

int sysu_atoi(const char *text);
void sysu_exit(int code);

#ifdef __cplusplus
}
#endif
