/* Part of <unistd.h> under the prefix sysu_, in types that the course's language has. */

#pragma once

#ifdef __cplusplus
extern "C" {
#endif

int sysu_close(int fd);
long long sysu_read(int fd, void *buffer, long long size);
long long sysu_write(int fd, const void *buffer, long long size);
long long sysu_lseek64(int fd, long long offset, int whence);
int sysu_fork(void);
int sysu_getpid(void);
int sysu_getppid(void);

#ifdef __cplusplus
}
#endif
