/* Part of <fcntl.h> under the prefix sysu_, in types that the course's language has. */

#pragma once

#ifdef __cplusplus
extern "C" {
#endif

int sysu_open(const char *path, int flags, ...);
int sysu_fcntl(int fd, int command, ...);

#ifdef __cplusplus
}
#endif
