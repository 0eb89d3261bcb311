/* Part of <string.h> under the prefix sysu_, in types that the course's language has. */

#pragma once

#ifdef __cplusplus
extern "C" {
#endif

long long sysu_strlen(const char *text);
int sysu_strcmp(const char *left, const char *right);

#ifdef __cplusplus
}
#endif
