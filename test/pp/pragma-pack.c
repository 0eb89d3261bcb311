// RUN: clang -fsyntax-only %s
// RUN: sysu-parse -fsyntax-only -Werror %s

#define EXPECT(name, size) struct name { char c; long l; }; _Static_assert(sizeof(struct name) == size, "");
#define TWO 2
#pragma pack(4)
EXPECT(A, 12)
#pragma pack(push, outer, 1)
EXPECT(B, 9)
_Pragma("pack(push, TWO)")
EXPECT(C, 10)
#pragma pack(pop, outer)
EXPECT(D, 12)
#pragma pack()
EXPECT(E, 16)
