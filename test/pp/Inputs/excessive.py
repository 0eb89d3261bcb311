"""Writes inputs that pass the preprocessor's limits to the current folder."""

from pathlib import Path


def nest(opening: str, depth: int) -> str:
    return f"{opening * depth}x{')' * depth}\n"


DOUBLING = "".join(f"#define M{i + 1} M{i} M{i}\n" for i in range(60))
CHAIN = "".join(f"#define C{i + 1} C{i}\n" for i in range(20_000))
FILES = {
    "self.c": '#include "self.c"\n',
    "doubling.c": f"#define M0\n{DOUBLING}M60\n",
    "doubling-arguments.c": "#define D(x) x x x x x x x x x x x x x x x x x x\n" + nest("D(", 30),
    "doubling-paste.c": "#define P(x) x##x\n#define D(x) P(x)\n" + nest("D(", 60),
    "doubling-includes.c": "#if __INCLUDE_LEVEL__ < 40\n" + "#include __FILE__\n" * 2 + "#endif\n",
    "nested-calls.c": "#define F(x) x\n" + nest("F(", 1100),
    "nested-condition.c": "#if " + nest("(", 100_000) + "#endif\n",
    "long.c": f"#define C0 reached\n{CHAIN}#if {'1 + ' * 100_000}1\nC20000\n#endif\n",
}
for name, text in FILES.items():
    Path(name).write_text(text)
