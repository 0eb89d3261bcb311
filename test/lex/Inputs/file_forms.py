"""Writes one program, saved in many ways, to the current folder."""

from pathlib import Path

TEXT = """// 注释 one
#define PAIR(a, \\
             b) a, b /* 注释
   two */
#if 0
it's skipped
#endif

int x[] = {PAIR(1,
  __LINE__)}; char *s = "汉字";
"""

FILES = {
    "crlf.c": TEXT.replace("\n", "\r\n").encode(),
    "cr.c": TEXT.replace("\n", "\r").encode(),
    "bom.c": "#define A 1\nA\n".encode("utf-8-sig") + TEXT.encode(),
    "gbk.c": TEXT.encode("gbk"),
    "blanks.c": TEXT.replace(" ", "\t").replace("\\\n", "\\ \t\n").encode() + b"\f\vy\0z\n",
    "no-newline.c": TEXT.rstrip().encode(),
    "empty.c": b"",
    "utf-16.c": TEXT.encode("utf-16"),
    "utf-16-be.c": TEXT.encode("utf-16-be"),
    "includes-utf-16.c": b'#include "utf-16.c"\n',
    "full-width.c": "int\u3000a = 1\uff1b\nint b\uff0cc;\n".encode(),
    "full-width-gbk.c": "int a = 1\uff1b\n".encode("gbk"),
}
for name, content in FILES.items():
    Path(name).write_bytes(content)
